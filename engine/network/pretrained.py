"""Finding the pretrained weights of a colour encoder."""

from __future__ import annotations

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from ..contract.errors import DcamError
from ..contract.feedback import Feedback

_FILE = "model.safetensors"


def encoder_weights(encoder: str, chosen_file: str, feedback: Feedback) -> str:
    """A local safetensors file: the user's own, a cached download, or a new download."""
    if not encoder:
        return ""
    if chosen_file:
        if Path(chosen_file).suffix != ".safetensors" or not Path(chosen_file).is_file():
            raise DcamError("{path} is not a .safetensors file.", path=chosen_file)
        return chosen_file
    repository = f"timm/{encoder}"
    if isinstance(cached := try_to_load_from_cache(repository, _FILE), str):
        return cached
    feedback.info("Downloading the pretrained encoder {name}.", name=repository)
    try:
        return hf_hub_download(repository, _FILE, revision="main", token=False)  # nosec B615
    except Exception as error:  # its text is left out, since it may quote a proxy's password
        raise DcamError(
            "Could not download the pretrained encoder ({cause}). Offline, either copy "
            "https://huggingface.co/{name}/resolve/main/model.safetensors here and give it as "
            "ENCODER_WEIGHTS, or start from a BASE_MODEL.",
            cause=type(error).__name__,
            name=repository,
        ) from None
