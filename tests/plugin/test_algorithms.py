"""The algorithms as the toolbox and the modeler run them."""

import shutil

import processing
import pytest
from processing.gui.Postprocessing import handleAlgorithmResults
from qgis.core import (
    QgsApplication,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)

from scripts import maps
from scripts.synthetic import some_labels, write_labels
from tests.helpers import features, files_in, read, write_map
from tests.plugin.running import in_background

LAYERS = ("BUILDINGS", "ROADS", "WATER", "VEGETATION")
TEMPORARY = "TEMPORARY_OUTPUT"


def test_every_algorithm_and_parameter_has_help():
    algorithms = QgsApplication.processingRegistry().providerById("dcam").algorithms()
    assert len(algorithms) == 14
    for algorithm in algorithms:
        assert algorithm.shortHelpString() and not algorithm.icon().isNull()
        assert all(parameter.help() for parameter in algorithm.parameterDefinitions())


@pytest.mark.parametrize("share", [False, True], ids=["four files", "one GeoPackage"])
def test_a_background_task_loads_one_ordered_group_of_styled_layers(tmp_path, image, model, share):
    project = QgsProject.instance()
    outputs = {
        name: QgsProcessingOutputLayerDefinition(
            str(tmp_path / "all.gpkg") if share and name in LAYERS else TEMPORARY, project
        )
        for name in (*LAYERS, "OUTPUT")
    }
    run = in_background("dcam:segment", {"INPUT": image, "MODEL": model, **outputs})
    assert run.succeeded, run.feedback.textLog()
    assert handleAlgorithmResults(run.algorithm, run.context, run.feedback)
    *vectors, raster = (
        node.layer() for node in project.layerTreeRoot().findGroup("DCAM: town").children()
    )
    assert [layer.name() for layer in vectors] == ["Buildings", "Roads", "Water", "Vegetation"]
    assert [v.renderer().symbol().color().name() for v in vectors] == [
        "#f2c91f",
        "#8b5a2b",
        "#2f7fd6",
        "#3fa34d",
    ]
    assert all(
        layer.featureCount() and raster.extent().buffered(1e-6).contains(layer.extent())
        for layer in vectors
    )
    assert [each.label for each in raster.renderer().classes()] == [
        "other",
        "vegetation",
        "building",
        "water",
        "road",
    ]


@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
def test_awkward_class_names_stay_text_in_styles(tmp_path, town, suffix):
    from dcam.engine.contract.classes import LandClass

    names = ["<b>x</b>", "=1+1", "a'b\"c", "水体", "Forêt & co"]
    classes = write_map(
        tmp_path / "map.tif",
        town.truth,
        [LandClass(n + 5, name, "#112233") for n, name in enumerate(names)],
    )
    output = processing.run(
        "dcam:vectorize", {"INPUT": classes.path, "OUTPUT": str(tmp_path / f"it's.{suffix}")}
    )["OUTPUT"]
    layer = maps.load(output)
    assert [category.value() for category in layer.renderer().categories()] == names
    assert layer.uniqueValues(layer.fields().indexOf("class")) == set(names)


def test_the_loop_from_review_to_accuracy_statement(tmp_path, town, image, model):
    made = processing.runAndLoadResults(
        "dcam:segment",
        {"INPUT": image, "MODEL": model, "OUTPUT": TEMPORARY, "CONFIDENCE": TEMPORARY},
    )
    assert len(QgsProject.instance().mapLayers()) == 2
    places = processing.run(
        "dcam:review",
        {
            "INPUT": made["OUTPUT"],
            "CONFIDENCE": made["CONFIDENCE"],
            "COUNT": 3,
            "OUTPUT": TEMPORARY,
        },
    )
    assert features(places["OUTPUT"])[1]["rank"] == [1, 2, 3]
    sample = maps.load(
        processing.run(
            "dcam:samplepoints", {"INPUT": made["OUTPUT"], "COUNT": 50, "OUTPUT": TEMPORARY}
        )["OUTPUT"]
    )
    column = sample.fields().indexOf("reference")
    choices = [next(iter(entry)) for entry in sample.editorWidgetSetup(column).config()["map"]]
    sample.startEditing()
    for feature in sample.getFeatures():
        point = feature.geometry().asPoint()
        sample.changeAttributeValue(
            feature.id(),
            column,
            choices[town.truth[int((5e6 - point.y()) * 2), int((point.x() - 5e5) * 2)]],
        )
    result = processing.run(
        "dcam:assess",
        {"INPUT": made["OUTPUT"], "LABELS": sample, "REPORT": str(tmp_path / "r.html")},
    )
    sample.rollBack()
    assert (
        result["PA"] > 0.85
        and "stratified random sample of 50 points" in (tmp_path / "r.html").read_text()
    )


def test_a_label_layer_is_ready_to_draw_in_and_never_replaced(tmp_path, image):
    parameters = {"INPUT": image, "OUTPUT": str(tmp_path / "labels.gpkg")}
    layer = QgsVectorLayer(processing.run("dcam:createlabels", parameters)["OUTPUT"])
    assert layer.crs().authid() == "EPSG:32633" and len(layer.renderer().categories()) == 5
    assert layer.editorWidgetSetup(layer.fields().indexOf("class")).type() == "ValueMap"
    with pytest.raises(QgsProcessingException, match="may hold labels"):
        processing.run("dcam:createlabels", parameters)


