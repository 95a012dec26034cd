"""The Processing provider."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingDestinationParameter,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingProvider,
)
from qgis.PyQt.QtGui import QIcon

from ..engine.contract.paths import RASTER_FORMAT, RASTER_SUFFIXES, VECTOR_DRIVERS, split_layer
from . import algorithms
from .assets import icon, tr
from .layers.destinations import as_source
from .process.interpreter import PYTHON_SETTING


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "dcam"

    def name(self) -> str:
        return "DCAM"

    def longName(self) -> str:
        return tr("DCAM land-cover segmentation")

    def icon(self) -> QIcon:
        return icon("dcam")

    def load(self) -> bool:
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        title = tr("Python interpreter of the engine (empty for automatic)")
        ProcessingConfig.addSetting(
            Setting(self.name(), PYTHON_SETTING, title, "", valuetype=Setting.FILE)
        )
        ProcessingConfig.readSettings()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(PYTHON_SETTING)

    def loadAlgorithms(self) -> None:
        """Each file in `algorithms` holds the one of its name."""
        for file in pkgutil.iter_modules(algorithms.__path__):
            if file.name != "base":
                module = import_module(f"{algorithms.__name__}.{file.name}")
                self.addAlgorithm(getattr(module, file.name.title().replace("_", ""))())

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return list(RASTER_SUFFIXES)

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        """QGIS 4 asks this in place of the above."""
        return [(RASTER_FORMAT, suffix) for suffix in RASTER_SUFFIXES]

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return list(VECTOR_DRIVERS)

    def isSupportedOutputValue(
        self,
        value: Any,
        parameter: QgsProcessingDestinationParameter,
        context: QgsProcessingContext,
    ) -> tuple[bool, str]:
        """QGIS would take the name of a GeoPackage's layer for part of the file's suffix."""
        is_definition = isinstance(value, QgsProcessingOutputLayerDefinition)
        text = value.sink.staticValue() if is_definition else value
        if isinstance(text, str) and split_layer(as_source(text))[1]:
            value = split_layer(as_source(text))[0]
        return super().isSupportedOutputValue(value, parameter, context)

    def supportsNonFileBasedOutput(self) -> bool:
        return False
