"""The DCAM network."""
