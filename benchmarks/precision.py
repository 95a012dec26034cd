"""What the coarser numbers in which large maps are made cost, beside float32."""

import math
from pathlib import Path
from unittest.mock import patch

import numpy as np

from dcam.engine import api, jobs
from dcam.engine.prediction import mapper
from scripts import DATA

from . import dubai, few, sites
from .accuracy import segmented
from .elsewhere import other_flight
from .measure import record
from .scenes import FOLDER
from .sites import NAMES, Site


def of_large_maps(dense: Path) -> None:
    images = dubai.images("val")
    maps = _both_ways(lambda: {image: segmented(image, dense) for image in images})
    _record("dubai", [dubai.score(each) for each in maps], [list(each.values()) for each in maps])
    for site in map(Site, NAMES):
        model = few.model_of(site, "drawn", 0)
        _compare(
            site.name,
            jobs.Raster(str(site.image)),
            model,
            site.undrawn_truth("drawn"),
            site.classes,
        )
    image, truth = other_flight(site := Site("drone"), (5e5, 0.1, 0, 5e6, 0, -0.1))
    _compare("flight", jobs.Raster(image), few.model_of(site, "drawn", 0), truth, site.classes)
    if (model := FOLDER / "carolina 0.dcam").exists():
        files = sorted((DATA / "landsat" / "carolina").glob("lsat7_2000_B[1-5].tif"))
        first, *more = (jobs.Raster(str(file)) for file in files)
        _compare("carolina", jobs.Raster(first.path, more_bands=tuple(more)), model, None, [])


def _compare(name: str, image: jobs.Raster, model: Path, truth, classes: list[str]) -> None:
    def mapped() -> tuple[dict, list[np.ndarray]]:
        said = api.run(jobs.Segment(image, str(model), str(path := FOLDER / "map.tif")))
        scores = {} if truth is None else sites.score(truth, sites.mapped(path, model, classes))
        return scores | said, [sites.read(path)]

    _record(name, *zip(*_both_ways(mapped), strict=True))


def _both_ways(work) -> list:
    results = []
    for seconds in (math.inf, 0):
        with patch.object(mapper, "_SECONDS_FOR_OPENVINO", seconds):
            results.append(work())
    return results


def _record(name: str, scores, maps) -> None:
    exact, coarse = (np.concatenate([each.ravel() for each in some]) for some in maps)
    figures = {
        key: [round(each[key], 4) for each in scores]
        for key in ("mIoU", "EXPECTED_PA", "UNFAMILIAR")
        if key in scores[0]
    }
    record(
        f"precision {name}", agreement=round((exact == coarse)[exact != 255].mean(), 4), **figures
    )
