from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
import torch

from dcam.engine import api, jobs
from dcam.engine.contract.paths import BEST_SO_FAR, resumable_files
from dcam.engine.errors import DcamError
from dcam.engine.feedback import Feedback
from dcam.engine.jobs import Labels, Raster, Training, Vector
from dcam.engine.model.file import read_card, read_weights
from dcam.engine.training import learner
from dcam.engine.training.material import Labelling, Material
from scripts.synthetic import TRANSFORM, make_town, write_labels, write_raster
from tests.helpers import Recorder, box, drawn, files_in, segment, train


def material(image, labels, validation=None, base=None, **options):
    return Material(
        Labelling([Raster(image)], labels, validation=validation),
        Training(**options),
        base,
        Feedback(),
    )


def addresses(tmp_path, height, width):
    """An image whose every pixel holds its own position."""
    return write_raster(
        tmp_path / "addresses.tif",
        np.arange(height * width, dtype=np.float32).reshape(height, width),
    )


def seen_in_training(made):
    crops = made.reader(made.training)
    batches = [crops.batch((0, step), 8, 96, 12) for step in range(60)]
    return set(np.concatenate([batch.pixels[:, 0][batch.valid] for batch in batches]).tolist())


def scored(made):
    return set(np.concatenate([b.pixels[:, 0][b.labels < 5] for b in made.holdout()]).tolist())


@pytest.mark.parametrize(("seed", "height", "width"), [(0, 512, 512), (1, 70, 300), (2, 400, 90)])
def test_the_holdout_shares_no_pixel_with_training(tmp_path, town, seed, height, width):
    truth = Labels(raster=Raster(write_raster(tmp_path / "truth.tif", town.truth[:height, :width])))
    made = material(addresses(tmp_path, height, width), truth, seed=seed)
    held = scored(made)
    assert 0.05 < len(held) / (height * width) < 0.35
    assert not held & seen_in_training(made)
    assert made.training_pixels.sum() + len(held) == height * width


@pytest.mark.parametrize(("shift", "size"), [(0, 1), (100, 1), (0, 2)])
def test_ground_that_several_images_show_is_held_out_of_all(tmp_path, town, shift, size):
    first = np.arange(512 * 512, dtype=np.float32).reshape(512, 512)
    second = first[:, shift:].repeat(size, 0).repeat(size, 1)
    grid = (TRANSFORM[0] + shift / 2, 0.5 / size, 0, TRANSFORM[3], 0, -0.5 / size)
    images = [
        write_raster(tmp_path / "2020.tif", first),
        *(write_raster(tmp_path / f"202{n}.tif", second, grid) for n in (1, 2)),
    ]
    labels = drawn(write_labels(tmp_path / "all.gpkg", town.shapes))
    made = Material(
        Labelling([*map(Raster, images)], labels), Training(resolution=0.5), None, Feedback()
    )
    held = scored(made)
    assert 0.05 < len(held) / 512**2 < 0.35 and not held & seen_in_training(made)


def test_a_new_class_in_the_holdout_is_scored_against_the_base_model(tmp_path, image, town, model):
    rows = [(shape, "Canal" if name == "water" else name) for shape, name in town.shapes]
    labels = drawn(write_labels(tmp_path / "all.gpkg", rows))
    assert material(image, labels, base=read_card(model)).held_out_pixels[5]
    assert 0.5 < train(tmp_path, image, labels, base_model=model, steps=2)[1]["MIOU_BEFORE"] < 0.8


def test_validation_labels_replace_the_holdout(tmp_path, town):
    everything = drawn(write_labels(tmp_path / "all.gpkg", town.shapes))
    check = Vector(
        write_labels(tmp_path / "check.gpkg", [(box(250, 250, 270, 260), "Water")]),
        class_field="class",
    )
    made = material(addresses(tmp_path, 512, 512), everything, check)
    assert made.held_out_pixels.tolist() == [0, 0, 0, 200, 0]
    assert not scored(made) & seen_in_training(made)


def test_a_base_model_is_not_scored_on_what_it_learnt(image, labels, model):
    first = material(image, drawn(labels))
    again = material(image, drawn(labels), base=read_card(model), seed=5)
    assert again.held_out.counts
    for block in again.held_out.counts:
        assert not ((again.held_out.read(block) > 2) & (first.training.read(block) > 2)).any()


