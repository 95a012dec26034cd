"""Training, prediction and map products. Nothing here imports QGIS or Qt."""
