"""Models in other light, and on another flight."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import shapely
from scipy import ndimage

from scripts import DATA
from scripts.synthetic import TRANSFORM, write_labels, write_raster

from . import few, sites
from .measure import record
from .scenes import FOLDER
from .sites import UNKNOWN, Site

_LIGHTS = {
    "as it is": lambda pixels: pixels,
    "warm cast": lambda pixels: pixels * np.array([1.15, 1, 0.85])[:, None, None],
    "cool cast": lambda pixels: pixels * np.array([0.85, 1, 1.15])[:, None, None],
    "less light": lambda pixels: pixels * 0.7,
    "haze": lambda pixels: pixels * 0.7 + 0.3 * 200,
}
_CLICKS = 10  # of each class, on the other flight


def _grid(metres: float) -> tuple:
    return TRANSFORM[0], metres, 0, TRANSFORM[3], 0, -metres


def in_other_light(seeds: Iterable[int], architecture: str = "dcam") -> None:
    """Trained on all the truth of Wuhan's west half, and scored on the east."""
    site, grid = Site("wuhan"), _grid(2)
    (west, east), half = np.split(sites.read(site.image), 2, axis=2), site.truth.shape[1] // 2
    codes = sites.read(site.folder / "truth.tif")[:, :half]
    for seed in seeds:
        name = f"light {architecture} {seed}"
        model, figures = few.train(
            name,
            INPUT=write_raster(FOLDER / "west.tif", west, grid),
            LABEL_RASTER=write_raster(FOLDER / "west truth.tif", codes, grid),
            LEGEND_FILE=site.folder / "legend.csv",
            SEED=seed,
            ARCHITECTURE=architecture,
        )
        for light, change in _LIGHTS.items():
            pixels = change(east).round().clip(0, 255).astype(np.uint8)
            image = write_raster(FOLDER / "east.tif", pixels, grid)
            figures[light] = few.scored(model, site.truth[:, half:], site.classes, INPUT=image)
        record(name, **figures)


def other_flight(site: Site, grid: tuple) -> tuple[str, np.ndarray]:
    """A mosaic of its pictures, and its truth."""
    folder = DATA / "drone-flight-b"

    def mosaic(pattern: str) -> np.ndarray:
        tiles = [sites.read(path) for path in sorted(folder.glob(pattern))]
        return np.block([tiles[start : start + 6] for start in range(0, len(tiles), 6)])

    image = write_raster(FOLDER / "flight.tif", mosaic("images/*.jpg"), grid)
    return image, sites.indices(mosaic("masks/*.png"), sites.legend(folder), site.classes)


def on_another_flight_without_grey(seeds: Iterable[int]) -> None:
    image, truth = other_flight(site := Site("drone"), _grid(0.1))
    for seed in seeds:
        model = shutil.copy(few.model_of(site, "drawn", seed, "unet"), FOLDER / "flight base.dcam")
        record(f"flight unet {seed}", **few.scored(Path(model), truth, site.classes, INPUT=image))


def on_another_flight(seeds: Iterable[int]) -> None:
    """The drone site's model on the other flight, and then with a few clicks there."""
    image, truth = other_flight(site := Site("drone"), grid := _grid(0.1))
    for seed in seeds:
        base, random = few.model_of(site, "drawn", seed), np.random.default_rng(seed)
        rows, undrawn = [], truth.copy()
        for index, name in enumerate(site.classes):
            inside = np.argwhere(ndimage.minimum_filter(truth == index, 5))
            for row, column in random.choice(inside, _CLICKS):
                place = np.add((column, row), 0.5) * grid[1::4] + grid[::3]
                rows.append((shapely.Point(place), name))
                undrawn[row - 1 : row + 2, column - 1 : column + 2] = UNKNOWN
        clicks = write_labels(FOLDER / "flight.gpkg", rows)
        model, cost = few.train(
            f"flight {seed}",
            INPUT=image,
            LABELS=clicks,
            CLASS_FIELD="class",
            BASE_MODEL=base,
            SEED=seed,
            MINUTES=2,
        )
        before = model.with_name("flight base.dcam")
        before.write_bytes(base.read_bytes())
        record(
            f"flight {seed}",
            **cost,
            before=few.scored(before, undrawn, site.classes, INPUT=image),
            after=few.scored(model, undrawn, site.classes, INPUT=image),
        )
