"""Whether the engine works here."""

from __future__ import annotations

import platform
from contextlib import suppress
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import psutil
import torch

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import CheckEngine
from ..contract.sizes import DEFAULT_SIZE, SIZES
from ..contract.weights import ALL_WEIGHTS
from ..geo.gdal_setup import gdal, spatial_reference
from ..network.pretrained import encoder_weights, teacher_weights
from ..network.probe import fault_of
from ..runtime.cores import core_count, full_core_count

_PACKAGES = (
    "torch",
    "timm",
    "onnx",
    "onnxruntime",
    "numpy",
    "shapely",
    "skimage",
    "safetensors",
    "jinja2",
)


_DRIVERS = ("GTiff", "JP2OpenJPEG", "netCDF", "HDF4", "HDF5", "ECW", "MrSID")


def run(job: CheckEngine, feedback: Feedback) -> dict[str, Any]:
    facts = {"Python": platform.python_version(), "GDAL": gdal.__version__}
    facts |= {name: str(import_module(name).__version__) for name in _PACKAGES}
    facts["openvino"] = "none"
    with suppress(PackageNotFoundError):
        facts["openvino"] = version("openvino")
    drivers = filter(None, map(gdal.GetDriverByName, _DRIVERS))
    present = (d.ShortName for d in drivers if not d.GetMetadataItem("MISSING_PLUGIN_FILENAME"))
    facts["formats"] = ", ".join(present)
    facts["weights"] = f"{sum(bool(each.stored()) for each in ALL_WEIGHTS)} of {len(ALL_WEIGHTS)}"
    spatial_reference("EPSG:4326")  # fails if PROJ cannot find its database
    if fault := fault_of("cpu"):
        raise DcamError(
            "The device {device} does not work: {cause}. Run dcam:setup.", device="cpu", cause=fault
        )
    facts["cpu"] = (
        f"works, {torch.backends.cpu.get_cpu_capability()}, {core_count()} threads, "
        f"{full_core_count()} full cores, {psutil.virtual_memory().total / 2**30:.0f} GB"
    )
    facts["cuda"] = fault_of("cuda") or f"works, {torch.cuda.get_device_name()}"
    if torch.backends.mps.is_available():
        facts["mps"] = fault_of("mps") or "works"
    if job.fetch_encoder:
        try:
            encoder_weights(SIZES[DEFAULT_SIZE].encoder, "", feedback)
            teacher_weights("", feedback)
        except DcamError as error:  # an offline installation is still a good one
            feedback.warn(error.template, **error.values)
    return facts
