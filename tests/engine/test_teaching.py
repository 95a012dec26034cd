"""Training from a few labels: the teacher's parts, and the maps that come of it."""

import numpy as np
import pytest
import shapely
import torch
from osgeo import gdal

from dcam.engine import api, jobs
from dcam.engine.contract.classes import UNLABELLED
from dcam.engine.contract.sizes import TEACHER
from dcam.engine.contract.window import Window
from dcam.engine.imagery.scene import Scene
from dcam.engine.labels.label_map import BLOCK, LabelMap, Spot
from dcam.engine.model.file import read_card
from dcam.engine.network import pretrained
from dcam.engine.teaching.allowance import Allowance
from dcam.engine.teaching.classifier import Classifier
from dcam.engine.teaching.examples import Examples
from dcam.engine.teaching.features import Feature, Reduction, sampled
from dcam.engine.teaching.tour import Tour
from dcam.engine.teaching.transformer import Transformer
from dcam.engine.training.material import Labelling, Material
from scripts.synthetic import NAMES, TRANSFORM, on_ground, write_labels, write_raster
from tests.helpers import Recorder, box, drawn, read, segment, train

LOOKUP = np.array([UNLABELLED] * 4 + [0, 1], np.uint8)


def examples_of(squares, seed=0):
    """Each square is a class, left, top and side."""
    tags, labels = np.zeros((1024, 1024), np.uint16), LabelMap()
    for index, left, top, side in squares:
        tags[top : top + side, left : left + side] = 4 + index
    for block in Window(0, 0, 1024, 1024).blocks(BLOCK, BLOCK):
        labels.put(Spot(0, block), tags[block.top : block.bottom, block.left : block.right])
    pixels = np.bincount(tags.ravel())[4:]
    return Examples.of(labels, LOOKUP, pixels, np.random.default_rng(seed))


def clicks(town, count):
    random, rows = np.random.default_rng(0), []
    for index, name in enumerate(NAMES):
        inside = shapely.buffer(town.shapes[index][0], -1.5)
        places = on_ground(shapely.points(random.uniform(0, len(town.truth), (4000, 2))))
        rows += [(place, name) for place in places[shapely.contains(inside, places)][:count]]
    return rows


@pytest.mark.parametrize("seed", range(3))
def test_a_shape_stays_in_one_fold_across_blocks_and_classes_are_balanced(seed):
    corners = [(220, 220), (480, 30), (700, 730), (30, 490)]
    found = examples_of([(0, *corner, 80) for corner in corners] + [(1, 900, 100, 40)], seed)
    assert 0.85 < (found.classes == 0).sum() / (found.classes == 1).sum() < 1.15
    folds = [
        set(found.folds[(abs(found.places[:, 1:] - corner - 40) <= 40).all(1)])
        for corner in corners
    ]
    assert [len(each) for each in folds] == [1] * 4 and len(set.union(*folds)) == 4
    assert len(set(found.folds[found.classes == 1])) == 3  # a lone shape is cut


@pytest.mark.parametrize("seed", range(3))
def test_a_tour_starts_with_every_class_and_draws_each_tile_once(seed):
    found = examples_of([(0, 100 * n, 100 * n, 20) for n in range(9)] + [(1, 900, 10, 5)])
    wholes = [Window(0, 0, 1024, 1024), Window(0, 0, 300, 10)]
    tour = Tour(wholes, found, 256, np.random.default_rng(seed))
    first = [number for tile in tour.labelled[: tour.shortest] for number in tour.examples_in[tile]]
    assert set(found.classes[first]) == {0, 1}
    everywhere = [Spot(0, block) for block in wholes[0].blocks(256, 256)]
    everywhere += [Spot(1, Window(left, 0, 256, 256)) for left in (0, 256)]
    assert sorted(tour.drawn, key=str) == sorted(everywhere, key=str)


def test_a_whole_tile_is_reduced_as_its_sampled_pixels_are():
    torch.manual_seed(0)
    features = [Feature(torch.randn(1, 3, side, side), 1.0) for side in (32, 16, 4)]
    centres = torch.cartesian_prod(*[torch.arange(16.0)] * 2).flip(1).add(0.5) / 16
    samples = sampled([each.values for each in features], centres)
    reduction = Reduction(samples, features)
    torch.testing.assert_close(reduction.of_tile(features, 16), reduction.of_samples(samples))


