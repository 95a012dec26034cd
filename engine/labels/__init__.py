"""From drawn features and label rasters to class indices on an image grid."""