def test_a_cadastre_does_not_swamp_drawn_labels(tmp_path):
    image = addresses(tmp_path, 2048, 2048)
    cadastre = [
        (box(x, y, x + 14, y + 14), "") for x in range(0, 2048, 16) for y in range(512, 2048, 16)
    ]
    few = [(box(0, 0, 20, 20), "other"), (box(900, 0, 920, 20), "building")]
    labels = Labels(
        (
            *drawn(write_labels(tmp_path / "few.gpkg", few)).layers,
            Vector(write_labels(tmp_path / "many.gpkg", cadastre), class_name="building"),
        )
    )
    made = material(image, labels)
    batch = made.reader(made.training).batch((0, 0), 400, 64)
    kinds = Counter(
        (int(crop.min()), bool(pixels.max() < 2048 * 256))
        for crop, pixels in zip(batch.labels, batch.pixels, strict=True)
    )
    assert min(kinds[0, True], kinds[1, True], kinds[1, False]) > 50


def test_undrawn_roofs_are_found(tmp_path):
    pixels = np.random.default_rng(0).normal(110, 12, (3, 400, 500))
    roofs = [(x, y, x + 30, y + 24) for x in range(30, 500, 100) for y in range(30, 400, 100)]
    for left, top, right, bottom in roofs:
        pixels[:, top:bottom, left:right] = np.array([190, 80, 70])[:, None, None]
    image = write_raster(tmp_path / "i.tif", pixels.astype(np.uint8))
    rows = [(box(*roofs[n]), "building") for n in (0, 10)] + [
        (box(70, 0, 120, 200), "other"),
        (box(200, 260, 400, 320), "other"),
    ]
    classes = segment(
        tmp_path,
        image,
        train(tmp_path, image, write_labels(tmp_path / "l.gpkg", rows), steps=60)[0],
    )
    assert all(
        (classes[top:bottom, left:right] == 2).mean() > 0.8 for left, top, right, bottom in roofs
    )
    assert (classes == 2).sum() < 1.5 * 20 * 30 * 24


def test_the_model_describes_itself(model):
    card = read_card(model)
    assert [each.name for each in card.classes] == [
        "other",
        "vegetation",
        "building",
        "water",
        "road",
    ]
    assert card.resolution == pytest.approx(0.5, rel=1e-3) and card.band_count == 3
    assert dict(card.scores)["MIOU"] > 0.85


def test_the_report_stands_alone_and_keeps_names_as_text(tmp_path, image):
    names = ["<b>x</b>", "=1+1", "a'b\"c"]
    labels = write_labels(
        tmp_path / "l.gpkg",
        [(box(0, 100 * n, 500, 100 * n + 90), name) for n, name in enumerate(names)],
    )
    train(tmp_path, image, labels, report=str(tmp_path / "r.html"), steps=4)
    report = (tmp_path / "r.html").read_text()
    assert "<b>x</b>" not in report and "&lt;b&gt;x&lt;/b&gt;" in report
    assert report.count("<svg") == 3 and report.count("<img") == report.count('src="data:') > 24
    assert all(word in report for word in ("mIoU", "(PA)", "(MPA)", "Kappa", "Confusion matrix"))


def test_large_codes_make_a_16_bit_map(tmp_path, image, town):
    rows = [(shape, "523" if name == "water" else "255") for shape, name in town.shapes]
    classes = segment(
        tmp_path,
        image,
        train(tmp_path, image, write_labels(tmp_path / "l.gpkg", rows), steps=20)[0],
    )
    assert classes.dtype == np.uint16 and set(classes.ravel()) == {255, 523}


def test_several_rasters_train_together_if_they_are_alike(tmp_path, town, image):
    x, y = TRANSFORM[::3]
    rows = [(box(0, 0, 99, 99), "other"), (box(600, 0, 699, 99), "water")]
    labels = drawn(write_labels(tmp_path / "l.gpkg", rows))

    def with_second(pixels, size):
        second = write_raster(tmp_path / "second.tif", pixels, (x + 256, size, 0, y, 0, -size))
        return Material(
            Labelling([Raster(image), Raster(second)], labels), Training(), None, Feedback()
        )

    made = with_second(town.image[:, ::2, ::2], 1.0)
    assert (made.training_pixels + made.held_out_pixels).tolist() == [99 * 99] * 2
    with pytest.raises(DcamError, match="Rescale"):
        with_second(town.image * np.uint16(16), 0.5).scaling()
    with pytest.raises(DcamError, match="BANDS"):
        with_second(town.image[0], 0.5)


class Interrupter(Recorder):
    def emit(self, kind, template, values, fraction):
        if template.startswith(("Training: step", "Step")) and resumable_files(self.output):
            raise KeyboardInterrupt