def test_the_classifier_finds_the_true_shares_and_is_as_sure_as_it_is_right():
    torch.manual_seed(0)

    def pixels(classes):
        return torch.randn(len(classes), 4) / 2 + classes[:, None] / 2, torch.full(
            (len(classes), 2), 0.5
        )

    labelled, truth = torch.arange(400) % 2, (torch.rand(5000) < 0.1).long()
    classifier = Classifier(*pixels(labelled), labelled, torch.arange(400) // 40)
    ground = pixels(truth)
    assert classifier.probabilities(*ground).argmax(1).float().mean() > 0.2
    classifier.weigh_classes(*ground)
    confidence, best = classifier.probabilities(*ground).max(1)
    assert best.float().mean() == pytest.approx(0.1, abs=0.05)
    assert confidence.mean() == pytest.approx((best == truth).float().mean(), abs=0.07)
    assert classifier.scores.pa == pytest.approx(0.84, abs=0.05)  # one standard deviation each way


def test_corrections_that_contradict_each_other_do_not_give_all_to_one_class():
    torch.manual_seed(0)
    centres, shapes = torch.randn(12, 8) / 2, torch.arange(360) // 30
    features, classes = centres[shapes] + torch.randn(360, 8) / 20, shapes % 2
    even = torch.full((360, 2), 0.5)
    classifier = Classifier(features, even, classes, shapes % 10)
    mostly_zero = torch.cat([features[classes == 0], features[classes == 0][:150], features[30:60]])
    classifier.weigh_classes(mostly_zero, even)
    halfway = 0.75 * features[classes == 1] + 0.25 * features[classes == 0]
    assert classifier.probabilities(halfway, even[:180]).argmax(1).float().mean() > 0.8


def test_labels_that_cannot_be_predicted_from_each_other_score_as_chance():
    torch.manual_seed(0)
    shapes = torch.arange(600) // 10
    features = torch.randn(60, 30)[shapes] / 5
    classifier = Classifier(features, torch.full((600, 2), 0.5), shapes % 2, shapes // 6)
    assert classifier.scores.pa < 0.65


def test_the_transformer_puts_each_feature_where_its_ground_is():
    transformer = Transformer(TEACHER, pretrained.teacher_weights("", Recorder()), "cpu")
    torch.manual_seed(0)
    image = torch.zeros(1, 3, 256, 256)
    image[..., 32:96, 160:224] = torch.randn(3, 64, 64)
    with torch.no_grad():
        maps = transformer.features(image, (1, 2))
    for each, side in zip(maps, (16, 32), strict=True):
        likeness = torch.cosine_similarity(
            each.float(), each[..., side // 4, side * 3 // 4, None, None]
        )
        is_alike = torch.nn.functional.avg_pool2d(likeness, side // 8)[0] > 0.6
        assert is_alike[1:3, 5:7].all() and is_alike.sum() < 10


@pytest.mark.parametrize(
    ("steps", "labelled", "tiles", "zooms"),
    [(50, 9, 50, ()), (300, 100, 300, (1,)), (1500, 100, 300, (1, 2)), (10**6, 10**4, 400, (1, 2))],
)
def test_the_teacher_looks_as_closely_as_the_run_can_afford(steps, labelled, tiles, zooms):
    allowance = Allowance.of(steps, np.inf, labelled, object)
    assert (allowance.tiles, allowance.zooms) == (tiles, zooms)


def test_offline_the_teachers_weights_are_found_beside_the_encoders_or_missed(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "empty"))
    encoder, feedback = str(tmp_path / "model.safetensors"), Recorder()
    assert pretrained.teacher_weights(encoder, feedback) == ""
    assert "without DINOv2" in feedback.text and "Downloading" not in feedback.text
    (beside := tmp_path / "dinov2.safetensors").touch()
    assert pretrained.teacher_weights(encoder, feedback) == str(beside)


@pytest.mark.parametrize(
    ("rows", "are_few"),
    [
        ([(box(0, 0, 1200, 1200), "other"), (box(2000, 0, 3200, 1200), "water")], True),
        ([(box(0, 100 * n, 1200, 100 * n + 100), NAMES[n % 2]) for n in range(12)], False),
        ([(box(0, 0, 5000, 900), "other"), (box(0, 2000, 5000, 2900), "water")], False),
    ],
    ids=["large shapes", "a complete map", "much of the image"],
)
def test_labels_are_few_by_what_they_tell_and_not_by_their_size(tmp_path, rows, are_few):
    image = write_raster(tmp_path / "i.tif", np.full((5000, 5000), 9, np.uint8))
    labelling = Labelling([jobs.Raster(image)], drawn(write_labels(tmp_path / "l.gpkg", rows)))
    material = Material(labelling, jobs.Training(), None, Recorder())
    assert material.has_few_labels == are_few != material.held_out_pixels.any()


def test_a_few_clicks_give_a_good_map_that_knows_how_good_it_is(tmp_path, town, image, monkeypatch):
    monkeypatch.setattr("dcam.engine.teaching.allowance._FEWEST_VIEWS", 50)
    labels, report = write_labels(tmp_path / "l.gpkg", clicks(town, 6)), tmp_path / "r.html"
    model, _ = train(tmp_path, image, labels, report=str(report), steps=100)
    paths = [str(tmp_path / name) for name in ("map.tif", "confidence.tif")]
    result = api.run(jobs.Segment(jobs.Raster(image), model, paths[0], confidence=paths[1]))
    right = (read(paths[0]) == town.truth).mean()
    assert right > 0.9 and result["EXPECTED_PA"] == pytest.approx(right, abs=0.07)
    assert read_card(model).parts.fixed_gates and result["UNFAMILIAR"] < 0.1
    page = report.read_text()
    assert (
        page.index("should be right")
        < page.index("not the accuracy of the map")
        < page.index("mIoU")
    )


def test_the_score_is_not_the_teachers_if_the_network_learnt_nothing(tmp_path, town, image):
    labels = write_labels(tmp_path / "l.gpkg", clicks(town, 6))
    assert train(tmp_path, image, labels, steps=1)[1]["MIOU"] < 0.4


def test_validation_labels_teach_nothing(tmp_path, town, image):
    """They call the water a road, and so nothing of them may be right."""
    rows = clicks(town, 6)
    wrong = town.shapes[3][0].buffer(-2) - shapely.union_all([row[0] for row in rows]).buffer(20)
    job = jobs.Train(
        (jobs.Raster(image),),
        drawn(write_labels(tmp_path / "l.gpkg", rows)),
        str(tmp_path / "m.dcam"),
        validation=drawn(write_labels(tmp_path / "v.gpkg", [(wrong, "road")])).layers[0],
        options=jobs.Training(steps=40),
    )
    assert api.run(job)["PA"] < 0.2


@pytest.mark.parametrize("metres", [30, 0.5])
def test_where_single_pixels_decide_the_map_keeps_them(tmp_path, metres):
    random = np.random.default_rng(0)
    truth = (random.random((160, 200)) < 0.3).astype(np.uint8)
    spectra = np.array([[0.10, 0.12, 0.10, 0.40, 0.2], [0.12, 0.12, 0.14, 0.25, 0.3]])
    pixels = spectra[truth].transpose(2, 0, 1) + random.normal(0, 0.015, (5, 160, 200))
    grid = (TRANSFORM[0], metres, 0, TRANSFORM[3], 0, -metres)
    image = write_raster(tmp_path / "i.tif", pixels.astype(np.float32), grid)
    some = np.where(random.random(truth.shape) < 0.004, truth + 11, 255).astype(np.uint8)
    labels = jobs.Labels(
        raster=jobs.Raster(write_raster(tmp_path / "l.tif", some, grid, nodata=255))
    )
    model, _ = train(tmp_path, image, labels, steps=30)
    assert (segment(tmp_path, image, model) == truth + 11).mean() > 0.97


def test_the_work_follows_the_steps_and_not_the_image(tmp_path, town, image, monkeypatch):
    huge, pixels, real = str(tmp_path / "huge.vrt"), [], Scene.read
    gdal.Translate(huge, image, format="VRT", srcWin=[0, 0, 60_000, 60_000]).Close()
    monkeypatch.setattr(
        Scene, "read", lambda *given: pixels.append(given[1].pixels) or real(*given)
    )
    rows = [(box(0, 0, 30, 30), "other"), (box(300, 300, 330, 330), "water")]
    train(tmp_path, huge, write_labels(tmp_path / "l.gpkg", rows), steps=4)
    assert sum(pixels) < 60_000**2 / 200
