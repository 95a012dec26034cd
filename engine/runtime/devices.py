"""What the processors here can do. None of it loads torch unasked."""

from __future__ import annotations

import ctypes
import platform
import sys

from ..contract.errors import DcamError
from ..contract.jobs import Device
from .cores import full_core_count


def is_quick_in_bfloat16(device: str) -> bool:
    import torch

    if device == "cuda":
        return torch.cuda.is_bf16_supported(False)
    has_wide_kernels = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return (
        device == "cpu"
        and has_wide_kernels
        and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    )


def smaller_batch(size: int, out_of_memory: Exception) -> int:
    if size == 1:
        raise DcamError("The device has too little memory. Set DEVICE to “cpu”.") from out_of_memory
    return size // 2


def cuda_driver() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None


def fit_threads() -> None:
    """torch's own count knows of neither efficiency cores nor quotas."""
    import torch

    torch.set_num_threads(min(torch.get_num_threads(), full_core_count()))


def reuse_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and faulting it in again slows training."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**29)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**25)


def pool_freed_memory() -> None:
    """glibc keeps a heap for each thread, and none can use what another has freed."""
    if platform.libc_ver()[0] == "glibc":
        most_heaps = -8
        ctypes.CDLL(None).mallopt(most_heaps, 1)


def release_freed_memory() -> None:
    """What `reuse_freed_memory` holds, for a process that goes on living."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def possible_accelerators() -> list[Device]:
    if sys.platform == "darwin":
        return ["mps"] if platform.machine() == "arm64" else []
    torch = sys.modules.get("torch")
    return ["cuda"] if cuda_driver() or (torch and torch.cuda.is_available()) else []
