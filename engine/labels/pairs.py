"""Matching the images in a folder with their label files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ..contract.errors import DcamError, listing
from ..contract.feedback import Feedback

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


def find_pairs(
    image_folder: str, label_folder: str = "", feedback: Feedback | None = None
) -> list[tuple[str, str]]:
    """A label file has its image's name, with a word such as _labels in it if they share a folder.

    Where no name matches so, one that also adds _8bits does, as in the CCF downloads.
    """
    images, labels = rasters_in(image_folder), rasters_in(label_folder or image_folder)
    is_shared = not label_folder or Path(image_folder).samefile(label_folder)
    by_name = defaultdict(list)
    for path in labels:
        for name in _without_a_label_word(path) | (set() if is_shared else {path.stem.casefold()}):
            by_name[name].append(path)

    def labels_of(image: Path) -> list[Path]:
        return by_name[image.stem.casefold()] or by_name[image.stem.casefold() + "_8bits"]

    if is_shared:  # an image's own name may hold such a word too
        labels = [path for path in labels if _without_a_label_word(path) and not labels_of(path)]
        images = sorted(set(images) - set(labels))
    if not images:
        raise DcamError("There are no images in {folder}.", folder=image_folder)
    matches = {image: labels_of(image) for image in images}
    if lacking := [image.name for image, found in matches.items() if not found]:
        raise DcamError("These images have no label file: {names}.", names=listing(lacking))
    for image, found in matches.items():
        if len(found) > 1:
            raise DcamError(
                "{image} has more than one label file: {names}.",
                image=image.name,
                names=listing(path.name for path in found),
            )
    spare = sorted(set(labels) - {found[0] for found in matches.values()})
    if spare and feedback:
        feedback.warn(
            "These label files have no image, and are not used: {names}.",
            names=listing(path.name for path in spare),
        )
    return [(str(image), str(found[0])) for image, found in matches.items()]


def namesakes(images: Sequence[str], folder: str) -> list[str]:
    """For each image, the one raster of its name in the folder."""
    by_name = defaultdict(list)
    for path in rasters_in(folder):
        by_name[path.stem.casefold()].append(str(path))
    found = [by_name[Path(image).stem.casefold()] for image in images]
    if odd := [Path(image).name for image, own in zip(images, found, strict=True) if len(own) != 1]:
        raise DcamError(
            "{folder} must hold one file with the name of each image, but does not for: {names}.",
            folder=folder,
            names=listing(odd),
        )
    return [path for [path] in found]


def _without_a_label_word(path: Path) -> set[str]:
    name = path.stem.casefold()
    names = {name[: word.start()] + name[word.end() :] for word in _LABEL_WORD.finditer(name)}
    return names | {_LABEL_WORD.sub("", name)} - {name}


def rasters_in(folder: str) -> list[Path]:
    if not Path(folder).is_dir():
        raise DcamError("{folder} is not a folder.", folder=folder)
    return sorted(
        path
        for path in Path(folder).iterdir()
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")
    )
