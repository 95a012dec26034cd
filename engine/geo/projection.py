"""Moving points and shapes from one CRS to another."""

from __future__ import annotations

import math
import threading
from functools import lru_cache

import numpy as np
import shapely

from ..contract.errors import DcamError
from ..contract.jobs import Datums
from .gdal_setup import gdal, osr, spatial_reference

WGS84 = "EPSG:4326"
FAR = 1e30  # stands for a coordinate that has no image

_CYLINDRICAL = ("merc", "webmerc", "eqc", "cea")
_ONE_AT_A_TIME = threading.Lock()
_DEFAULTS = Datums()


def reproject(
    points: np.ndarray, source: str, target: str, datums: Datums = _DEFAULTS
) -> np.ndarray:
    """An empty CRS is taken to be the other one. Points that have no image become infinite."""
    for step in _route(source, target, datums) if len(points) else ():
        with _ONE_AT_A_TIME, osr.ExceptionMgr(useExceptions=False), gdal.quiet_errors():
            points = np.array(step.TransformPoints(points.tolist()))[:, :2]
    return points


def moved(shapes: np.ndarray, source: str, target: str, datums: Datums = _DEFAULTS) -> np.ndarray:
    """A shape across the antimeridian stays in one piece, and so may reach past 180°."""
    if not differ(source, target):
        return shapes
    before = shapely.get_coordinates(shapes)
    after = finite(reproject(before, source, target, datums))
    shapes = shapely.set_coordinates(shapes.copy(), after)
    if not (turn := period(target)):
        return shapes
    if own_turn := period(source):
        return _joined(shapes, turn, before[:, 0] * turn / own_turn)
    return untorn(shapes, turn, widest=turn / 2)


def untorn(shapes: np.ndarray, turn: float, widest: float) -> np.ndarray:
    """Parts that span the world only because they cross its edge, and are small once joined."""
    joined = _joined(shapes, turn, np.zeros(shapely.get_num_coordinates(shapes).sum()))
    parts = shapely.get_parts(joined)
    size = np.diff(shapely.bounds(parts).reshape(-1, 2, 2), axis=1)[:, 0]
    is_small = (size < widest).all(axis=1) & (size[:, 0] > 1e-9 * turn)
    chosen = np.repeat(is_small, shapely.get_num_coordinates(parts))[:, None]
    points = np.where(chosen, shapely.get_coordinates(joined), shapely.get_coordinates(shapes))
    return shapely.set_coordinates(shapes.copy(), points)


def finite(points: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(points), points, FAR)


def differ(source: str, target: str) -> bool:
    return bool(_route(source, target, _DEFAULTS))


@lru_cache(maxsize=64)
def is_on_earth(crs: str) -> bool:
    reference = spatial_reference(crs)
    if reference is None or not (reference.IsGeographic() or reference.IsProjected()):
        return False
    return bool(abs(reference.GetSemiMajor() / 6_378_000 - 1) < 0.01)


@lru_cache(maxsize=64)
def period(crs: str) -> float:
    """How far x runs once round the globe, in a CRS whose maps can run past its edge; else 0."""
    reference = spatial_reference(crs)
    if reference is not None and reference.IsGeographic():
        return round(2 * math.pi / float(reference.GetAngularUnits()), 6)
    try:
        definition = reference.ExportToProj4() if reference and reference.IsProjected() else ""
    except RuntimeError:
        return 0.0
    if reference is None or not any(f"+proj={name} " in definition for name in _CYLINDRICAL):
        return 0.0
    geographic = reference.CloneGeogCS().ExportToWkt()
    longitude = reproject(np.zeros((1, 2)), crs, geographic)[0, 0]
    points = np.array([[longitude, 0], [longitude + period(geographic) / 360, 0]])
    return float(360 * np.ptp(reproject(points, geographic, crs)[:, 0]))


def _joined(shapes: np.ndarray, turn: float, guide: np.ndarray) -> np.ndarray:
    """Each x, moved by whole turns to lie from its part's first one as `guide` does."""
    points = shapely.get_coordinates(shapes)
    counts = shapely.get_num_coordinates(shapely.get_parts(shapes))
    first, x = np.repeat(counts.cumsum() - counts, counts), points[:, 0]
    turns = np.round((x[first] + guide - guide[first] - x) / turn)
    x += turn * np.where(np.abs(turns) < 3, turns, 0)
    return shapely.set_coordinates(shapes.copy(), points)


@lru_cache(maxsize=64)
def _route(source: str, target: str, datums: Datums) -> tuple[osr.CoordinateTransformation, ...]:
    """The chosen transformation; or, as QGIS draws both layers, those to its project's CRS."""
    start, end = spatial_reference(source), spatial_reference(target)
    if start is None or end is None or start.IsLocal() or end.IsLocal() or start.IsSame(end):
        return ()
    if chosen := _chosen(source, target, datums):
        return (chosen,)
    via = datums.project_crs
    if via and (_chosen(source, via, datums) or _chosen(via, target, datums)):
        direct = Datums(datums.chosen)
        return _route(source, via, direct) + _route(via, target, direct)
    try:
        return (osr.CoordinateTransformation(start, end),)
    except RuntimeError as error:
        raise DcamError(
            "There is no way from the CRS {source} to {target}.",
            source=start.GetName(),
            target=end.GetName(),
        ) from error


def _chosen(source: str, target: str, datums: Datums) -> osr.CoordinateTransformation | None:
    for is_reversed, ends in enumerate([(source, target), (target, source)]):
        for each in datums.chosen:
            if all(map(_is_same, ends, (each.source, each.target))):
                options = osr.CoordinateTransformationOptions()
                options.SetOperation(each.operation, bool(is_reversed))
                try:
                    return osr.CoordinateTransformation(None, None, options)
                except RuntimeError as error:
                    raise DcamError(
                        "The project's datum transformation cannot be used. Install its grid in "
                        "QGIS, or choose another: {operation}",
                        operation=each.operation,
                    ) from error
    return None


def _is_same(first: str, second: str) -> bool:
    one, other = spatial_reference(first), spatial_reference(second)
    return one is not None and other is not None and bool(one.IsSame(other))
