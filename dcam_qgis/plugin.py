"""The plugin, which only adds and removes the provider, the panel and their translation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QTranslator

from .assets import translations_file
from .provider import Provider

if TYPE_CHECKING:
    from .panel.entry import Entry


class Plugin:
    def __init__(self, iface: Any) -> None:
        self._iface, self._translator = iface, QTranslator()
        self._provider: Provider | None = None
        self.entry: Entry | None = None

    def initProcessing(self) -> None:
        if self._provider is None:
            if (file := translations_file(".qm")) and self._translator.load(str(file)):
                QgsApplication.installTranslator(self._translator)
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        from .panel.entry import Entry  # which qgis_process need not load

        self.initProcessing()
        self.entry = Entry(self._iface)

    def unload(self) -> None:
        if self.entry:
            self.entry.remove()
        QgsApplication.processingRegistry().removeProvider("dcam")
        QgsApplication.removeTranslator(self._translator)
        self._provider = self.entry = None
