"""Drawn labels, indexed on disk by the blocks that they touch and burnt on demand."""

from __future__ import annotations

import sqlite3
import weakref
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from ..arrays.ragged import spread
from ..contract.classes import POINT_RADIUS, require_decoded
from ..contract.errors import DcamError
from ..contract.jobs import Labels, Vector
from ..contract.window import Window
from ..geo.features import FeatureReader, Features
from ..geo.grid import Grid
from ..geo.shapes import burn, onto_grid
from .findings import Findings, Problem
from .label_map import BLOCK, Spot
from .legend import LabelValue
from .small_plots import as_pixels
from .tags import IGNORED, IMPLIED_OTHER, Tag, Tags

# Later ranks are painted over earlier ones.
_COMPLETE_AREA, _NO_CLASS, _ONE_CLASS, _CLASS_FIELD = range(4)
_THINNEST_LINE = 1.0  # pixels

Drawn = list[tuple[bytes, int]]


class VectorLabels:
    def __init__(
        self,
        labels: Labels,
        grids: Sequence[Grid],
        tags: Tags,
        findings: Findings,
        points_as_pixels: bool = False,
    ) -> None:
        self._grids, self._tags, self._findings = grids, tags, findings
        self._line_width, self._points_as_pixels = labels.line_width, points_as_pixels
        # A temporary file that SQLite itself removes.
        self._store = sqlite3.connect("", check_same_thread=False)
        self.close = weakref.finalize(self, self._store.close)
        self._store.executescript(
            "CREATE TABLE shapes (id INTEGER PRIMARY KEY, tag, rank, area, tie, wkb, is_polygon);"
            "CREATE TABLE cover (scene, top, left, tag, shape);"
        )
        self.placed = 0
        for source, vector in enumerate(_with_own_widths(labels.layers)):
            self._add_layer(vector, source)
        self.drawn = self.placed
        if labels.complete_area:
            self._add_layer(labels.complete_area, None)
        self._store.execute("CREATE INDEX by_block ON cover (scene, top, left)")

    def blocks_by_tag(self) -> dict[int, list[Spot]]:
        blocks: dict[int, list[Spot]] = {}
        query = "SELECT DISTINCT scene, top, left, tag FROM cover ORDER BY 1, 2, 3"
        for scene, top, left, tag in self._store.execute(query):
            window = Window(left, top, BLOCK, BLOCK) & self._grids[scene].window
            blocks.setdefault(tag, []).append(Spot(scene, window))
        return blocks

    def paint(self, block: Spot, canvas: np.ndarray) -> np.ndarray | None:
        """Paint the winning tags. Returns the losing ones, if any could lie under them."""
        drawn: Drawn = self._store.execute(
            "SELECT wkb, shapes.tag FROM cover JOIN shapes ON shapes.id = cover.shape "
            "WHERE scene = ? AND top = ? AND left = ? ORDER BY rank, area DESC, tie",
            (block.scene, block.window.top, block.window.left),
        ).fetchall()
        burn(drawn, block.window, canvas)
        rivals = [shape for shape in reversed(drawn) if shape[1] > IMPLIED_OTHER]
        if len({tag for _, tag in rivals}) < 2:
            return None
        losers = canvas.copy()
        burn(rivals, block.window, losers)
        return losers

    def polygons(self, block: Spot, tags: Collection[int]) -> np.ndarray:
        """Those drawn with these tags, in single parts. Each feature that touches the block is whole."""
        found = self._store.execute(
            "SELECT wkb, shapes.tag FROM cover JOIN shapes ON shapes.id = cover.shape "
            "WHERE scene = ? AND top = ? AND left = ? AND is_polygon ORDER BY area DESC",
            (block.scene, block.window.top, block.window.left),
        )
        parts = shapely.get_parts(shapely.from_wkb([wkb for wkb, tag in found if tag in tags]))
        return parts[shapely.area(parts) > 0]

    def _add_layer(self, vector: Vector, source: int | None) -> None:
        reader = FeatureReader(vector)
        if source is not None and not (vector.class_field or vector.class_name):
            raise DcamError("Name the field of {layer} that holds the class.", layer=reader.title)
        for features in reader.batches([vector.class_field, vector.width_field]):
            texts = _class_texts(vector, features)
            for text in set(texts):
                require_decoded(text, reader.title)
            ids = {text: self._tag(vector, source, text) for text in set(texts)}
            tags = np.array([ids[text] for text in texts])
            widths = self._widths(vector, features, reader.title)
            on_image = np.zeros(len(texts), bool)
            for scene in range(len(self._grids)):
                shapes = onto_grid(features.shapes, reader.crs, self._grids[scene])
                on_image[self._add_shapes(scene, shapes, widths, tags, texts, vector)] = True
            if source is not None:
                self._note(reader, features, texts, tags == IGNORED, on_image)

    def _tag(self, vector: Vector, source: int | None, text: str) -> int:
        if source is None:
            return IMPLIED_OTHER
        if not text.strip():
            return IGNORED
        return self._tags.id_of(Tag(source, LabelValue(text), not vector.class_field))

    def _widths(self, vector: Vector, features: Features, title: str) -> np.ndarray:
        given = features.fields.get(vector.width_field, [None] * len(features.shapes))
        try:
            widths = np.array([_metres(value) for value in given])
        except ValueError as error:
            raise DcamError(
                "The field “{field}” of {layer} must hold widths in metres: {cause}",
                field=vector.width_field,
                layer=title,
                cause=error,
            ) from error
        return np.where(widths > 0, widths, self._line_width)

    def _add_shapes(
        self,
        scene: int,
        shapes: np.ndarray,
        widths: np.ndarray,
        tags: np.ndarray,
        texts: list[str],
        vector: Vector,
    ) -> np.ndarray:
        """Returns the indices of the shapes that touch the scene."""
        grid, is_polygon = self._grids[scene], shapely.get_dimensions(shapes) == 2
        shapes = self._widened(shapes, widths, grid)
        frame = shapely.box(*grid.window.bounds)
        shapely.prepare(frame)
        kept = np.flatnonzero(shapely.intersects(frame, shapes))
        shapes, tags = shapes[kept], tags[kept]
        areas, is_label = shapely.area(shapes), tags > IMPLIED_OTHER
        shapes[is_label], tiny = as_pixels(shapes[is_label], grid.window)
        self._findings.counts["tiny"] += tiny
        ranks = np.select(
            [tags == IMPLIED_OTHER, tags == IGNORED],
            [_COMPLETE_AREA, _NO_CLASS],
            _CLASS_FIELD if vector.class_field else _ONE_CLASS,
        )
        ids = np.arange(len(kept)) + self.placed
        self.placed += len(kept)
        self._store.executemany(
            "INSERT INTO shapes VALUES (?, ?, ?, ?, ?, ?, ?)",
            zip(
                ids.tolist(),
                tags.tolist(),
                ranks.tolist(),
                areas.tolist(),
                (texts[index] for index in kept),
                shapely.to_wkb(shapes),
                is_polygon[kept].tolist(),
                strict=True,
            ),
        )
        owner, top, left = _touched_blocks(shapes, grid)
        cover = np.column_stack([np.full_like(top, scene), top, left, tags[owner], ids[owner]])
        self._store.executemany("INSERT INTO cover VALUES (?, ?, ?, ?, ?)", cover.tolist())
        return kept

    def _widened(self, shapes: np.ndarray, widths: np.ndarray, grid: Grid) -> np.ndarray:
        dimensions = shapely.get_dimensions(shapes)
        lines, points = dimensions == 1, dimensions == 0
        if lines.any():
            metres = grid.centre_pixel[:2]
            radii = np.maximum(widths[lines], _THINNEST_LINE * metres.max()) / 2
            true_to_scale = shapely.transform(shapes[lines], lambda xy: xy * metres)
            wide = shapely.buffer(true_to_scale, radii, quad_segs=4)
            shapes[lines] = shapely.transform(wide, lambda xy: xy / metres)
        if not self._points_as_pixels:
            shapes[points] = shapely.buffer(shapes[points], POINT_RADIUS, quad_segs=2)
        return shapes

    def _note(
        self,
        reader: FeatureReader,
        features: Features,
        texts: list[str],
        no_class: np.ndarray,
        on_image: np.ndarray,
    ) -> None:
        dimensions, counts = shapely.get_dimensions(features.shapes), self._findings.counts
        counts["curved"] += features.curved
        counts["empty"] += int((dimensions < 0).sum())
        counts["line"] += int((dimensions[on_image] == 1).sum())
        if not self._points_as_pixels:
            counts["point"] += int((dimensions[on_image] == 0).sum())
        for kind, indices in (
            ("repaired", features.repaired),
            ("no class", np.flatnonzero(no_class)),
            ("off the image", np.flatnonzero(~on_image & (dimensions >= 0))),
        ):
            for index in indices:
                shape = features.shapes[index]
                self._findings.note(Problem(kind, reader.title, texts[index], shape, reader.crs))


