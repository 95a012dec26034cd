"""The files and layers that the panel works on, and the algorithms that it runs."""
