"""Errors that users can act on. They keep their template, so that QGIS can translate them."""

from __future__ import annotations

from collections.abc import Iterable


class DcamError(Exception):
    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = {name: str(value) for name, value in values.items()}

    def __str__(self) -> str:
        return self.template.format(**self.values)


class UnknownFormatError(DcamError):
    """This GDAL cannot open the raster at `values["path"]`, though QGIS may."""


class NoEngineError(DcamError):
    """dcam:setup would mend this."""


def listing(items: Iterable[object], most: int = 12) -> str:
    """The first few items, for a message."""
    texts = [str(item) for item in items]
    return ", ".join(texts[:most]) + (f", … ({len(texts)})" if len(texts) > most else "")
