"""The plugin, which only adds and removes the provider and its translation."""

from __future__ import annotations

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QLocale, QTranslator

from .assets import ROOT
from .provider import Provider


class Plugin:
    def __init__(self) -> None:
        self._provider: Provider | None = None
        self._translator = QTranslator()

    def initProcessing(self) -> None:
        if self._provider is None:
            if self._translator.load(
                QLocale(QgsApplication.locale()), "dcam", "_", str(ROOT / "i18n")
            ):
                QgsApplication.installTranslator(self._translator)
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        QgsApplication.processingRegistry().removeProvider("dcam")
        QgsApplication.removeTranslator(self._translator)
        self._provider = None
