"""Runs the named parts, or all but the longest, and records their figures in build/bench."""

import argparse
import subprocess
import sys

from . import (
    accuracy,
    buildings,
    change,
    charts,
    dubai,
    elsewhere,
    few,
    orders,
    peers,
    precision,
    preview,
    review,
    scale,
    speed,
    toolbox,
)
from .scenes import FOLDER


def model():
    path = FOLDER / "five minutes 0.dcam"
    return path if path.exists() else accuracy.train(path.stem, MINUTES=5)


PARTS = {
    "few": lambda: few.on_the_sites(seeds),
    "few-forest": lambda: few.by_a_peer("forest"),
    "few-unet": lambda: few.by_a_peer("peer"),
    "landsat": lambda: few.on_landsat(seeds),
    "light": lambda: elsewhere.in_other_light(seeds),
    "flight": lambda: elsewhere.on_another_flight(seeds),
    "accuracy": lambda: [
        accuracy.train(f"five minutes {seed}", MINUTES=5, SEED=seed) for seed in seeds
    ],
    "minute": lambda: accuracy.train("one minute", MINUTES=1),
    "consistency": lambda: accuracy.consistency(model()),
    "precision": lambda: precision.of_large_maps(model()),
    "speed": lambda: (speed.segmenting(model()), speed.polygons()),
    "peer": peers.on_dubai,
    "geoai": lambda: peers.geoai(model()),
    "buildings": lambda: (
        [buildings.counted("banepa", seed) for seed in seeds],
        buildings.counted("banepa", few=True, minutes=3),
        [buildings.counted(name, minutes=2) for name in ("massachusetts", "spacenet")],
        speed.objects(FOLDER / f"buildings banepa {seeds[0]}" / "model.dcam"),
    ),
    "preview": lambda: (
        preview.on_the_sites(),
        preview.as_on_a_slow_processor(),
        preview.outlines(),
    ),
    "panel": lambda: subprocess.run([sys.executable, "-m", "benchmarks.panel"], check=True),
    "change": lambda: (change.between_seeds(), change.in_chiapas(), change.learnt()),
    "orders": lambda: (orders.sheets(model()), orders.summaries_and_change()),
    "toolbox": toolbox.algorithms,
    "charts": charts.draw,
}
LONG_PARTS = {
    "review": lambda: review.against_random_places(seeds),
    "next-place": lambda: preview.next_places(seeds),
    "grey": lambda: (
        few.without_grey(seeds),
        elsewhere.in_other_light(seeds, "unet"),
        elsewhere.on_another_flight_without_grey(seeds),
    ),
    "accurate": lambda: accuracy.train("accurate", STEPS=4000, MODEL_SIZE="accurate"),
    "shapes": lambda: scale.shapes(model()),
    "starts": scale.training_starts,
    "gigapixels": lambda: (scale.gigapixels(model()), scale.gigapixel_polygons()),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=[*PARTS, *LONG_PARTS])
parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
arguments = parser.parse_args()
parts, seeds = arguments.parts or PARTS, arguments.seeds
if not dubai.FOLDER.is_dir():
    parser.error(f"the Dubai set is not at {dubai.FOLDER}; set DCAM_DATA")
FOLDER.mkdir(parents=True, exist_ok=True)
for part in parts:
    (PARTS | LONG_PARTS)[part]()
