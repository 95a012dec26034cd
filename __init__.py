"""DCAM: land-cover segmentation for QGIS."""


def classFactory(iface: object) -> object:
    """The entry point that QGIS calls to load the plugin."""
    from .dcam_qgis.plugin import Plugin

    return Plugin(iface)
