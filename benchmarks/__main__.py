"""Runs the named parts, or all but the longest, and records their figures in build/bench."""

import argparse

from . import accuracy, charts, dubai, outlines, peers, scale, sparse, speed
from .scenes import FOLDER


def model():
    path = FOLDER / "five minutes 0.dcam"
    return path if path.exists() else accuracy.train(path.stem, MINUTES=5)


PARTS = {
    "accuracy": lambda: [
        accuracy.train(f"five minutes {seed}", MINUTES=5, SEED=seed) for seed in range(3)
    ],
    "minute": lambda: accuracy.train("one minute", MINUTES=1),
    "consistency": lambda: accuracy.consistency(model()),
    "speed": lambda: (speed.segmenting(model()), speed.polygons(), speed.arithmetic(model())),
    "peer": peers.tuned_unet,
    "geoai": lambda: peers.geoai(model()),
    "sparse": sparse.against_a_forest,
    "forest": sparse.forest,
    "outlines": outlines.squaring,
    "charts": charts.draw,
}
LONG_PARTS = {
    "review": lambda: [sparse.review_loop(seed) for seed in range(3)],
    "accurate": lambda: accuracy.train("accurate", STEPS=4000, MODEL_SIZE="accurate"),
    "shapes": lambda: scale.shapes(model()),
    "starts": scale.training_starts,
    "gigapixels": lambda: (scale.gigapixels(model()), scale.gigapixel_polygons()),
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=[*PARTS, *LONG_PARTS])
parts = parser.parse_args().parts or PARTS
if not dubai.FOLDER.is_dir():
    parser.error(f"the Dubai set is not at {dubai.FOLDER}; set DCAM_DATA")
FOLDER.mkdir(parents=True, exist_ok=True)
for part in parts:
    (PARTS | LONG_PARTS)[part]()