def test_own_classes_go_from_the_label_layer_to_a_layer_each(tmp_path, town, image):
    parameters = {"INPUT": image, "OUTPUT": str(tmp_path / "labels.gpkg")}
    made = processing.run(
        "dcam:createlabels", parameters | {"CLASSES": "forest, bare soil; Roads,"}
    )
    project, labels = QgsProject.instance(), QgsVectorLayer(made["OUTPUT"])
    styled = {c.value(): c.symbol().color().name() for c in labels.renderer().categories()}
    assert list(styled) == ["road", "bare soil", "forest"]
    assert labels.editFormConfig().reuseLastValue(1)
    names = {"other": "bare soil", "vegetation": "forest", "road": "road"}
    rows = [(shape, names[name]) for shape, name in some_labels(town, 30) if name in names]
    drawn, model = write_labels(tmp_path / "drawn.gpkg", rows), str(tmp_path / "m.dcam")
    outputs = {
        name: QgsProcessingOutputLayerDefinition(TEMPORARY, project)
        for name in (*LAYERS, "CLASS_LAYERS", "OUTPUT")
    }
    parameters = {
        "INPUT": image,
        "LABELS": drawn,
        "CORRECTIONS": drawn,
        "STEPS": 15,
        "MODEL": model,
    }
    run = in_background("dcam:classify", parameters | outputs)
    assert run.succeeded, run.feedback.textLog()
    assert handleAlgorithmResults(run.algorithm, run.context, run.feedback)
    loaded = [node.layer() for node in project.layerTreeRoot().findGroup("DCAM: town").children()]
    assert [layer.name() for layer in loaded] == ["Roads", "bare soil", "forest", "Map"]
    assert [layer.renderer().symbol().color().name() for layer in loaded[:3]] == list(
        styled.values()
    )
    segment = QgsApplication.processingRegistry().createAlgorithmById("dcam:segment")
    offered = segment.parameterDefinition("MODEL")
    assert offered.defaultValueForGui() == model and not offered.defaultValue()


def test_bad_destinations_are_refused_before_any_work(tmp_path, image, labels, model):
    (tmp_path / "file").touch()
    before = read(image)
    for algorithm, parameters, cause in [
        ("dcam:segment", {"MODEL": model, "OUTPUT": image}, "also an input"),
        ("dcam:checklabels", {"LABELS": labels, "PROBLEMS": labels}, "also an input"),
        (
            "dcam:segment",
            {"MODEL": model, "OUTPUT": str(tmp_path / "file" / "c.tif")},
            "Cannot write",
        ),
        ("dcam:train", {"OUTPUT": str(tmp_path / "m.dcam")}, "There are no labels"),
        (
            "dcam:train",
            {"LABELS": labels, "CLASS_FIELD": "kind", "OUTPUT": str(tmp_path / "m.dcam")},
            "fields are: fid, class",
        ),
    ]:
        with pytest.raises(QgsProcessingException, match=cause):
            processing.run(algorithm, {"INPUT": image, **parameters})
    assert (
        files_in(tmp_path) == ["file"]
        and (read(image) == before).all()
        and len(features(labels)[0])
    )


@pytest.mark.parametrize(
    "form", ["{}", "{}|layername=land_cover", "ogr:dbname='{}' table=\"land_cover\" (geom)"]
)
def test_a_layer_joins_a_geopackage_that_the_project_has_open(tmp_path, town, labels, form):
    path = shutil.copy(labels, tmp_path / "project.gpkg")
    own = QgsProject.instance().addMapLayer(QgsVectorLayer(f"{path}|layername=labels"))
    count, classes = own.featureCount(), write_map(tmp_path / "map.tif", town.truth)
    for _ in range(2):
        result = processing.runAndLoadResults(
            "dcam:vectorize", {"INPUT": classes.path, "OUTPUT": form.format(path)}
        )
    assert result["OUTPUT"] == f"{path}|layername=land_cover"
    loaded = [layer for layer in QgsProject.instance().mapLayers().values() if layer is not own]
    assert {len(layer.renderer().categories()) for layer in loaded} == {5}
    assert len(list(own.getFeatures())) == count and len(list(loaded[0].getFeatures())) > 20


def test_answers_that_are_not_yet_saved_are_not_wiped(tmp_path, town):
    parameters = {
        "INPUT": write_map(tmp_path / "map.tif", town.truth).path,
        "OUTPUT": str(tmp_path / "s.gpkg"),
    }
    sample = QgsProject.instance().addMapLayer(
        QgsVectorLayer(processing.run("dcam:samplepoints", parameters)["OUTPUT"])
    )
    sample.startEditing()
    sample.changeAttributeValue(1, sample.fields().indexOf("reference"), "road")
    with pytest.raises(QgsProcessingException, match="unsaved edits"):
        processing.run("dcam:samplepoints", parameters)
    assert sample.commitChanges()
    with pytest.raises(QgsProcessingException, match="answered sample points"):
        processing.run("dcam:samplepoints", parameters)
