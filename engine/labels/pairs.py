"""Matching the images in a folder with their label files."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from ..errors import DcamError, listing

_SUFFIXES = (
    ".tif",
    ".tiff",
    ".png",
    ".jpg",
    ".jpeg",
    ".jp2",
    ".bmp",
    ".gif",
    ".img",
    ".vrt",
    ".webp",
)
_LABEL_WORD = re.compile(r"[_\-. ](?:labels?|class(?:es)?|masks?|gt)(?=$|[_\-. ])")


def find_pairs(image_folder: str, label_folder: str = "") -> list[tuple[str, str]]:
    """A label file has its image's name, with a word such as _labels in it if they share a folder.

    Where no name matches so, one that also adds _8bits does, as in the CCF downloads.
    """
    images, labels = _rasters(image_folder), _rasters(label_folder or image_folder)
    if not label_folder or Path(image_folder).samefile(label_folder):
        labels = [path for path in labels if _LABEL_WORD.search(path.stem.casefold())]
        images = sorted(set(images) - set(labels))
    if not images:
        raise DcamError("There are no images in {folder}.", folder=image_folder)
    by_name = defaultdict(list)
    for path in labels:
        for name in {path.stem.casefold(), _LABEL_WORD.sub("", path.stem.casefold())}:
            by_name[name].append(path)
    matches = {
        image: by_name[image.stem.casefold()] or by_name[image.stem.casefold() + "_8bits"]
        for image in images
    }
    if lacking := [image.name for image, found in matches.items() if not found]:
        raise DcamError("These images have no label file: {names}.", names=listing(lacking))
    for image, found in matches.items():
        if len(found) > 1:
            raise DcamError(
                "{image} has more than one label file: {names}.",
                image=image.name,
                names=listing(path.name for path in found),
            )
    return [(str(image), str(found[0])) for image, found in matches.items()]


def _rasters(folder: str) -> list[Path]:
    if not Path(folder).is_dir():
        raise DcamError("{folder} is not a folder.", folder=folder)
    return sorted(
        path
        for path in Path(folder).iterdir()
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")
    )
