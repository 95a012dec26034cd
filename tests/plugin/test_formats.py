"""Formats that the engine's GDAL may lack, and those that QGIS 4 asks for."""

from types import SimpleNamespace

import processing
import pytest
from osgeo import gdal
from qgis.core import QgsApplication, QgsProcessingException

from dcam.dcam_qgis.layers.destinations import require_our_format
from dcam.engine.errors import DcamError
from tests.helpers import read, segment


@pytest.fixture
def mosaic(tmp_path, image):
    parts, lossless = (
        [str(tmp_path / f"{n}.jp2") for n in range(2)],
        ["QUALITY=100", "REVERSIBLE=YES"],
    )
    for number, part in enumerate(parts):
        window = 256 * number, 0, 256, 512
        gdal.Translate(part, image, srcWin=window, creationOptions=lossless).Close()
    gdal.BuildVRT(str(tmp_path / "mosaic.vrt"), parts).Close()
    return str(tmp_path / "mosaic.vrt")


def mapped(image, model):
    job = {"INPUT": image, "MODEL": model, "OUTPUT": "TEMPORARY_OUTPUT"}
    return read(processing.run("dcam:segment", job)["OUTPUT"])


@pytest.mark.parametrize("lacking", ["", "JP2OpenJPEG"])
def test_a_jpeg_2000_mosaic_is_mapped_whoever_reads_it(
    tmp_path, monkeypatch, image, model, mosaic, lacking
):
    monkeypatch.setenv("GDAL_SKIP", lacking)  # QGIS has already loaded its drivers
    assert (mapped(mosaic, model) == segment(tmp_path, image, model)).all()


def test_a_part_that_nobody_can_read_is_an_error(tmp_path, model, mosaic):
    (tmp_path / "1.jp2").write_text("nonsense")
    with pytest.raises(QgsProcessingException, match="Cannot read"):
        mapped(mosaic, model)


def test_qgis_4_is_offered_geotiff_and_no_other_choice_is_ignored():
    provider = QgsApplication.processingRegistry().providerById("dcam")
    assert provider.supportedOutputRasterLayerFormatAndExtensions()[0] == ("GTiff", "tif")
    require_our_format(SimpleNamespace(format=lambda: "GTiff"))
    with pytest.raises(DcamError, match="not as COG"):
        require_our_format(SimpleNamespace(format=lambda: "COG"))