def _with_own_widths(layers: Sequence[Vector]) -> list[Vector]:
    """A width field need be in only one of the layers."""
    named = [layer for layer in layers if layer.width_field]
    having = [layer for layer in named if FeatureReader(layer).has_field(layer.width_field)]
    if named and not having:
        raise DcamError("No label layer has the field “{field}”.", field=named[0].width_field)
    return [layer if layer in having else replace(layer, width_field="") for layer in layers]


def _class_texts(vector: Vector, features: Features) -> list[str]:
    if not vector.class_field:
        return [vector.class_name] * len(features.shapes)
    values = features.fields[vector.class_field]
    return [
        value.decode(errors="replace")
        if isinstance(value, bytes)
        else ""
        if value is None
        else str(value)
        for value in values
    ]


def _metres(value: Any) -> float:
    return float(str(value or "").replace(",", ".").strip().removesuffix("m") or 0)


def _touched_blocks(shapes: np.ndarray, grid: Grid) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of a shape and a block that it touches: the shape's index, top and left."""
    limit = np.tile([grid.width - 1, grid.height - 1], 2)
    x0, y0, x1, y1 = (shapely.bounds(shapes).clip(0, limit) // BLOCK).astype(int).T
    columns = x1 - x0 + 1
    counts = columns * (y1 - y0 + 1)
    owner, nth = spread(counts)
    top = (y0[owner] + nth // columns[owner]) * BLOCK
    left = (x0[owner] + nth % columns[owner]) * BLOCK
    keep = counts[owner] <= 4
    shapely.prepare(shapes[counts > 4])
    boxes = shapely.box(left[~keep], top[~keep], left[~keep] + BLOCK, top[~keep] + BLOCK)
    keep[~keep] = shapely.intersects(shapes[owner[~keep]], boxes)
    return owner[keep], top[keep], left[keep]
