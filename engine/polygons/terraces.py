"""Buildings in batches that keep neighbours together. The others wait on disk."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator

import numpy as np
import shapely

from ..arrays.graphs import components

NEAR = 4.0  # pixels between buildings that squaring off may bring together
_BATCH = 2_000


class Terraces:
    def __init__(self) -> None:
        self._store, self._count = sqlite3.connect(""), 0
        self._store.execute("CREATE TABLE shapes (top, wkb)")

    def close(self) -> None:
        self._store.close()

    def add(self, shapes: np.ndarray) -> None:
        rows = zip(shapely.bounds(shapes)[:, 1].tolist(), shapely.to_wkb(shapes), strict=True)
        self._store.executemany("INSERT INTO shapes VALUES (?, ?)", rows)
        self._count += len(shapes)

    def batches(self) -> Iterator[tuple[float, np.ndarray]]:
        """The share given so far, and a batch."""
        cursor = self._store.execute("SELECT top, wkb FROM shapes ORDER BY top, wkb")
        held, given = np.empty(0, object), 0
        while rows := cursor.fetchmany(_BATCH):
            held = np.concatenate([held, shapely.from_wkb([wkb for _, wkb in rows])])
            groups = groups_of(held)
            is_last = given + len(held) == self._count
            may_grow = shapely.bounds(held)[:, 3] + NEAR >= (np.inf if is_last else rows[-1][0])
            stays = np.isin(groups, groups[may_grow])
            yield given / self._count, held[~stays]
            held, given = held[stays], given + int((~stays).sum())


def groups_of(shapes: np.ndarray) -> np.ndarray:
    """A number for each shape, which it shares with those NEAR it."""
    return components(len(shapes), *shapely.STRtree(shapes).query(shapes, "dwithin", NEAR))
