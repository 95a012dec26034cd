"""Timing a call in this process. Needs no GDAL."""

import statistics
import timeit
from collections.abc import Callable


def seconds_each(work: Callable[[], object], count: int = 1) -> float:
    """The median of `count` calls, after one that warms up."""
    return statistics.median(timeit.repeat(work, number=1, repeat=count + 1)[1:])
