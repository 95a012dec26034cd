"""The Dubai set, decoded and scored without the engine's help."""

from pathlib import Path

import numpy as np
from PIL import Image

from scripts import DATA

FOLDER = DATA / "dubai"
LEGEND = FOLDER / "legend.csv"
NAMES = ("other", "vegetation", "building", "water", "road")
_COLOURS = (0x8429F6, 0xFEDD3A, 0x3C1098, 0xE2A929, 0x6EC1E4)


def images(split: str) -> list[Path]:
    return sorted((FOLDER / split / "images").glob("*.jpg"))


def pixels(image: Path) -> np.ndarray:
    return np.asarray(Image.open(image)).transpose(2, 0, 1)


def truth(image: Path) -> np.ndarray:
    """Class indices, and 255 where the mask has none."""
    rgb = np.asarray(Image.open(image.parents[1] / "masks" / f"{image.stem}.png").convert("RGB"))
    packed = rgb.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    return np.select([packed == colour for colour in _COLOURS], range(5), 255).astype(np.uint8)


def score(maps: dict[Path, np.ndarray]) -> dict[str, float]:
    """From one confusion matrix over all the images."""
    matrix = np.zeros((5, 5))
    for image, mapped in maps.items():
        known = (reference := truth(image)) < 5
        matrix += np.bincount(reference[known] * 5 + mapped[known], minlength=25).reshape(5, 5)
    hits, total = matrix.diagonal(), matrix.sum()
    iou = hits / (matrix.sum(axis=0) + matrix.sum(axis=1) - hits)
    chance = matrix.sum(axis=0) @ matrix.sum(axis=1) / total**2
    figures = {
        "mIoU": iou.mean(),
        "PA": hits.sum() / total,
        "MPA": (hits / matrix.sum(axis=1)).mean(),
        "kappa": (hits.sum() / total - chance) / (1 - chance),
        **dict(zip(NAMES, iou, strict=True)),
    }
    return {name: round(float(value), 4) for name, value in figures.items()}
