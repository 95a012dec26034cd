"""Large test images made of real pixels: Dubai's, packed side by side."""

import itertools
from pathlib import Path

import numpy as np
from osgeo import gdal

from scripts import ROOT
from scripts.synthetic import TRANSFORM, write_raster

from . import dubai

FOLDER = ROOT / "build" / "bench"
LAYOUTS = {
    "tiled": ["TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=2"],
    "striped": ["COMPRESS=LZW"],
    "jpeg": ["TILED=YES", "COMPRESS=JPEG", "PHOTOMETRIC=YCBCR"],
}


def packed(side: int, read=dubai.pixels) -> np.ndarray:
    """Shelves of whole images of one height, each shelf cut off at the right."""
    by_tile = itertools.groupby(dubai.images("train"), lambda path: path.stem.split("_")[0])
    shelves = itertools.cycle([list(paths) for _, paths in by_tile][::-1])
    rows = []
    while sum(row.shape[-2] for row in rows) < side:
        images = [read(path) for path in next(shelves)]
        height = min(image.shape[-2] for image in images)
        shelf = np.concatenate([image[..., :height, :] for image in images], axis=-1)
        rows.append(np.concatenate([shelf] * -(-side // shelf.shape[-1]), axis=-1)[..., :side])
    return np.concatenate(rows, axis=-2)[..., :side, :]


def scene(side: int, layout: str = "tiled") -> Path:
    path = FOLDER / f"{side}-{layout}.tif"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        write_raster(path, packed(side), options=LAYOUTS[layout])
    return path


def mosaic(source: Path, across: int, down: int) -> Path:
    """A VRT that repeats a raster."""
    folder, parts = FOLDER / f"{source.stem}-{across}x{down}", []
    folder.mkdir(exist_ok=True)
    with gdal.Open(str(source)) as dataset:
        for column, row in itertools.product(range(across), range(down)):
            x, width, _, y, _, height = TRANSFORM
            parts.append(str(folder / f"{column}-{row}.vrt"))
            with gdal.Translate(parts[-1], dataset) as part:
                x, y = (
                    x + column * dataset.RasterXSize * width,
                    y + row * dataset.RasterYSize * height,
                )
                part.SetGeoTransform((x, width, 0, y, 0, height))
    gdal.BuildVRT(str(folder / "mosaic.vrt"), parts).Close()
    return folder / "mosaic.vrt"