def test_steps_repeat_exactly_even_across_an_interruption(tmp_path, image, labels):
    unbroken, _ = train(tmp_path, image, labels, name="unbroken.dcam", steps=24, seed=3)
    interrupter, feedback = Interrupter(), Recorder()
    interrupter.output = str(tmp_path / "model.dcam")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, image, labels, interrupter, steps=24, seed=3)
    best = next(path for path in resumable_files(interrupter.output) if path.name == BEST_SO_FAR)
    assert read_card(str(best)).steps == 12
    resumed, _ = train(tmp_path, image, labels, feedback, steps=24, seed=3)
    assert "Resuming from step 12" in feedback.text
    np.testing.assert_equal(read_weights(resumed), read_weights(unbroken))
    assert files_in(tmp_path) == ["model.dcam", "unbroken.dcam"]


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({"minutes": 1}, 11),  # 7 of the 60 seconds are kept back
        ({"minutes": 1, "steps": 10**6}, 11),
        ({"minutes": 1, "started": 980.0}, 7),
        ({"minutes": 1, "steps": 3}, 3),
    ],
)
def test_minutes_cap_the_whole_run(tmp_path, image, labels, monkeypatch, options, steps):
    """On a clock that moves only when a step is taken, by five seconds."""
    clock, learn = SimpleNamespace(now=1000.0), learner.Learner.learn
    clock.time = clock.monotonic = lambda: clock.now

    def slowly(*arguments):
        clock.now += 5
        return learn(*arguments)

    monkeypatch.setattr(learner.Learner, "learn", slowly)
    for module in ("tasks.train", "training.loop"):
        monkeypatch.setattr(f"dcam.engine.{module}.time", clock)
    assert steps - 1 <= train(tmp_path, image, labels, **options)[1]["STEPS"] <= steps


def test_a_base_model_gains_a_class_and_keeps_those_not_labelled_again(tmp_path, model):
    town = make_town(512, seed=4)
    pixels, pools = (
        town.image.copy(),
        [(x, y, x + 30, y + 30) for x in (100, 250, 400) for y in (80, 400)],
    )
    for left, top, right, bottom in pools:
        pixels[:, top:bottom, left:right] = np.array([60, 230, 240])[:, None, None]
    ground = town.shapes[0][0] - shapely.union_all([box(*pool) for pool in pools])
    labels = write_labels(
        tmp_path / "l.gpkg", [(box(*pool), "Pool") for pool in pools] + [(ground, "other")]
    )
    image = write_raster(tmp_path / "i.tif", pixels)
    improved, result = train(tmp_path, image, labels, base_model=model, steps=55)
    assert [each.code for each in read_card(improved).classes] == [0, 1, 2, 3, 4, 5]
    assert result["MIOU"] > result["MIOU_BEFORE"]
    classes = segment(tmp_path, image, improved)
    assert (classes[85:105, 105:125] == 5).all()
    assert all((classes[town.truth == code] == code).mean() > 0.8 for code in range(5))


def test_a_loss_that_is_no_number_is_an_error(tmp_path, image, labels, monkeypatch):
    real = learner.segmentation_loss
    monkeypatch.setattr(
        learner, "segmentation_loss", lambda logits, truth: real(logits * torch.nan, truth)
    )
    with pytest.raises(DcamError, match="stopped being a number"):
        train(tmp_path, image, labels, steps=5)
    assert files_in(tmp_path) == []


def test_a_gpu_that_fails_is_passed_over_only_by_auto(tmp_path, image, labels, monkeypatch):
    if torch.cuda.is_available():
        pytest.skip("CUDA works here")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    feedback = Recorder()
    from dcam.engine.network.device import choose_device

    assert choose_device("auto", feedback) == "cpu" and "going on with the CPU" in feedback.text
    with pytest.raises(DcamError, match="cuda does not work"):
        train(tmp_path, image, labels, steps=1, device="cuda")


def test_wrong_encoder_weights_are_an_error(tmp_path, image, labels, model):
    (tmp_path / "w.safetensors").write_bytes(b"nonsense")
    with pytest.raises(DcamError, match="does not hold the weights"):
        train(tmp_path, image, labels, steps=1, encoder_weights=str(tmp_path / "w.safetensors"))


def test_the_ccf_pair_trains(tmp_path, data):
    job = jobs.TrainPairs(
        str(data / "ccf/pair-downscaled"),
        str(tmp_path / "m.dcam"),
        labels=Labels(legend="ccf"),
        options=Training(steps=60),
    )
    assert api.run(job)["PA"] > 0.5
    assert [each.name for each in read_card(job.output).classes][2:] == [
        "building",
        "water",
        "road",
    ]
