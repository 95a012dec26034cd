"""Files with declared bands, and reading a stack of them whole."""

from osgeo import gdal

from dcam.engine.imagery.matching import open_scene
from dcam.engine.jobs import Raster
from scripts.synthetic import write_raster

PLAIN = ["PHOTOMETRIC=MINISBLACK"]


def declared(path, pixels, marks=(), names=(), scale=1, offset=0, **options):
    write_raster(path, pixels, **{"options": PLAIN} | options)
    with gdal.Open(str(path), gdal.GA_Update) as dataset:
        for number, mark in enumerate(marks, 1):
            dataset.GetRasterBand(number).SetColorInterpretation(
                gdal.GetColorInterpretationByName(mark)
            )
        for number, name in enumerate(names, 1):
            dataset.GetRasterBand(number).SetDescription(name)
        for number in range(1, dataset.RasterCount + 1):
            dataset.GetRasterBand(number).SetScale(scale)
            dataset.GetRasterBand(number).SetOffset(offset)
    return str(path)


def whole(raster, resolution=None, bands=()):
    scene = open_scene(raster if isinstance(raster, Raster) else Raster(str(raster)), bands)
    scene.resample_to(resolution, bool(resolution))
    return scene.read(scene.window)


def stack(first, *others, **options):
    return Raster(first, more_bands=tuple(map(Raster, others)), **options)
