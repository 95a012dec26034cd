"""Declaring an algorithm's parameters, each with its help."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_args

from qgis import core
from qgis.core import Qgis

POLYGONS = (Qgis.ProcessingSourceType.VectorPolygon,)
ANY_GEOMETRY = (Qgis.ProcessingSourceType.VectorAnyGeometry,)


class Form:
    def __init__(self, algorithm: core.QgsProcessingAlgorithm, is_advanced: bool = False) -> None:
        self._algorithm, self._is_advanced = algorithm, is_advanced

    @property
    def advanced(self) -> Form:
        return Form(self._algorithm, is_advanced=True)

    def add(
        self, parameter: core.QgsProcessingParameterDefinition, text: str, required: bool = False
    ) -> None:
        parameter.setHelp(text)
        flags = parameter.flags()
        if not required:
            flags |= Qgis.ProcessingParameterFlag.Optional
        if self._is_advanced:
            flags |= Qgis.ProcessingParameterFlag.Advanced
        parameter.setFlags(flags)
        self._algorithm.addParameter(parameter)

    def offer(self, name: str, value: object) -> None:
        """As the dialog's first value. Scripts and the command line never get it."""
        self._algorithm.parameterDefinition(name).setGuiDefaultValueOverride(value)

    def raster(self, name: str, title: str, text: str, required: bool = False) -> None:
        self.add(core.QgsProcessingParameterRasterLayer(name, title), text, required)

    def rasters(self, name: str, title: str, text: str) -> None:
        kind = Qgis.ProcessingSourceType.Raster
        self.add(core.QgsProcessingParameterMultipleLayers(name, title, kind), text)

    def features(
        self, name: str, title: str, text: str, types: Sequence[Any] = ANY_GEOMETRY
    ) -> None:
        self.add(core.QgsProcessingParameterFeatureSource(name, title, list(types)), text)

    def field(self, name: str, title: str, text: str, parent: str) -> None:
        self.add(core.QgsProcessingParameterField(name, title, None, parent), text)

    def file(self, name: str, title: str, text: str, kinds: str, required: bool = False) -> None:
        # Any name is let through, since the engine says better what is wrong with a file.
        kinds += ";;* (*)"
        self.add(core.QgsProcessingParameterFile(name, title, fileFilter=kinds), text, required)

    def folder(self, name: str, title: str, text: str, required: bool = False) -> None:
        behavior = Qgis.ProcessingFileParameterBehavior.Folder
        self.add(core.QgsProcessingParameterFile(name, title, behavior), text, required)

    def number(self, name: str, title: str, text: str, default: float | None = None) -> None:
        kind = Qgis.ProcessingNumberParameterType.Double
        parameter = core.QgsProcessingParameterNumber(name, title, kind, default, minValue=0)
        parameter.setMetadata({"widget_wrapper": {"decimals": 3}})
        self.add(parameter, text)

    def integer(self, name: str, title: str, text: str, default: int | None = None) -> None:
        kind = Qgis.ProcessingNumberParameterType.Integer
        self.add(core.QgsProcessingParameterNumber(name, title, kind, default, minValue=0), text)

    def choice(self, name: str, title: str, text: str, literal: Any) -> None:
        """One of a Literal's strings; the first is the default."""
        options = list(get_args(literal))
        parameter = core.QgsProcessingParameterEnum(
            name, title, options, defaultValue=options[0], usesStaticStrings=True
        )
        self.add(parameter, text, required=True)

    def text(self, name: str, title: str, text: str) -> None:
        self.add(core.QgsProcessingParameterString(name, title), text)

    def raster_output(self, name: str, title: str, text: str, required: bool = False) -> None:
        parameter = core.QgsProcessingParameterRasterDestination(
            name, title, createByDefault=required
        )
        self.add(parameter, text, required)

    def layer_output(
        self,
        name: str,
        title: str,
        text: str,
        kind: Any = POLYGONS[0],
        required: bool = False,
        by_default: bool = True,
    ) -> None:
        parameter = core.QgsProcessingParameterVectorDestination(
            name, title, kind, createByDefault=by_default
        )
        self.add(parameter, text, required)

    def file_output(
        self,
        name: str,
        title: str,
        text: str,
        kinds: str,
        required: bool = False,
        by_default: bool = True,
    ) -> None:
        parameter = core.QgsProcessingParameterFileDestination(
            name, title, kinds, createByDefault=by_default
        )
        self.add(parameter, text, required)

    def figure(self, name: str, title: str) -> None:
        self._algorithm.addOutput(core.QgsProcessingOutputNumber(name, title))
