"""Running a model over a raster, tile by tile."""
