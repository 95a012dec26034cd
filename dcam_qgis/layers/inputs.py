"""An algorithm's parameter values, as the parts of a job.

A layer is not its file, so its state is copied here, on the main thread. What must be exported
is only noted, and exported later on the algorithm's own thread.
"""

from __future__ import annotations

import re
import shutil
import uuid
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProperty,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsReferencedRectangle,
    QgsVariantUtils,
    QgsVectorLayer,
)

from ...engine.contract.errors import DcamError, listing
from ...engine.contract.jobs import Raster, Vector
from .destinations import as_source, require_no_unsaved_edits, require_our_format, source_of
from .raster_export import RasterExport, has_own_size, is_a_file
from .state import bounds, passes_180, raster_state
from .vector_export import VectorExport

_FILTER_FROM_FEATURES = 50_000


class Inputs:
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context
        self.folder = Path(QgsProcessingUtils.tempFolder(context), f"dcam-{uuid.uuid4().hex}")
        self.exports: list[VectorExport | RasterExport] = []
        self.fallbacks: dict[str, RasterExport] = {}  # for files that the worker may fail to open
        self.files: list[str] = []
        self.outputs: dict[str, str] = {}
        self.to_load: dict[str, QgsProcessingContext.LayerDetails] = {}  # by output
        self.title = ""  # of the first raster

    def get(self, kind: str, name: str, *more: object) -> Any:
        """The value by QGIS's `parameterAs<kind>`."""
        return getattr(self._algorithm, f"parameterAs{kind}")(
            self._parameters, name, self._context, *more
        )

    def is_set(self, name: str) -> bool:
        value = self._parameters.get(name)
        return not QgsVariantUtils.isNull(value) and value != ""

    def number(self, name: str) -> float | None:
        """For options where zero, like nothing, means automatic."""
        return self.get("Double", name) or None

    def choice(self, name: str) -> Any:
        return self.get("EnumString", name)

    def file(self, name: str) -> str:
        self.files.append(self.get("File", name))
        return self.files[-1]

    def numbers(self, name: str) -> tuple[int, ...]:
        value = self._parameters.get(name)
        text = str(value) if isinstance(value, (list, tuple)) else self.get("String", name)
        if not re.fullmatch(r"(?:[\s,;'\[\]()]|(?<!\d)-?\d+(?!\d))*", text):
            raise DcamError(
                "{name} must be whole numbers such as 1,2,3, not {value}.", name=name, value=text
            )
        return tuple(map(int, re.findall(r"-?\d+", text)))

    def output(self, name: str) -> str:
        """The path of an output; empty if it was not asked for."""
        is_file = self._algorithm.parameterDefinition(name).type() == "fileDestination"
        path = (
            self.get("FileOutput" if is_file else "OutputLayer", name) if self.is_set(name) else ""
        )
        if not path:
            return ""
        require_our_format(self._parameters.get(name))
        waiting = self._context.layersToLoadOnCompletion()
        if path in waiting:  # taken out, since several outputs may share a GeoPackage
            self.to_load[name] = waiting.pop(path)
            self._context.setLayersToLoadOnCompletion(waiting)
        self.outputs[name] = as_source(path)
        require_no_unsaved_edits(self.outputs[name], self._context.project())
        return self.outputs[name]

    def extent(self) -> QgsReferencedRectangle | None:
        if not self.is_set("EXTENT"):
            return None
        return QgsReferencedRectangle(self.get("Extent", "EXTENT"), self.get("ExtentCrs", "EXTENT"))

    def extent_of(self, names: Sequence[str]) -> list[QgsReferencedRectangle]:
        sources = [self.get("Source", name) for name in names if self.is_set(name)]
        return [
            QgsReferencedRectangle(s.sourceExtent(), s.sourceCrs())
            for s in sources
            if s is not None
        ]

    def raster_layer(self, name: str) -> QgsRasterLayer:
        return self._raster_layer(name, self._parameters.get(name))

    def raster_layers(self, name: str) -> list[QgsRasterLayer]:
        """QGIS's own list leaves out, in silence, the layers that it cannot open."""
        value = self._parameters.get(name) if self.is_set(name) else []
        if isinstance(value, QgsProperty):
            return list(self.get("LayerList", name))
        values = value if isinstance(value, (list, tuple)) else [value]
        if (
            isinstance(value, str)
            and ";" in value
            and not Path(value).exists()
            and "=" not in value
        ):
            values = value.split(";")
        # In a model, each source may be a list of its own, or an input that was left empty.
        values = [v for each in values for v in (each if isinstance(each, list) else [each])]
        given = (each for each in values if not QgsVariantUtils.isNull(each) and each != "")
        return [self._raster_layer(name, each) for each in given]

    def image(
        self,
        layer: QgsRasterLayer,
        extents: Sequence[QgsReferencedRectangle],
        fetch_only: bool = False,
    ) -> Raster:
        """With its further bands and its mask. With `fetch_only`, the extents bound only web layers."""
        metres = self.number("RESOLUTION")

        def raster(part: QgsRasterLayer) -> Raster:
            return self.raster(part, () if fetch_only and has_own_size(part) else extents, metres)

        return replace(
            raster(layer),
            more_bands=tuple(map(raster, self.raster_layers("MORE_BANDS"))),
            mask=raster(self.raster_layer("MASK")) if self.is_set("MASK") else None,
            mask_values=self.numbers("MASK_VALUES"),
        )

    def raster(
        self,
        layer: QgsRasterLayer,
        extents: Sequence[QgsReferencedRectangle] = (),
        metres: float | None = None,
    ) -> Raster:
        """The extents and resolution say what to fetch, if the layer has to be exported."""
        self._note_file(layer)
        self.title = self.title or layer.name()
        export = RasterExport(
            layer, self._temporary("tif"), bounds(extents, layer.crs(), self._context), metres
        )
        if is_a_file(layer):
            path = layer.source()
            self.fallbacks[path] = export
        else:
            path = export.path
            self.exports.append(export)
        return raster_state(layer, path, self._context)

    def optional_raster(self, name: str) -> Raster | None:
        return self.raster(self.raster_layer(name)) if self.is_set(name) else None

    def vector_layer(self, name: str) -> QgsVectorLayer | None:
        value = self._parameters.get(name)
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            value = value.source
        return self._algorithm.parameterAsVectorLayer({name: value}, name, self._context)

    def vector(
        self,
        name: str,
        near: Sequence[QgsReferencedRectangle] = (),
        extra_fields: Sequence[str] = (),
        **roles: str,
    ) -> Vector | None:
        """Of a very large layer, only what lies `near` is exported."""
        if not self.is_set(name):
            return None
        source = self.get("Source", name)
        if source is None:
            raise QgsProcessingException(self._algorithm.invalidSourceError(self._parameters, name))
        self._note_file(self.vector_layer(name))
        named = [roles.get("class_field"), roles.get("width_field"), *extra_fields]
        fields = [f for f in dict.fromkeys(named) if f and source.fields().lookupField(f) >= 0]
        within = None
        if source.featureCount() > _FILTER_FROM_FEATURES:
            own = QgsReferencedRectangle(source.sourceExtent(), source.sourceCrs())
            if not any(map(passes_180, [own, *near])):
                within = bounds(near, own.crs(), self._context)
        export = VectorExport(
            source, fields, self._temporary("gpkg"), within and within.buffered(within.width() / 20)
        )
        self.exports.append(export)
        return Vector(export.path, title=source.sourceName(), **roles)

    def require_field(self, name: str, field: str) -> None:
        """The engine sees only the exported fields, and so could not list the others."""
        source = self.get("Source", name) if field and self.is_set(name) else None
        if source is not None and source.fields().lookupField(field) < 0:
            raise DcamError(
                "{layer} has no field “{field}”. Its fields are: {fields}.",
                layer=source.sourceName(),
                field=field,
                fields=listing(source.fields().names(), 30),
            )

    def release(self) -> None:
        for export in (*self.exports, *self.fallbacks.values()):
            export.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _temporary(self, suffix: str) -> str:
        return str(self.folder / f"{uuid.uuid4().hex}.{suffix}")

    def _note_file(self, layer: QgsMapLayer | None) -> None:
        if layer is not None:
            self.files.append(source_of(layer))

    def _raster_layer(self, name: str, value: Any) -> QgsRasterLayer:
        layer = self._algorithm.parameterAsRasterLayer({name: value}, name, self._context)
        if layer is not None and layer.isValid():
            return layer
        metadata = QgsProviderRegistry.instance().providerMetadata("gdal")
        parts = metadata.querySublayers(value) if isinstance(value, str) else []
        if len(parts) > 1:
            raise DcamError(
                "{path} holds several rasters. Give one of these, and any others as MORE_BANDS: {names}.",
                path=value,
                names=listing((part.uri() for part in parts), 30),
            )
        raise DcamError("Cannot read {path}: it is missing, damaged or not a raster.", path=value)
