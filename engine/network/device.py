"""Choosing the device, without importing torch where only the CPU can be meant."""

from __future__ import annotations

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Device
from ..runtime.devices import possible_accelerators


def choose_device(wanted: Device, feedback: Feedback) -> Device:
    if wanted == "cpu":
        return "cpu"
    for device in possible_accelerators() if wanted == "auto" else [wanted]:
        from .probe import fault_of

        if not (fault := fault_of(device)):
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
