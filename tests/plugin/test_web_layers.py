"""Web layers, from servers on loopback."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import processing
import pytest
from osgeo import gdal
from PIL import Image
from qgis.core import (
    QgsProcessingException,
    QgsRasterLayer,
)

from dcam.engine.model.file import read_card
from scripts.synthetic import write_raster
from tests.helpers import features, read
from tests.plugin.running import in_background, segmented

HALF_WORLD = 20037508.342789244
TILE = 2 * HALF_WORLD / 2**18
WEB_TRANSFORM = (0, TILE / 256, 0, 2 * TILE, 0, -TILE / 256)
WEB_EXTENT = f"0,{2 * TILE},0,{2 * TILE} [EPSG:3857]"
WMS = """<WMS_Capabilities version="1.3.0" xmlns:xlink="http://www.w3.org/1999/xlink"><Capability><Request>
<GetMap><Format>image/png</Format><DCPType><HTTP><Get><OnlineResource xlink:href="{url}/map?"/></Get></HTTP></DCPType>
</GetMap></Request><Layer><Name>town</Name><CRS>EPSG:3857</CRS>
<BoundingBox CRS="EPSG:3857" minx="0" miny="0" maxx="{side}" maxy="{side}"/></Layer></Capability></WMS_Capabilities>"""
WMTS = """<Capabilities xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1" version="1.0.0">
<Contents><Layer><ows:Identifier>town</ows:Identifier><Style isDefault="true"><ows:Identifier>plain</ows:Identifier></Style>
<Format>image/png</Format><TileMatrixSetLink><TileMatrixSet>set</TileMatrixSet></TileMatrixSetLink>
<ResourceURL format="image/png" resourceType="tile" template="{url}/local/{{TileCol}}/{{TileRow}}"/></Layer>
<TileMatrixSet><ows:Identifier>set</ows:Identifier><ows:SupportedCRS>EPSG:3857</ows:SupportedCRS><TileMatrix>
<ows:Identifier>0</ows:Identifier><ScaleDenominator>{scale}</ScaleDenominator><TopLeftCorner>0 {side}</TopLeftCorner>
<TileWidth>256</TileWidth><TileHeight>256</TileHeight><MatrixWidth>2</MatrixWidth><MatrixHeight>2</MatrixHeight>
</TileMatrix></TileMatrixSet></Contents></Capabilities>"""


# What the server says for one tile, or for a WMS layer of that name. None is half of the picture.
ANSWERS = {
    "exception": (
        200,
        "text/xml",
        b"<ServiceExceptionReport><ServiceException>Quota used up</ServiceException></ServiceExceptionReport>",
    ),
    "html": (200, "text/html", b"<html>Please log in</html>"),
    "nothing": (200, "image/png", b""),
    "half": (200, "image/png", None),
    "halfjpeg": (200, "image/jpeg", None),
    "busy": (503, "text/plain", b"busy"),
    "badkey": (400, "text/xml", b'<Exception exceptionCode="InvalidParameterValue"/>'),
    "missing": (404, "text/plain", b"no"),
    "outside": (400, "text/plain", b"bad tile"),
    "outofrange": (400, "text/xml", b'<Exception exceptionCode="TileOutOfRange"/>'),
    "nocontent": (204, "image/png", b""),
}


@pytest.fixture(scope="module")
def server(town):
    picture = Image.fromarray(town.image.transpose(1, 2, 0))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            kind, *place = urlsplit(self.path).path.strip("/").split("/")
            query = {key.upper(): value for key, value in parse_qsl(urlsplit(self.path).query)}
            if kind == "broken":
                return self.send_error(500)
            body = io.BytesIO()
            answer = ANSWERS.get(kind) if self.path.endswith(f"/{2**17}/{2**17 - 1}") else None
            answer = ANSWERS[query["LAYERS"]] if query.get("LAYERS") in ANSWERS else answer
            if kind in ("wms", "wmts"):
                text = WMS if kind == "wms" else WMTS
                text = text.replace("<Name>town", "<Name>" + query.get("NAME", "town"))
                body.write(text.format(url=url, side=2 * TILE, scale=TILE / 256 / 0.00028).encode())
            elif kind == "map":
                left, bottom, right, top = (float(n) * 256 / TILE for n in query["BBOX"].split(","))
                size = int(query["WIDTH"]), int(query["HEIGHT"])
                picture.transform(size, Image.EXTENT, (left, 512 - top, right, 512 - bottom)).save(
                    body, "PNG"
                )
            else:
                x, y = (
                    np.subtract(
                        [int(n) for n in place[-2:]], 0 if kind == "local" else (2**17, 2**17 - 2)
                    )
                    * 256
                )
                picture.crop((x, y, x + 256, y + 256)).save(
                    body, "JPEG" if "jpeg" in kind else "PNG"
                )
            usual = 200, "text/xml" if kind in ("wms", "wmts") else "image/png", body.getvalue()
            status, content_type, content = answer or usual
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.end_headers()
            self.wfile.write(usual[2][: len(usual[2]) // 2] if content is None else content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield url
        httpd.shutdown()


def web_layer(kind, url, name="town"):
    uri = {
        "wms": f"crs=EPSG:3857&format=image/png&layers={name}&styles&url={url}/wms?name%3D{name}",
        "wmts": f"crs=EPSG:3857&format=image/png&layers=town&styles=plain&tileMatrixSet=set&url={url}/wmts/WMTSCapabilities.xml",
    }.get(kind, f"type=xyz&zmin=18&zmax=18&url={url}/{kind}/{{z}}/{{x}}/{{y}}")
    layer = QgsRasterLayer(uri, kind, "wms")
    assert layer.isValid(), layer.error().message()
    return layer


@pytest.mark.parametrize("kind", ["xyz", "wms", "wmts"])
def test_web_layers_are_segmented(tmp_path, server, town, model, kind):
    output = segmented(
        web_layer(kind, server),
        model,
        EXTENT=WEB_EXTENT,
        RESOLUTION=0.595,
        WATER=str(tmp_path / "w.gpkg"),
    )
    aligned = gdal.Warp(
        "", output, format="MEM", outputBounds=(0, 0, 2 * TILE, 2 * TILE), width=512, height=512
    )
    assert (aligned.ReadAsArray() == town.truth).mean() > 0.94
    assert sum(features(tmp_path / "w.gpkg")[1]["area_m2"]) == pytest.approx(
        (town.truth == 3).sum() * 0.595**2, rel=0.1
    )


def test_a_web_layer_trains(tmp_path, server, town):
    truth = write_raster(tmp_path / "truth.tif", town.truth, WEB_TRANSFORM, "EPSG:3857")
    result = processing.run(
        "dcam:train",
        {
            "INPUT": web_layer("xyz", server),
            "LABEL_RASTER": truth,
            "EXTENT": WEB_EXTENT,
            "RESOLUTION": 0.6,
            "STEPS": 25,
            "OUTPUT": "TEMPORARY_OUTPUT",
        },
    )
    assert result["MIOU"] > 0.5 and read_card(result["OUTPUT"]).band_count == 3


@pytest.mark.parametrize(
    ("kind", "parameters", "cause"),
    [
        ("xyz", {}, "Give EXTENT and RESOLUTION"),
        ("xyz", {"EXTENT": WEB_EXTENT, "RESOLUTION": 0.001}, "the limit is"),
        ("broken", {"EXTENT": WEB_EXTENT, "RESOLUTION": 0.6}, "Cannot read broken"),
    ],
)
def test_web_layers_that_cannot_be_fetched_say_why(server, model, kind, parameters, cause):
    with pytest.raises(QgsProcessingException, match=cause):
        segmented(web_layer(kind, server), model, **parameters)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *((kind, "") for kind in ("exception", "html", "nothing", "half", "halfjpeg", "badkey")),
        *(("wms", name) for name in ("exception", "html", "nothing", "half", "outside")),
    ],
)
def test_an_answer_that_is_no_picture_is_an_error(server, model, kind, name):
    layer = web_layer(kind, server, name)
    with pytest.raises(QgsProcessingException, match=f"Cannot read {kind}"):
        segmented(layer, model, EXTENT=WEB_EXTENT, RESOLUTION=0.6)


@pytest.mark.parametrize("kind", ["html", "busy"])
def test_a_failed_tile_is_an_error_in_a_background_task_too(server, model, kind):
    parameters = {"EXTENT": WEB_EXTENT, "RESOLUTION": 0.6, "OUTPUT": "TEMPORARY_OUTPUT"}
    run = in_background(
        "dcam:segment", {"INPUT": web_layer(kind, server), "MODEL": model, **parameters}
    )
    assert not run.succeeded and f"Cannot read {kind}" in run.feedback.textLog()


@pytest.mark.parametrize("kind", ["missing", "outside", "outofrange", "nocontent"])
def test_a_tile_that_the_server_lacks_is_no_data(server, model, kind):
    gaps = read(segmented(web_layer(kind, server), model, EXTENT=WEB_EXTENT, RESOLUTION=0.6)) == 255
    assert gaps[270:, :240].all() and not gaps[5:240, 5:-5].any()
