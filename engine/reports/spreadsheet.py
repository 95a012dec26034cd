"""Tables as CSV or as a workbook, in which users' text stays text."""

from __future__ import annotations

import csv
import shutil
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory

from ..contract import limits
from ..contract.paths import require_suffix, suffix_of
from ..geo.gdal_setup import gdal, ogr, writing, written

HECTARE = 10_000  # m²


def require_table(path: str, rows: int = 0) -> None:
    require_suffix(path, ("csv", "xlsx"))
    most = limits.WORKBOOK_ROWS if suffix_of(path) == "xlsx" else limits.TABLE_ROWS
    limits.require_at_most(rows, most, path, "rows")


def as_text(cell: str) -> str:
    """A spreadsheet would take some texts in a CSV for formulas."""
    return "'" * cell.startswith(tuple("=+-@\t\r")) + cell


def write_spreadsheet(
    path: str, columns: dict[str, type], rows: Iterable[Sequence[object]]
) -> None:
    """A column holds `str` or `float`."""
    if suffix_of(path) == "csv":
        with open(path, "w", newline="", encoding="utf-8-sig") as file:
            table = csv.writer(file)
            table.writerow(columns)
            table.writerows(
                [as_text(c) if isinstance(c, str) else f"{c:.9g}" for c in row] for row in rows
            )
    else:
        # GDAL would take a folder with ".xlsx" in its name, such as the staging one, for the archive.
        with TemporaryDirectory() as folder, writing(path):
            _write_workbook(draft := f"{folder}/draft.xlsx", columns, rows)
            shutil.copyfile(draft, path)


def _write_workbook(path: str, columns: dict[str, type], rows: Iterable[Sequence[object]]) -> None:
    with written(gdal.GetDriverByName("XLSX").Create(path, 0, 0, 0, 0)) as book:
        sheet = book.CreateLayer("DCAM", geom_type=ogr.wkbNone)
        for name, kind in columns.items():
            sheet.CreateField(ogr.FieldDefn(name, ogr.OFTString if kind is str else ogr.OFTReal))
        for row in rows:
            feature = ogr.Feature(sheet.GetLayerDefn())
            for column, cell in enumerate(row):
                feature.SetField(column, cell)
            sheet.CreateFeature(feature)
