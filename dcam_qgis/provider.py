"""The Processing provider."""

from __future__ import annotations

from typing import Any

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingDestinationParameter,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingProvider,
)
from qgis.PyQt.QtGui import QIcon

from ..engine.paths import RASTER_SUFFIXES, VECTOR_DRIVERS, split_layer
from .algorithms.assess import Assess
from .algorithms.check_labels import CheckLabels
from .algorithms.create_labels import CreateLabels
from .algorithms.export_onnx import ExportOnnx
from .algorithms.review import Review
from .algorithms.sample_points import SamplePoints
from .algorithms.segment import Segment
from .algorithms.setup import Setup
from .algorithms.train import Train
from .algorithms.train_pairs import TrainPairs
from .algorithms.vectorize import Vectorize
from .destinations import as_source
from .interpreter import PYTHON_SETTING
from .resources import icon, tr

_ALGORITHMS = (
    Setup,
    CreateLabels,
    CheckLabels,
    Train,
    TrainPairs,
    Segment,
    Review,
    Vectorize,
    SamplePoints,
    Assess,
    ExportOnnx,
)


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
        for algorithm in _ALGORITHMS:
            self.addAlgorithm(algorithm())

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return list(RASTER_SUFFIXES)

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
