"""What to install on a machine, and where. Each decision takes the machine's facts as values."""

from __future__ import annotations

import ctypes
import platform
import sys
from collections.abc import Mapping
from pathlib import PurePath, PureWindowsPath
from typing import Literal, NamedTuple

from ...engine.runtime.devices import cuda_driver

Flavour = Literal["auto", "cpu", "cuda"]

CPU_BUILD: tuple[str, ...] = ("pytorch-cpu=2.10",)
_LONGEST_PLACE = len("C:\\ProgramData")  # torch's paths need the rest of Windows's 260 characters
_MAJOR, _MINOR = 75, 76  # the driver's numbers for the parts of a card's compute capability


class Card(NamedTuple):
    driver: float  # the newest CUDA that it runs
    capability: float


def conda_platform(system: str, machine: str, kernel: str) -> str:
    """Under Rosetta, only the kernel's version still says ARM."""
    is_arm = machine.lower() in ("arm64", "aarch64")
    if system == "darwin":
        return "osx-arm64" if is_arm or "ARM64" in kernel else "osx-64"
    return "win-64" if system == "win32" else "linux-aarch64" if is_arm else "linux-64"


def this_platform() -> str:
    return conda_platform(sys.platform, platform.machine(), platform.version())


def torch_builds(flavour: Flavour, card: Card | None) -> list[tuple[str, ...]]:
    """The packages of each build that would run, best first."""
    card = card or Card(*(12.9, 7.5) if flavour == "cuda" else (0, 0))
    builds: list[tuple[str, ...]] = []
    if card.driver >= 13 and card.capability >= 7.5:
        builds.append(("pytorch-gpu=2.10", "cuda-version=13"))
    if card.driver >= 12 and card.capability >= 5:
        old_kernels = ("cudnn<9.11",) * (card.capability < 7.5)
        builds.append(("pytorch-gpu=2.10", "cuda-version=12", *old_kernels))
    return {"auto": [*builds, CPU_BUILD], "cpu": [CPU_BUILD], "cuda": builds}[flavour]


def this_card() -> Card | None:
    driver = cuda_driver()
    version, major, minor = ctypes.c_int(), ctypes.c_int(), ctypes.c_int()
    if driver is None or driver.cuInit(0):
        return None
    driver.cuDriverGetVersion(ctypes.byref(version))
    driver.cuDeviceGetAttribute(ctypes.byref(major), _MAJOR, 0)
    driver.cuDeviceGetAttribute(ctypes.byref(minor), _MINOR, 0)
    return Card(version.value // 1000 + version.value % 1000 / 100, major.value + minor.value / 10)


def engine_places(system: str, profile: PurePath, variables: Mapping[str, str]) -> list[PurePath]:
    """The folders to try in turn. On Windows, the last serves only where long paths are allowed."""
    if system != "win32":
        return [profile]
    drive = variables.get("SYSTEMDRIVE", "C:")
    places = variables.get("PROGRAMDATA", ""), variables.get("USERPROFILE", ""), f"{drive}\\"
    short = [p for p in places if 0 < len(p) <= _LONGEST_PLACE and p.isascii() and " " not in p]
    return [*map(PureWindowsPath, short), profile]
