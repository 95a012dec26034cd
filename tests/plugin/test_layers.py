"""A layer is not its file."""

import re

import numpy as np
import processing
import pytest
from osgeo import gdal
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

from scripts.synthetic import write_labels, write_raster
from tests.helpers import box, in_encoding, read, segment, write_map
from tests.plugin.running import segmented


def areas(tmp_path, image, **parameters):
    """The rounded square metres of each class, as dcam:checklabels reports them."""
    processing.run(
        "dcam:checklabels", {"INPUT": image, "REPORT": str(tmp_path / "r.html"), **parameters}
    )
    report = (tmp_path / "r.html").read_text()
    return {name: int(area) for name, area in re.findall(r"</span>(\w+)<td>\d+<td>(\d+)<", report)}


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
