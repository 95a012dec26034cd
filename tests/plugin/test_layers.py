"""A layer is not its file."""

import io
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import processing
import pytest
from osgeo import gdal
from PIL import Image
from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFillSymbol,
    QgsGeometry,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsRasterRange,
    QgsRendererCategory,
    QgsVectorLayer,
)

from dcam.engine.model.file import read_card
from scripts.synthetic import write_labels, write_raster
from tests.helpers import box, features, read, segment


def areas(tmp_path, image, **parameters):
    """The rounded square metres of each class, as dcam:checklabels reports them."""
    processing.run(
        "dcam:checklabels", {"INPUT": image, "REPORT": str(tmp_path / "r.html"), **parameters}
    )
    report = (tmp_path / "r.html").read_text()
    return {name: int(area) for name, area in re.findall(r"</span>(\w+)<td>\d+<td>(\d+)<", report)}


def segmented(layer, model, **parameters):
    return processing.run(
        "dcam:segment", {"INPUT": layer, "MODEL": model, "OUTPUT": "TEMPORARY_OUTPUT", **parameters}
    )["OUTPUT"]


@pytest.fixture
def squares(tmp_path):
    rows = [
        (box(n * 30, 0, n * 30 + 20, 20), name) for n, name in enumerate(["other", "Hydro", "road"])
    ]
    layer = QgsVectorLayer(write_labels(tmp_path / "squares.gpkg", rows), "squares")
    QgsProject.instance().addMapLayer(layer)
    return layer


def test_filters_selections_and_unsaved_edits_are_honoured(tmp_path, image, squares):
    squares.setSubsetString("class != 'road'")
    assert areas(tmp_path, image, LABELS=squares) == {"other": 100, "Hydro": 100}
    squares.startEditing()
    feature = QgsFeature(squares.fields())
    feature.setGeometry(QgsGeometry.fromWkt(box(0, 50, 20, 90).wkt))
    feature["class"] = "building"
    squares.addFeature(feature)
    squares.selectByExpression("class != 'other'")
    selected = QgsProcessingFeatureSourceDefinition(squares.id(), selectedFeaturesOnly=True)
    assert areas(tmp_path, image, LABELS=selected, CLASS_MAP=["Hydro", "water"]) == {
        "building": 200,
        "water": 100,
    }
    squares.rollBack()


def test_a_categorized_style_names_and_colours_the_classes(tmp_path, image):
    rows = [(box(0, 0, 20, 20), "10"), (box(30, 0, 50, 20), "20")]
    layer = QgsVectorLayer(
        write_labels(tmp_path / "l.gpkg", rows, crs="EPSG:4326", fields=["kind"])
    )
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    categories = [
        QgsRendererCategory(v, QgsFillSymbol.createSimple({"color": "#123456"}), n)
        for v, n in (("10", "Water"), ("20", "Sand"))
    ]
    layer.setRenderer(QgsCategorizedSymbolRenderer("kind", categories))
    assert areas(tmp_path, image, LABELS=layer) == {"water": 100, "Sand": 100}
    assert '#123456"></span>Sand' in (tmp_path / "r.html").read_text()


def test_all_the_label_inputs_work_together(tmp_path, image, squares):
    def layer(name, shape):
        return write_labels(tmp_path / f"{name}.gpkg", [(shape, "3")], fields=["width"])

    assert areas(
        tmp_path,
        image,
        LABELS=squares,
        BUILDING_LABELS=layer("b", box(0, 100, 20, 140)),
        WATER_LABELS=layer("w", box(-99, 300, 999, 999).boundary),
        WIDTH_FIELD="width",
        COMPLETE_AREA=layer("c", box(0, 100, 40, 140)),
    ) == {"other": 300, "Hydro": 100, "road": 100, "building": 200, "water": 769}


def test_a_crs_and_nodata_set_on_the_layer_are_honoured(tmp_path, town, model):
    pixels = town.image.copy()
    pixels[:, :100] = 0
    layer = QgsRasterLayer(write_raster(tmp_path / "i.tif", pixels, crs=None))
    layer.setCrs(QgsCoordinateReferenceSystem("EPSG:32633"))
    for band in (1, 2, 3):
        layer.dataProvider().setUserNoDataValue(band, [QgsRasterRange(0, 0)])
    output = segmented(layer, model)
    assert QgsRasterLayer(output).crs().authid() == "EPSG:32633"
    assert (read(output)[:100] == 255).all() and (read(output)[100:] < 5).all()


def test_a_raster_that_only_qgis_can_open_is_copied_for_the_worker(tmp_path, town, image, model):
    output = segmented(QgsRasterLayer(write_raster("/vsimem/town.tif", town.image)), model)
    np.testing.assert_array_equal(read(output), segment(tmp_path, image, model))
    assert gdal.Open(output).GetGeoTransform() == gdal.Open(image).GetGeoTransform()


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
            if kind in ("wms", "wmts"):
                text = WMS if kind == "wms" else WMTS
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
                        [int(n) for n in place[-2:]], (2**17, 2**17 - 2) if kind == "xyz" else 0
                    )
                    * 256
                )
                picture.crop((x, y, x + 256, y + 256)).save(body, "PNG")
            self.send_response(200)
            self.send_header("Content-Type", "text/xml" if kind in ("wms", "wmts") else "image/png")
            self.end_headers()
            self.wfile.write(body.getvalue())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield url
        httpd.shutdown()


def web_layer(kind, url):
    uri = {
        "wms": f"crs=EPSG:3857&format=image/png&layers=town&styles&url={url}/wms",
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
