"""How right the panel's preview and outlines are, and whether its next places help."""

import base64
import zlib
from unittest.mock import patch

import numpy as np
import shapely
from osgeo import gdal

from dcam.engine.contract.jobs import Raster, Vector
from dcam.engine.contract.requests import Click, NextPlace, Outline, Preview, Screen
from dcam.engine.contract.window import Window
from dcam.engine.feedback import Feedback
from dcam.engine.geo.features import FeatureReader
from dcam.engine.geo.grid import Grid
from dcam.engine.geo.shapes import onto_grid, onto_ground
from dcam.engine.live.session import Session
from scripts.synthetic import write_labels

from . import sites
from .measure import record
from .scenes import FOLDER
from .sites import LABELS, NAMES, UNKNOWN, Site

VIEW = 1500, 1000
_FIRST_CLICKS, _FURTHER_CLICKS, _OUTLINES = 3, 20, 60


class _Painter:
    """A site's labels as the panel holds them: clicks are small discs."""

    def __init__(self, site: Site) -> None:
        self.site, self.session, self.image = site, Session(), Raster(str(site.image))
        with gdal.Open(str(site.image)) as dataset:
            self.grid = Grid.of(dataset)
        self.rows: list[tuple[shapely.Geometry, str]] = []  # in pixels

    def read(self, name: str, field: str = "") -> list[tuple[shapely.Geometry, str]]:
        reader = FeatureReader(Vector(str(self.site.folder / name)))
        [features] = reader.batches([field])
        shapes = onto_grid(features.shapes, reader.crs, self.grid)
        return list(zip(shapes, features.fields.get(field, shapes), strict=True))

    def labels(self) -> tuple[Raster, Vector, tuple[str, ...]]:
        shapes = np.array([each if each.area else each.buffer(1.5) for each, _ in self.rows])
        rows = zip(onto_ground(shapes, self.grid), (name for _, name in self.rows), strict=True)
        path = write_labels(FOLDER / "painted.gpkg", rows, self.grid.crs)
        return self.image, Vector(path, class_field="class"), tuple(self.site.classes)

    def screen(self, window: Window, shrunk: int = 1) -> Screen:
        corners = np.array(
            [window.bounds[:2], (window.right, window.top), (window.left, window.bottom)]
        )
        on_ground = tuple(map(tuple, self.grid.to_world(corners).tolist()))
        return Screen(on_ground, self.grid.crs, window.width // shrunk, window.height // shrunk)

    def preview(self, window: Window, shrunk: int = 1) -> np.ndarray:
        screen = self.screen(window, shrunk)
        result = self.session.answer(Preview(*self.labels(), screen), Feedback())
        content = np.frombuffer(zlib.decompress(base64.b64decode(result["picture"])), np.uint8)
        return content.reshape(2, screen.height, screen.width)[0]

    def whole_at_once(self, truth: np.ndarray) -> float:
        found = self.preview(self.grid.window, 3)
        return sites.score(truth[1::3, 1::3][: len(found), : found.shape[1]], found)["mIoU"]


def on_the_sites(title: str = "preview") -> None:
    """View by view at full resolution, and with the whole site in one view."""
    for painter in map(_Painter, map(Site, NAMES)):
        for labels in LABELS:
            painter.rows, truth = (
                painter.read(f"{labels}.gpkg", "class"),
                painter.site.undrawn_truth(labels),
            )
            found = np.empty_like(truth)
            for window in painter.grid.window.blocks(*VIEW):
                found[window.within(painter.grid.window)] = painter.preview(window)
            scores = sites.score(truth, found)
            record(
                f"{title} {painter.site.name} {labels}",
                **scores,
                whole=painter.whole_at_once(truth),
            )


def as_on_a_slow_processor() -> None:
    with patch("dcam.engine.live.pyramid.core_count", lambda: 1):
        on_the_sites("slow preview")


def next_places(seeds) -> None:
    """From three clicks a class, twenty more: where “Next place” goes, or anywhere."""
    for painter in map(_Painter, map(Site, NAMES)):
        site, clicks = painter.site, painter.read("clicks.gpkg", "class")
        known = np.argwhere(site.truth != UNKNOWN)[:, ::-1] + 0.5
        for seed in seeds:
            rng, figures = np.random.default_rng(seed), {}
            mixed = [clicks[index] for index in rng.permutation(len(clicks))]
            first = [
                r
                for name in site.classes
                for r in [r for r in mixed if r[1] == name][:_FIRST_CLICKS]
            ]
            for arm in ("first", "next place", "random"):
                painter.rows, visited = list(first), []
                for _ in range(_FURTHER_CLICKS * (arm != "first")):
                    pixel = rng.choice(known)
                    if arm == "next place":
                        request = NextPlace(*painter.labels(), tuple(visited))
                        visited.append(tuple(painter.session.answer(request, Feedback())["place"]))
                        pixel = painter.grid.to_pixels(np.array(visited[-1:]))[0]
                    if (index := site.truth[int(pixel[1]), int(pixel[0])]) != UNKNOWN:
                        painter.rows.append((shapely.Point(pixel), site.classes[index]))
                figures[arm] = painter.whole_at_once(site.truth)
            record(f"next place {site.name} {seed}", **figures)


def outlines() -> None:
    """One click in each of Banepa's footprints of 8 m² or more, in three views."""
    painter, scores = _Painter(Site("banepa")), []
    footprints = [
        shape for shape, _ in painter.read("osm-buildings.geojson") if shape and shape.area > 470
    ]
    for window in (
        Window(600, 900, 750, 500),
        Window(2000, 1800, 750, 500),
        Window(1200, 2400, 1500, 1000),
    ):
        size, screen = np.array([window.width, window.height]), painter.screen(window)
        for shape in [s for s in footprints if shapely.box(*window.bounds).contains(s)][:_OUTLINES]:
            click = Click(
                *(shapely.get_coordinates(shape.point_on_surface())[0] - window.bounds[:2]) / size
            )
            text = painter.session.answer(Outline(painter.image, screen, (click,)), Feedback())[
                "shape"
            ]
            found = shapely.affinity.affine_transform(
                shapely.from_wkt(text), [size[0], 0, 0, size[1], *window.bounds[:2]]
            )
            scores.append((found & shape).area / (found | shape).area)
    record(
        "outlines by a click",
        count=len(scores),
        median_IoU=round(np.median(scores), 3),
        over_half=round(np.mean(np.greater(scores, 0.5)), 3),
    )
