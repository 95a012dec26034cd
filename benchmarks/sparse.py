"""An afternoon's polygons on Dubai: against a random forest, and with the review loop.

The polygons are cut from the true masks by a program, in place of an analyst's drawing.
"""

from pathlib import Path

import numpy as np
import shapely
from osgeo import gdal
from scipy import ndimage
from skimage.feature import multiscale_basic_features
from sklearn.ensemble import RandomForestClassifier

from dcam.engine import api, jobs
from scripts.synthetic import TRANSFORM, on_ground, write_labels, write_raster

from . import dubai
from .accuracy import score
from .measure import measure_algorithm, record
from .scenes import FOLDER

_SIDE = 64


class Mosaic:
    """The training images one below another, with gaps, as one VRT."""

    def __init__(self, images: list[Path]) -> None:
        self.images, truths = images, [dubai.truth(image) for image in images]
        self.tops = np.cumsum([0] + [(len(truth) + 255) // 128 * 128 for truth in truths])
        self.truth = np.full((self.tops[-1], max(t.shape[1] for t in truths)), 255, np.uint8)
        self.path, parts = FOLDER / f"mosaic-{len(images)}" / "mosaic.vrt", []
        is_new = not self.path.exists()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        for image, truth, top in zip(images, truths, self.tops, strict=False):
            self.truth[top : top + len(truth), : truth.shape[1]] = truth
            if is_new:
                transform = (*TRANSFORM[:3], TRANSFORM[3] + top * TRANSFORM[5], *TRANSFORM[4:])
                path = self.path.with_name(f"{image.stem}.tif")
                parts.append(
                    write_raster(path, dubai.pixels(image), transform, options=["TILED=YES"])
                )
        if is_new:
            gdal.BuildVRT(str(self.path), parts).Close()

    def random_pixels(self, random: np.random.Generator, count: int, classes: range) -> np.ndarray:
        places = random.integers(self.truth.shape, size=(1000 * count, 2))
        return places[np.isin(self.truth[tuple(places.T)], classes)][:count]

    def polygons(self, seed: int, per_class: int = 60) -> np.ndarray:
        """As a mask: the patch of one class, within a square, around each random pixel."""
        random, drawn = np.random.default_rng(seed), np.zeros(self.truth.shape, bool)
        self.rows = []
        for index, name in enumerate(dubai.NAMES):
            for row, column in self.random_pixels(random, per_class, range(index, index + 1)):
                top, left = max(row - _SIDE // 2, 0), max(column - _SIDE // 2, 0)
                square = np.s_[top : top + _SIDE, left : left + _SIDE]
                patches = ndimage.label(self.truth[square] == index)[0]
                patch = patches == patches[row - top, column - left]
                drawn[square] |= patch
                self.rows.append((_outline(patch, top, left), name))
        return drawn

    def everything_at(self, corners: np.ndarray) -> list:
        squares = [(self.truth[t : t + _SIDE, x : x + _SIDE], t, x) for t, x in corners]
        return [
            (_outline(square == index, top, left), dubai.NAMES[index])
            for square, top, left in squares
            for index in np.unique(square[square < 5])
        ]


def _outline(mask: np.ndarray, top: int, left: int) -> shapely.Geometry:
    rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = shapely.box(edges[::2] + left, rows[::2] + top, edges[1::2] + left, rows[::2] + top + 1)
    return on_ground(shapely.union_all(runs))


def _features(image: Path) -> np.ndarray:
    return multiscale_basic_features(dubai.pixels(image), sigma_min=1, sigma_max=8, channel_axis=0)


def against_a_forest() -> None:
    mosaic, model = Mosaic(dubai.images("train")), FOLDER / "sparse.dcam"
    drawn = mosaic.polygons(seed=0)
    labels = write_labels(FOLDER / "sparse.gpkg", mosaic.rows)
    cost = measure_algorithm(
        "dcam:train", INPUT=mosaic.path, LABELS=labels, MINUTES=5, OUTPUT=model
    )
    record(
        "sparse",
        **vars(cost),
        covered=round(float(drawn.sum() / (mosaic.truth < 5).sum()), 4),
        **score(model),
    )


def forest() -> None:
    mosaic = Mosaic(dubai.images("train"))
    drawn, samples, classes = mosaic.polygons(seed=0), [], []
    for image, top in zip(mosaic.images, mosaic.tops, strict=False):
        truth = dubai.truth(image)
        if (mask := drawn[top : top + len(truth), : truth.shape[1]]).any():
            samples.append(_features(image)[mask][::7])
            classes.append(truth[mask][::7])
    trees = RandomForestClassifier(
        60, min_samples_leaf=5, class_weight="balanced", n_jobs=-1, random_state=0
    )
    trees.fit(np.concatenate(samples), np.concatenate(classes))
    maps = {}
    for image in dubai.images("val"):
        features = _features(image)
        maps[image] = trees.predict(features.reshape(-1, features.shape[2])).reshape(
            features.shape[:2]
        )
    record("random forest", **dubai.score(maps))


def job(mosaic: Mosaic, rows: list, model: Path, options: jobs.Training) -> jobs.Train:
    labels = jobs.Vector(write_labels(model.with_suffix(".gpkg"), rows), class_field="class")
    return jobs.Train(
        (jobs.Raster(str(mosaic.path)),), jobs.Labels((labels,)), str(model), options=options
    )


def review_loop(seed: int) -> None:
    """Label the 30 places that review ranks highest, or 30 at random, and improve the model."""
    mosaic, base = Mosaic(dubai.images("train")), FOLDER / f"review-{seed}.dcam"
    mosaic.polygons(seed, per_class=20)
    api.run(job(mosaic, mosaic.rows, base, jobs.Training(steps=300, seed=seed)))
    classes, confidence, places = (
        str(FOLDER / f"review-{name}") for name in ("c.tif", "p.tif", "r.gpkg")
    )
    api.run(jobs.Segment(jobs.Raster(str(mosaic.path)), str(base), classes, confidence=confidence))
    api.run(jobs.Review(jobs.Raster(classes), jobs.Raster(confidence), places))
    with gdal.OpenEx(places) as dataset:
        west, north = np.array(
            [place.geometry().GetEnvelope()[::3] for place in dataset.GetLayer(0)]
        ).T
    ranked = np.column_stack(
        [(north - TRANSFORM[3]) / TRANSFORM[5], (west - TRANSFORM[0]) / TRANSFORM[1]]
    )
    anywhere = (
        mosaic.random_pixels(np.random.default_rng(seed + 100), 30, range(5)) // _SIDE * _SIDE
    )
    figures = {"before": score(base)["mIoU"]}
    for name, corners in (("ranked", ranked.round().astype(int)), ("random", anywhere)):
        model, options = (
            FOLDER / "improved.dcam",
            jobs.Training(steps=250, seed=seed, base_model=str(base)),
        )
        api.run(job(mosaic, mosaic.rows + mosaic.everything_at(corners), model, options))
        figures[name] = score(model)["mIoU"]
    record(f"review seed {seed}", **figures)
