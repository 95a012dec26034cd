"""Windowed reading and writing of rasters."""
