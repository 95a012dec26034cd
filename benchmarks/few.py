"""What a few labels give with MINUTES=3, through qgis_process, on ground that was not drawn."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from osgeo import gdal

from dcam.engine.model.file import read_card
from scripts import DATA

from . import forest, peers, sites
from .measure import measure_algorithm, qgis, record
from .scenes import FOLDER
from .sites import LABELS, NAMES, UNKNOWN, Site

MINUTES = 3


def train(name: str, **parameters: object) -> tuple[Path, dict]:
    model = FOLDER / f"{name}.dcam"
    cost = measure_algorithm(
        "dcam:train",
        **{"MINUTES": MINUTES} | parameters,
        OUTPUT=model,
        REPORT=model.with_suffix(".html"),
    )
    card = read_card(str(model))
    return model, vars(cost) | {"steps": card.steps, "MIOU": dict(card.scores).get("MIOU")}


def scored(model: Path, truth: np.ndarray, classes: list[str], **image: object) -> dict:
    """Beside the truth's scores, what the model says of its own map."""
    path, confidence = (model.with_suffix(ending) for ending in (".tif", ".confidence.tif"))
    result = qgis().run("dcam:segment", **image, MODEL=model, OUTPUT=path, CONFIDENCE=confidence)
    found = sites.mapped(path, model, classes)
    percent = sites.read(confidence)[(truth != UNKNOWN) & (found != UNKNOWN)]
    said = {name: round(result[name], 3) for name in ("EXPECTED_PA", "UNFAMILIAR")}
    return sites.score(truth, found) | {"confidence": round(float(percent.mean()) / 100, 3)} | said


def run(site: Site, labels: str, seed: int, architecture: str = "dcam") -> Path:
    name = f"few {site.name} {labels} {architecture} {seed}"
    model, cost = train(
        name,
        INPUT=site.image,
        LABELS=site.folder / f"{labels}.gpkg",
        CLASS_FIELD="class",
        SEED=seed,
        ARCHITECTURE=architecture,
    )
    record(
        name, **cost, **scored(model, site.undrawn_truth(labels), site.classes, INPUT=site.image)
    )
    return model


def model_of(site: Site, labels: str, seed: int, architecture: str = "dcam") -> Path:
    path = FOLDER / f"few {site.name} {labels} {architecture} {seed}.dcam"
    return path if path.exists() else run(site, labels, seed, architecture)


def on_the_sites(seeds: Iterable[int]) -> None:
    for seed in seeds:
        for labels in LABELS:
            for name in NAMES:
                run(Site(name), labels, seed)


def without_grey(seeds: Iterable[int]) -> None:
    for seed in seeds:
        for name in NAMES:
            run(Site(name), "drawn", seed, "unet")


def by_a_peer(peer: str) -> None:
    for labels in LABELS:
        for site in map(Site, NAMES):
            pixels, drawn = sites.read(site.image), site.drawn(labels)
            found = (
                forest.on_colour_and_texture(pixels, drawn)
                if peer == "forest"
                else peers.unet_map(pixels, drawn, MINUTES)
            )
            truth = site.undrawn_truth(labels)
            record(f"few {site.name} {labels} {peer}", **sites.score(truth, found))


def on_landsat(seeds: Iterable[int]) -> None:
    """Bands 1 to 5, since band 7 lacks a quarter of the scene and the only polygon of agriculture."""
    folder = DATA / "landsat" / "carolina"
    files, polygons = (
        sorted(folder.glob("lsat7_2000_B[1-5].tif")),
        folder / "landsat96_polygons.shp",
    )
    with gdal.OpenEx(str(polygons)) as layers:
        classes = sorted({row["label"] for row in layers.GetLayer(0)})
    drawn, truth = (
        sites.burnt(layer, "label", classes, files[0])
        for layer in (polygons, folder / "landsat96_points.shp")
    )
    pixels = np.stack([sites.read(file) for file in files])
    is_valid = (pixels > 0).all(axis=0)
    truth[~is_valid | (drawn != UNKNOWN)] = UNKNOWN
    drawn[~is_valid] = UNKNOWN
    record("carolina forest", **sites.score(truth, forest.on_single_pixels(pixels, drawn)))
    image = {"INPUT": files[0], "MORE_BANDS": files[1:]}
    for seed in seeds:
        name = f"carolina {seed}"
        model, cost = train(name, **image, LABELS=polygons, CLASS_FIELD="label", SEED=seed)
        record(name, **cost, **scored(model, truth, classes, **image))
