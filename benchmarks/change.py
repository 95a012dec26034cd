"""False change between two models of one image, real change that is found, and learnt change."""

import shutil
from pathlib import Path

import numpy as np
from osgeo import gdal

from scripts import DATA
from scripts.synthetic import write_raster

from . import few, sites
from .measure import measure_algorithm, qgis, record
from .scenes import FOLDER
from .sites import NAMES, UNKNOWN, Site

_PATCH, _PATCHES = 96, 60
_CHANGED = 2  # the lowest code of a change


def _mapped(name: str, model: Path, **image: object) -> tuple[Path, Path]:
    paths = FOLDER / f"change {name}.tif", FOLDER / f"change {name} confidence.tif"
    qgis().run("dcam:segment", **image, MODEL=model, OUTPUT=paths[0], CONFIDENCE=paths[1])
    return paths


def _compared(before: tuple[Path, Path], after: tuple[Path, Path]) -> dict[str, float]:
    parameters = dict(
        zip(
            ("BEFORE", "BEFORE_CONFIDENCE", "AFTER", "AFTER_CONFIDENCE"),
            before + after,
            strict=True,
        )
    )
    result = qgis().run("dcam:change", **parameters, OUTPUT=FOLDER / "change.tif")
    one, other = sites.read(before[0]), sites.read(after[0])
    differs = (one != other)[(one != UNKNOWN) & (other != UNKNOWN)].mean()
    return {"differs": round(float(differs), 4)} | {
        n: round(result[n], 4) for n in ("CHANGED", "UNCERTAIN")
    }


def pasted(site: Site) -> tuple[Path, np.ndarray]:
    """The image with squares of it copied elsewhere, and where that changes the true class."""
    rng, pixels, truth = np.random.default_rng(0), sites.read(site.image), site.truth
    later, later_truth = pixels.copy(), truth.copy()
    for corners in rng.integers(0, np.subtract(truth.shape, _PATCH), (_PATCHES, 2, 2)):
        source, target = (np.s_[y : y + _PATCH, x : x + _PATCH] for y, x in corners)
        later[:, *target], later_truth[target] = pixels[:, *source], truth[source]
    with gdal.Open(str(site.image)) as like:
        path = write_raster(
            FOLDER / "pasted.tif", later, like.GetGeoTransform(), like.GetProjection()
        )
    return Path(path), (later_truth != truth) & (truth != UNKNOWN) & (later_truth != UNKNOWN)


def between_seeds() -> None:
    """With the models of `few`, from the drawn polygons and the seeds 1 and 2."""
    for site in map(Site, NAMES):
        first, second = (few.model_of(site, "drawn", seed) for seed in (1, 2))
        before = _mapped("before", first, INPUT=site.image)
        figures = _compared(before, _mapped("after", second, INPUT=site.image))
        if site.name == "wuhan":
            image, is_real = pasted(site)
            _compared(before, _mapped("after", second, INPUT=image))
            codes = sites.read(FOLDER / "change.tif")[is_real]
            figures |= {
                "found": round(float((codes >= _CHANGED).mean()), 3),
                "or uncertain": round(float((codes > 0).mean()), 3),
            }
        record(f"change {site.name}", **figures)


def in_chiapas() -> None:
    """Bands 1 to 7, with the eighth as the mask of shadows and clouds."""
    folder = DATA / "landsat" / "chiapas"
    dates = [
        {"INPUT": folder / f"{year}.tif", "MASK": folder / f"{year}.tif", "MASK_VALUES": "2,4"}
        for year in (1999, 2002)
    ]
    first, second = (
        few.train(
            f"chiapas {seed}", **dates[0], LABELS=folder / "training_data.shp", SEED=seed, MINUTES=1
        )[0]
        for seed in (1, 2)
    )
    before = _mapped("before", first, **dates[0])
    record("change chiapas", **_compared(before, _mapped("after", second, **dates[0])))
    record("change chiapas 2002", **_compared(before, _mapped("after", first, **dates[1])))


def learnt() -> None:
    """Trained for two minutes on every other pair of LEVIR-CD, and scored on the rest."""
    source, folder, model = DATA / "levir", FOLDER / "levir", FOLDER / "levir.dcam"
    names = sorted(path.name for path in (source / "change").glob("*.png"))
    for part in ("before", "after", "change"):
        (folder / part).mkdir(parents=True, exist_ok=True)
        for name in names[::2]:
            shutil.copyfile(source / part / name, folder / part / name)
    folders = {"IMAGE_FOLDER": "before", "MORE_BANDS_FOLDER": "after", "LABEL_FOLDER": "change"}
    measure_algorithm(
        "dcam:trainpairs", **{k: folder / v for k, v in folders.items()}, MINUTES=2, OUTPUT=model
    )
    found, truth = (
        np.array([sites.read(path) > 0 for path in paths])
        for paths in (
            (
                _mapped(
                    "levir", model, INPUT=source / "before" / n, MORE_BANDS=source / "after" / n
                )[0]
                for n in names[1::2]
            ),
            (source / "change" / name for name in names[1::2]),
        )
    )
    record("change levir", IoU=round(float((found & truth).sum() / (found | truth).sum()), 3))
