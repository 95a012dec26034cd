"""Finding the pretrained weights of a colour encoder, the teacher and the outliner."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huggingface_hub import constants, hf_hub_download

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.weights import OUTLINER_SETTINGS, OUTLINER_WEIGHTS, TEACHER_WEIGHTS, WeightsFile

_TEACHER_FILE = "dinov2.safetensors"


def encoder_weights(encoder: str, chosen_file: str, feedback: Feedback) -> str:
    """A local safetensors file: the user's own, a cached download, or a new download."""
    if not encoder:
        return ""
    if chosen_file:
        if Path(chosen_file).suffix != ".safetensors" or not Path(chosen_file).is_file():
            raise DcamError("{path} is not a .safetensors file.", path=chosen_file)
        return chosen_file
    try:
        return _fetched(WeightsFile(f"timm/{encoder}"), feedback)
    except Exception as error:  # its text is left out, since it may quote a proxy's password
        raise DcamError(
            "Could not download the pretrained encoder ({cause}). Offline, either copy "
            "https://huggingface.co/{name}/resolve/main/model.safetensors here and give it as "
            "ENCODER_WEIGHTS, or start from a BASE_MODEL.",
            cause=type(error).__name__,
            name=f"timm/{encoder}",
        ) from None


def teacher_weights(encoder_file: str, feedback: Feedback) -> str:
    """Empty if they cannot be had. Whoever gives the encoder's file is offline, and has them beside it."""
    beside = Path(encoder_file).with_name(_TEACHER_FILE) if encoder_file else None
    if beside and beside.is_file():
        return str(beside)
    with suppress(Exception):
        return _fetched(TEACHER_WEIGHTS, feedback, may_download=not encoder_file)
    feedback.warn(
        "Going on without DINOv2, so the map will be poorer. Offline, copy "
        "https://huggingface.co/{name}/resolve/main/model.safetensors beside the ENCODER_WEIGHTS "
        "file, as {file}.",
        name=TEACHER_WEIGHTS.repository,
        file=_TEACHER_FILE,
    )
    return ""


def outliner_files(feedback: Feedback) -> tuple[str, str]:
    """Its settings, and its weights."""
    try:
        return _fetched(OUTLINER_SETTINGS, Feedback()), _fetched(OUTLINER_WEIGHTS, feedback)
    except Exception as error:  # as for the encoder
        raise DcamError(
            "“Select an object” needs {name}, which could not be downloaded ({cause}). The other "
            "tools work without it.",
            name=OUTLINER_WEIGHTS.repository,
            cause=type(error).__name__,
        ) from None


@contextmanager
def weights_of(encoder: str, path: str) -> Iterator[None]:
    """Around the loading of a file that the user may have chosen."""
    try:
        yield
    except Exception as error:  # timm and safetensors raise several kinds
        raise DcamError(
            "{path} does not hold the weights of {encoder}: {cause}",
            path=path,
            encoder=encoder,
            cause=str(error)[:200],
        ) from error


def _fetched(weights: WeightsFile, feedback: Feedback, may_download: bool = True) -> str:
    if may_download and not (weights.stored() or constants.HF_HUB_OFFLINE):
        feedback.download("Downloading the pretrained weights {name}.", *weights)
    if stored := weights.stored():
        return str(stored)
    if not may_download:
        raise FileNotFoundError(weights.repository)
    return hf_hub_download(*weights, revision="main", token=False)  # nosec B615
