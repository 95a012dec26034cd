"""The QGIS side: parameters to jobs, and jobs to the worker. It never imports torch."""
