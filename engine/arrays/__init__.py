"""Arithmetic on pixels. Needs numpy, but neither GDAL nor torch."""
