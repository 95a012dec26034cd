"""How many threads suit this machine."""

from __future__ import annotations

import math
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))  # cgroup 2, and 1


@cache
def core_count() -> int:
    """For independent tasks, to which every logical core adds something."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    quota = ""
    for files in _QUOTAS:
        with suppress(OSError):
            quota = quota or " ".join(Path("/sys/fs/cgroup", name).read_text() for name in files)
    return within_quota(len(os.sched_getaffinity(0)), quota)


@cache
def full_core_count() -> int:
    """For threads that wait for each other, and so go at the pace of the slowest."""
    import psutil

    logical = os.cpu_count() or 1
    physical = _apple_performance_cores() or psutil.cpu_count(logical=False) or logical
    return full_cores(core_count(), logical, physical, has_twins=sys.platform != "darwin")


def within_quota(cores: int, quota: str) -> int:
    """`quota` is a container's microseconds of work in a period, and then that period."""
    work, period, *_ = *quota.split(), "max", ""
    return min(cores, math.ceil(int(work) / int(period))) if work.isdigit() else cores


def full_cores(usable: int, logical: int, physical: int, has_twins: bool = True) -> int:
    """Where only some cores have a logical twin, the others are efficiency cores."""
    twinned = (logical - physical) * has_twins
    return min(usable, max(twinned if 0 < twinned < physical else physical, 2))


def _apple_performance_cores() -> int:
    if sys.platform != "darwin":
        return 0
    import ctypes

    count, size = ctypes.c_int(), ctypes.c_size_t(4)
    read = ctypes.CDLL(None).sysctlbyname
    read(b"hw.perflevel0.physicalcpu", ctypes.byref(count), ctypes.byref(size), None, 0)
    return count.value
