"""From a class raster to polygons, outlines and centre lines."""
