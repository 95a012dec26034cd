"""Where a raster's pixels lie on the ground."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..contract.jobs import Datums
from ..contract.window import Window
from .gdal_setup import gdal, osr, spatial_reference
from .projection import reproject

# Where QGIS draws an image that has no georeference.
_UNREFERENCED = (0.0, 1.0, 0.0, 0.0, 0.0, -1.0)


@dataclass(frozen=True)
class Grid:
    """Points are arrays of shape (n, 2): x and y, or column and row."""

    width: int
    height: int
    crs: str = ""
    transform: tuple[float, ...] | None = None
    gcps: tuple[tuple[float, float, float, float, float], ...] = ()  # x, y, z, column, row
    rpc: tuple[tuple[str, str], ...] = ()
    datums: Datums = field(default=Datums(), compare=False)

    @classmethod
    def of(cls, dataset: gdal.Dataset, crs: str = "") -> Grid:
        size = dataset.RasterXSize, dataset.RasterYSize
        transform = dataset.GetGeoTransform(can_return_null=True)
        if transform and transform != (0, 1, 0, 0, 0, 1):
            return cls(*size, crs or dataset.GetProjection(), transform)
        if dataset.GetGCPCount() >= 3:
            gcps = tuple((p.GCPX, p.GCPY, p.GCPZ, p.GCPPixel, p.GCPLine) for p in dataset.GetGCPs())
            return cls(*size, crs or dataset.GetGCPProjection(), gcps=gcps)
        if rpc := dataset.GetMetadata("RPC"):
            return cls(*size, osr.SRS_WKT_WGS84_LAT_LONG, rpc=tuple(rpc.items()))
        return cls(*size)

    @property
    def window(self) -> Window:
        return Window(0, 0, self.width, self.height)

    @property
    def is_referenced(self) -> bool:
        return bool(self.transform or self.gcps or self.rpc)

    def resized(self, width: int, height: int) -> Grid:
        return self._mapped(width, height, 0, 0, self.width / width, self.height / height)

    def cropped(self, window: Window) -> Grid:
        return self._mapped(window.width, window.height, window.left, window.top, 1, 1)

    def stamp(self, dataset: gdal.Dataset) -> None:
        if self.transform:
            dataset.SetGeoTransform(self.transform)
            dataset.SetProjection(self.crs)
        elif self.gcps:
            dataset.SetGCPs([gdal.GCP(*point) for point in self.gcps], self.crs)
        elif self.rpc:
            dataset.SetMetadata(dict(self.rpc), "RPC")

    def to_world(self, points: np.ndarray, crs: str = "") -> np.ndarray:
        return reproject(self._convert(points, inverse=False), self.crs, crs, self.datums)

    def to_pixels(self, points: np.ndarray, crs: str = "") -> np.ndarray:
        return self._convert(reproject(points, crs, self.crs, self.datums), inverse=True)

    def lattice(self, count: int) -> np.ndarray:
        """Points spread evenly over the grid, those on its edges included."""
        steps = np.linspace(0, 1, count)
        return np.stack(np.meshgrid(steps * self.width, steps * self.height), -1).reshape(-1, 2)

    def pixel_metres(self, points: np.ndarray) -> np.ndarray:
        """True width, height and area of the pixel at each point; map units without a CRS."""
        left, right, above, below = (
            self._geocentric(points + step) for step in ((-0.5, 0), (0.5, 0), (0, -0.5), (0, 0.5))
        )
        across, down = right - left, below - above
        return np.linalg.norm([across, down, np.cross(across, down)], axis=2).T

    @cached_property
    def centre_pixel(self) -> np.ndarray:
        return self.pixel_metres(np.array([[self.width / 2, self.height / 2]]))[0]

    @property
    def resolution(self) -> float | None:
        """The side, in true metres, of a square as large as the central pixel."""
        area = float(self.centre_pixel[2])
        return math.sqrt(area) if self.crs and 0 < area < math.inf else None

    def _mapped(self, width: int, height: int, left: int, top: int, sx: float, sy: float) -> Grid:
        if (width, height, left, top) == (self.width, self.height, 0, 0):
            return self
        grid = replace(self, width=width, height=height)
        if self.gcps:
            gcps = tuple((x, y, z, (c - left) / sx, (r - top) / sy) for x, y, z, c, r in self.gcps)
            return replace(grid, gcps=gcps)
        if self.rpc:
            rpc = dict(self.rpc)
            for axis, start, scale in (("SAMP", left, sx), ("LINE", top, sy)):
                offset, span = (float(rpc[f"{axis}_{key}"].split()[0]) for key in ("OFF", "SCALE"))
                rpc[f"{axis}_OFF"] = str((offset + 0.5 - start) / scale - 0.5)
                rpc[f"{axis}_SCALE"] = str(span / scale)
            return replace(grid, rpc=tuple(rpc.items()))
        x, a, b, y, c, d = self.transform or _UNREFERENCED
        x, y = x + a * left + b * top, y + c * left + d * top
        return replace(grid, transform=(x, a * sx, b * sy, y, c * sx, d * sy))

    def _convert(self, points: np.ndarray, inverse: bool) -> np.ndarray:
        if (self.gcps or self.rpc) and len(points):
            converted, _ = self._transformer.TransformPoints(inverse, points.tolist())
            return np.array(converted)[:, :2]
        x, a, b, y, c, d = self.transform or _UNREFERENCED
        with np.errstate(invalid="ignore"):
            if inverse:
                return (points - (x, y)) @ np.linalg.inv([[a, c], [b, d]])
            # As complex numbers, since numpy is slow along rows of two.
            world = points[:, 0] * complex(a, c) + points[:, 1] * complex(b, d) + complex(x, y)
            return np.asarray(world, complex).view(float).reshape(-1, 2)

    @cached_property
    def _transformer(self) -> gdal.Transformer:
        dataset = gdal.GetDriverByName("VRT").Create("", self.width, self.height, 1)
        self.stamp(dataset)
        return gdal.Transformer(dataset, None, [])

    def _geocentric(self, points: np.ndarray) -> np.ndarray:
        world, crs = self.to_world(points), spatial_reference(self.crs)
        if crs is None or not (crs.IsGeographic() or crs.IsProjected()):
            unit = crs.GetLinearUnits() if crs else 1.0
            return np.column_stack([world * unit, np.zeros(len(world))])
        geographic = crs.CloneGeogCS()
        angles = reproject(world, self.crs, geographic.ExportToWkt()) * geographic.GetAngularUnits()
        (lon, lat), major, minor = angles.T, crs.GetSemiMajor(), crs.GetSemiMinor()
        with np.errstate(invalid="ignore"):
            normal = major**2 / np.hypot(major * np.cos(lat), minor * np.sin(lat))
            ring, height = normal * np.cos(lat), normal * (minor / major) ** 2 * np.sin(lat)
            return np.column_stack([ring * np.cos(lon), ring * np.sin(lon), height])
