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
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsDatumTransform,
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
from tests.helpers import box, features, in_encoding, read, segment, write_map
from tests.plugin.running import in_background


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


def test_nodata_set_on_a_layer_with_an_offset_is_what_qgis_shows(tmp_path, town, model):
    stored = town.image + np.uint16(1000)
    stored[:, 200:300, 200:300] = 7
    with gdal.Open(path := write_raster(tmp_path / "i.tif", stored), gdal.GA_Update) as dataset:
        for band in (1, 2, 3):
            dataset.GetRasterBand(band).SetOffset(-1000)
    layer = QgsRasterLayer(path)
    for band in (1, 2, 3):
        layer.dataProvider().setUserNoDataValue(band, [QgsRasterRange(-993, -993)])
    classes = read(segmented(layer, model))
    assert layer.dataProvider().block(1, layer.extent(), 512, 512).isNoData(250, 250)
    np.testing.assert_array_equal(classes == 255, stored[0] == 7)
    assert (classes == town.truth)[classes != 255].mean() > 0.95


def test_band_files_and_a_mask_make_one_image(tmp_path, town, image, model):
    red, green, blue = (
        write_raster(tmp_path / f"{n}.tif", band) for n, band in enumerate(town.image)
    )
    clouds = write_raster(
        tmp_path / "clouds.tif", np.repeat(np.uint8([[0, 2, 4, 0]]), 128, 1).repeat(512, 0)
    )
    only_in_qgis = QgsRasterLayer(write_raster("/vsimem/green.tif", town.image[1]))
    classes = read(
        segmented(red, model, MORE_BANDS=[only_in_qgis, blue], MASK=clouds, MASK_VALUES="4")
    )
    np.testing.assert_array_equal(classes == 255, read(clouds) == 4)
    assert (classes == segment(tmp_path, image, model))[:, :200].mean() > 0.99
    with pytest.raises(QgsProcessingException, match=r"lost\.tif"):
        segmented(red, model, MORE_BANDS=[green, str(tmp_path / "lost.tif"), blue])


@pytest.mark.parametrize("is_referenced", [True, False])
def test_a_netcdf_of_several_variables_lists_them(tmp_path, town, model, is_referenced):
    source = write_raster(
        tmp_path / "i.tif", town.image, **({} if is_referenced else {"transform": None})
    )
    gdal.Translate(str(tmp_path / "cube.nc"), source).Close()
    with pytest.raises(QgsProcessingException, match=r"cube.nc.:Band1, .*Band3"):
        segmented(str(tmp_path / "cube.nc"), model)


def test_names_in_an_undeclared_encoding_are_refused_until_the_layer_has_one(tmp_path, image):
    layer = QgsVectorLayer(str(in_encoding(tmp_path, ["лес", "луг", "вода", "поле"], "cp1251")))
    with pytest.raises(QgsProcessingException, match="encoding"):
        areas(tmp_path, image, LABELS=layer)
    layer.setProviderEncoding("windows-1251")
    assert set(areas(tmp_path, image, LABELS=layer)) == {"лес", "луг", "вода", "поле"}


@pytest.mark.parametrize("project_crs", ["EPSG:23033", "EPSG:4326", "EPSG:3857"])
def test_labels_land_where_the_projects_transformation_draws_them(tmp_path, town, project_crs):
    project, local, drawn_in = (
        QgsProject.instance(),
        *map(QgsCoordinateReferenceSystem, ("EPSG:23033", project_crs)),
    )
    wgs84, choices = QgsCoordinateReferenceSystem("EPSG:4326"), QgsCoordinateTransformContext()
    ends = (wgs84, local) if drawn_in == local else (local, drawn_in)
    helmert = next(
        each.proj for each in QgsDatumTransform.operations(*ends) if "helmert" in each.proj
    )
    choices.addCoordinateOperation(*ends, re.sub(r"\+x=\S+", "+x=5", helmert))
    project.setCrs(drawn_in)
    project.setTransformContext(choices)

    def in_degrees(shape):
        geometry = QgsGeometry.fromWkt(shape.wkt)
        for step in ((local, drawn_in), (drawn_in, wgs84)):
            geometry.transform(QgsCoordinateTransform(*step, choices))
        return geometry.asWkt()

    labels = write_labels(
        tmp_path / "l.gpkg", [(in_degrees(shape), name) for shape, name in town.shapes], "EPSG:4326"
    )
    classes = write_map(tmp_path / "map.tif", town.truth, crs="EPSG:23033")
    assert processing.run("dcam:assess", {"INPUT": classes.path, "LABELS": labels})["PA"] > 0.999
    project.setTransformContext(QgsCoordinateTransformContext())
    assert processing.run("dcam:assess", {"INPUT": classes.path, "LABELS": labels})["PA"] < 0.8


def test_a_users_own_sample_id_leaves_the_class_field_alone(tmp_path, image):
    rows = [
        (box(0, 0, 20, 20), "other", "S1", "atlas"),
        (box(30, 0, 50, 20), "road", "S2", "atlas"),
    ]
    path = write_labels(tmp_path / "l.gpkg", rows, fields=["class", "sample_id", "reference"])
    assert areas(tmp_path, image, LABELS=path) == {"other": 100, "road": 100}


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
