"""Choosing the device, without importing torch where only the CPU can be meant."""

from __future__ import annotations

import ctypes
import os
import platform
import sys

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Device


def choose_device(wanted: Device, feedback: Feedback) -> Device:
    if wanted == "cpu":
        return "cpu"
    for device in _possible_accelerators() if wanted == "auto" else [wanted]:
        fault = convolution_fault(device)
        if not fault:
            return device
        if wanted != "auto":
            raise DcamError(
                "The device {device} does not work: {cause}. Set DEVICE to “cpu”, or run "
                "dcam:setup.",
                device=device,
                cause=fault,
            )
        feedback.warn(
            "The device {device} does not work ({cause}); going on with the CPU.",
            device=device,
            cause=fault,
        )
    return "cpu"


def convolution_fault(device: Device) -> str:
    """Why a real convolution fails on the device; empty if it works."""
    import torch

    try:
        ones = torch.ones(1, 2, 8, 8, device=device)
        total = torch.nn.functional.conv2d(ones, ones).item()
    except Exception as error:  # torch raises several kinds, AssertionError among them
        return str(error).partition("\n")[0] or type(error).__name__
    return "" if total == ones.numel() else "a convolution gave a wrong result"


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


def core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def has_cuda_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True


def reuse_freed_memory() -> None:
    """glibc hands each large tensor back to the system, and faulting it in again slows training."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**29)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**25)


def release_freed_memory() -> None:
    """What `reuse_freed_memory` holds, for a process that goes on living."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _possible_accelerators() -> list[Device]:
    if sys.platform == "darwin":
        return ["mps"] if platform.machine() == "arm64" else []
    torch = sys.modules.get("torch")
    return ["cuda"] if has_cuda_driver() or (torch and torch.cuda.is_available()) else []
