"""Which things are linked, however indirectly."""

from __future__ import annotations

import numpy as np


def components(count: int, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """A number for each of `count` things, counting up in order of first appearance."""
    from scipy import sparse

    links = sparse.coo_array((np.ones(len(one)), (one, other)), (count, count))
    return sparse.csgraph.connected_components(links, directed=False)[1]
