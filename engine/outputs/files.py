"""One output file on its way from its work folder to its place."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..contract.errors import DcamError
from ..contract.jobs import SAMPLE_FIELD, is_seal
from ..contract.paths import join_layer, suffix_of, work_folder
from ..geo.gdal_setup import gdal
from ..runtime.durable import flush
from . import geopackage
from .destinations import Output
from .sidecars import name_to_keep, require_free_sidecars, stale_sidecars
from .swap import Swap, require_movable


@dataclass(frozen=True)
class StagedLayer:
    path: str
    name: str
    role: str


class OutputFile:
    """Several outputs share a file only if it is a GeoPackage. Each is first written alone."""

    def __init__(self, outputs: Sequence[Output]) -> None:
        self.target = Path(outputs[0].path)
        self.folder = work_folder(outputs[0].path) / "staged"
        self.is_package = suffix_of(self.target) == "gpkg" and outputs[0].kind != "file"
        self._outputs = outputs
        self._has_class_layers = False
        names, is_shared = (
            geopackage.choose_names(outputs) if self.is_package else ([self.target.stem], False)
        )
        self.layers: dict[str, StagedLayer] = {}  # by the job's field
        self.sources: dict[str, str] = {}  # likewise, where the path alone does not open the layer
        for output, name in zip(outputs, names, strict=True):
            if output.kind == "layer":
                self._stage(output, name)
                if is_shared or output.layer:
                    self.sources[output.field] = join_layer(output.path, name)
        # A second sample must be asked for by name, or it would pass for the answered one.
        is_sample = any(each.role == "sample_points" and not each.layer for each in outputs)
        self._at_risk = names if self.is_package and not is_sample else []
        self.require_nothing_to_lose()
        for file in () if self.is_joined else (self.target, *stale_sidecars(self.target)):
            require_movable(file)

    @property
    def is_joined(self) -> bool:
        """Whether its layers go into a GeoPackage that is already there."""
        return self.is_package and geopackage.holds_anything(str(self.target))

    def class_layers(self, titles: Sequence[str]) -> list[StagedLayer]:
        """One for each title. They take the place of all the class layers of an earlier run."""
        self._has_class_layers, roles = True, geopackage.class_roles(titles)
        members = [Output(role, "layer", role, self._outputs[0].path) for role in roles]
        names = geopackage.choose_names([*self._outputs, *members])[0][len(self._outputs) :]
        return list(map(self._stage, members, names))

    def require_nothing_to_lose(self) -> None:
        require_free_sidecars(self.target)
        if self.layers and (answers := _typed_answers(self.target, self._at_risk)):
            raise DcamError(
                "{path} holds {count} answered sample points, which would be lost. Choose another "
                "name.",
                path=self.target,
                count=answers,
            )

    def put_in_place(self, swap: Swap) -> None:
        files = [Path(layer.path) for layer in self.layers.values() if self.is_package]
        if self.is_joined:
            if files or self._has_class_layers:
                geopackage.merge(files, str(self.target), self._has_class_layers)
            return
        if others := files[1:]:
            geopackage.merge(others, str(files[0]))
        for file in others:
            file.unlink()
        self._move(swap)

    def keep(self) -> list[Path]:
        """Set aside what could not be put in its place."""
        if not any(self.folder.iterdir()):
            return []
        return [self.folder.rename(self.folder.with_name(f"result-{time.time_ns()}"))]

    def _move(self, swap: Swap) -> None:
        if not (files := list(self.folder.iterdir())):
            return
        for file in files:
            flush(file)
        earlier = self.folder.with_name("earlier")
        for file in stale_sidecars(self.target):
            if name := name_to_keep(file):
                swap.move(file, name)
            else:
                swap.retire(file, earlier)
        for file in files:
            # GDAL writes a shapefile's suffix in lower case.
            is_main = file.name.lower() == self.target.name.lower()
            target = self.target if is_main else self.target.with_name(file.name)
            if not (file.suffix == ".qml" and target.exists()):  # then it is another layer's
                swap.retire(target, earlier)
                swap.move(file, target)

    def _stage(self, output: Output, name: str) -> StagedLayer:
        path = self.folder / (f"{len(self.layers)} " * bool(self.layers) + self.target.name)
        self.layers[output.field] = StagedLayer(str(path), name, output.role)
        return self.layers[output.field]


def _typed_answers(path: Path, names: Sequence[str]) -> int:
    """How many sample points have anything filled in: in these layers, or else in any."""
    count = 0
    with suppress(RuntimeError), gdal.OpenEx(str(path), gdal.OF_VECTOR) as dataset:
        for layer in map(dataset.GetLayer, range(dataset.GetLayerCount())):
            fields = {field.name for field in layer.schema}
            if SAMPLE_FIELD in fields and layer.GetName() in (names or [layer.GetName()]):
                count += sum(
                    is_seal(row[SAMPLE_FIELD])
                    and any(row[field] not in (None, "") for field in fields - {SAMPLE_FIELD})
                    for row in layer
                )
    return count
