"""Class rasters that describe themselves: their classes and colours."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays.lookup import looked_up
from ..contract import limits
from ..contract.classes import UNLABELLED, LandClass, ObjectClass, fold, key_of, require_decoded
from ..contract.colours import colour_for, colour_of_code
from ..contract.errors import DcamError
from ..contract.jobs import Raster
from ..contract.records import from_json, to_json
from ..contract.window import Window
from ..geo.gdal_setup import gdal
from ..geo.source import Source
from ..model.card import Place

_DOMAIN = "DCAM"
_NAME_COLUMNS = ("class", "classname", "class_name", "name", "label")
_COLOUR_USAGES = (gdal.GFU_Red, gdal.GFU_Green, gdal.GFU_Blue)


@dataclass(frozen=True)
class _Description:
    classes: tuple[LandClass, ...]
    places: tuple[Place, ...] | None = None  # of the training labels, in the maps of 0.1.0
    objects: tuple[ObjectClass, ...] = ()


def code_table(classes: Sequence[LandClass]) -> np.ndarray:
    """The code of each class index. The entry for UNLABELLED is the raster's nodata."""
    dtype = np.uint8 if max(land_class.code for land_class in classes) < 255 else np.uint16
    table = np.full(UNLABELLED + 1, np.iinfo(dtype).max, dtype)
    table[: len(classes)] = [land_class.code for land_class in classes]
    return table


def by_index(
    objects: Sequence[ObjectClass], classes: Sequence[LandClass]
) -> dict[int, ObjectClass]:
    return {n: each for each in objects for n, c in enumerate(classes) if c.code == each.code}


def describe(
    dataset: gdal.Dataset, classes: Sequence[LandClass], objects: Sequence[ObjectClass] = ()
) -> None:
    """The attribute table is what gives QGIS a legend with names."""
    palette, table = gdal.ColorTable(), gdal.RasterAttributeTable()
    table.CreateColumn("Value", gdal.GFT_Integer, gdal.GFU_MinMax)
    table.CreateColumn("Class", gdal.GFT_String, gdal.GFU_Name)
    for name, usage in zip(("Red", "Green", "Blue"), _COLOUR_USAGES, strict=True):
        table.CreateColumn(name, gdal.GFT_Integer, usage)
    names = [""] * (max(land_class.code for land_class in classes) + 1)
    for row, land_class in enumerate(sorted(classes, key=lambda each: each.code)):
        palette.SetColorEntry(land_class.code, land_class.rgb)
        names[land_class.code] = land_class.title
        table.SetValueAsInt(row, 0, land_class.code)
        table.SetValueAsString(row, 1, land_class.title)
        for column, part in enumerate(land_class.rgb, 2):
            table.SetValueAsInt(row, column, part)
    band = dataset.GetRasterBand(1)
    band.SetColorTable(palette)
    band.SetCategoryNames(names)
    band.SetDefaultRAT(table)
    dataset.SetMetadataItem(
        "MAP", to_json(_Description(tuple(classes), None, tuple(objects))), _DOMAIN
    )


def attribute_table(source: Source) -> dict[float, tuple[str, str]]:
    """The name and colour that a raster gives each of its values, where it gives any."""
    if description := _description(source):
        return {each.code: (each.name, each.color) for each in description.classes}
    band = source.dataset.GetRasterBand(1)
    table = band.GetDefaultRAT()
    if table is None or not table.GetRowCount():
        return {code: (name, "") for code, name in enumerate(band.GetCategoryNames() or ())}
    titles = [fold(table.GetNameOfCol(column)) for column in range(table.GetColumnCount())]

    def column(usage: int, *names: str) -> int:
        by_title = next((titles.index(name) for name in names if name in titles), -1)
        return by_title if table.GetColOfUsage(usage) < 0 else int(table.GetColOfUsage(usage))

    value, name = column(gdal.GFU_MinMax, "value"), column(gdal.GFU_Name, *_NAME_COLUMNS)
    rgb = [column(*each) for each in zip(_COLOUR_USAGES, ("red", "green", "blue"), strict=True)]
    entries = {}
    for row in range(table.GetRowCount()):
        color = (
            "" if -1 in rgb else "#" + bytes(table.GetValueAsInt(row, c) % 256 for c in rgb).hex()
        )
        code = table.GetValueAsDouble(row, value) if value >= 0 else row
        entries[code] = (table.GetValueAsString(row, name) if name >= 0 else "", color.upper())
    return entries


class ClassRaster:
    """Any single-band raster of class codes, ours or not."""

    def __init__(self, raster: Raster) -> None:
        self.source = Source(raster)
        self.grid = self.source.grid
        if len(self.source.bands) != 1:
            raise DcamError(
                "{path} has {count} bands, so it is not a class raster.",
                path=raster.path,
                count=len(self.source.bands),
            )
        description = _description(self.source) or _Description(self._found_classes())
        self.classes, self.places = list(description.classes), description.places
        self.objects = by_index(description.objects, self.classes)
        self._indices = np.full(2**16, UNLABELLED, np.uint8)
        self._indices[[each.code for each in self.classes]] = range(len(self.classes))

    def windows(self) -> Iterator[Window]:
        return self.grid.window.blocks(4096, 512)

    def read(self, window: Window) -> np.ndarray:
        """Class indices, with UNLABELLED where there is no data."""
        patch = self.source.read(window)
        indices = looked_up(self._indices, patch.pixels[0])
        if (patch.valid & (indices == UNLABELLED)).any():
            raise DcamError(
                "{path} holds values that are not among the classes that it lists.",
                path=self.source.path,
            )
        indices[~patch.valid] = UNLABELLED
        return indices

    def _found_classes(self) -> tuple[LandClass, ...]:
        values: set[float] = set()
        for window in self.windows():
            patch = self.source.read(window)
            known = patch.pixels[0][patch.valid]
            values.update(
                np.unique(known[np.r_[True, known[1:] != known[:-1]][: len(known)]]).tolist()
            )
            limits.require_at_most(len(values), limits.CLASSES, self.source.path, "classes")
        if not values or any(v != int(v) or not 0 <= v <= limits.CLASS_CODE for v in values):
            raise DcamError(
                "{path} is not a class raster: it needs whole numbers from 0 to {limit}.",
                path=self.source.path,
                limit=limits.CLASS_CODE,
            )
        table, palette = attribute_table(self.source), self.source.palette
        classes: list[LandClass] = []
        for code in sorted(map(int, values)):
            name, color = table.get(code, ("", ""))
            if not color and palette is not None and code < len(palette):
                color = "#" + palette[code, :3].tobytes().hex().upper()
            require_decoded(name, self.source.path)
            name = "" if key_of(name) == code else name.strip()
            if name and not color:
                color = colour_for(fold(name), [each.color for each in classes])
            classes.append(LandClass(code, name, color or colour_of_code(code)))
        return tuple(classes)


def _description(source: Source) -> _Description | None:
    text = source.dataset.GetMetadataItem("MAP", _DOMAIN)
    try:
        return from_json(_Description, text) if text else None
    except ValueError as error:
        raise DcamError("Cannot read {path}: {cause}", path=source.path, cause=error) from error
