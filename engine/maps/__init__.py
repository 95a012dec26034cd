"""Class rasters, layers and their styles."""
