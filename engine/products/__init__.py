"""What is made from a class raster: polygons, accuracy, samples."""
