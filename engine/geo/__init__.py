"""Grids, projections, and windowed reading and writing through GDAL."""
