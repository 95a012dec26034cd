"""Trains and segments through qgis_process on the built zip, and leaves the results in demo/."""

import argparse
from pathlib import Path

from qgis.core import QgsApplication

from . import ROOT, maps, synthetic
from .qgis_cli import QgisProcess


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--image", type=Path)
    parser.add_argument("--labels", type=Path)
    parser.add_argument("options", nargs="*", help="options of dcam:train, such as MINUTES=5")
    arguments = parser.parse_args()
    folder, image, labels = ROOT / "demo", arguments.image, arguments.labels
    folder.mkdir(exist_ok=True)
    options = dict(option.split("=", 1) for option in arguments.options)
    if image is None:
        print("No IMAGE was given, so the scene is a synthetic town.", flush=True)
        town = synthetic.make_town(1024)
        image = synthetic.write_raster(folder / "synthetic-town.tif", town.image)
        labels = synthetic.write_labels(
            folder / "synthetic-labels.gpkg", synthetic.some_labels(town, 40)
        )
        options = options or {"STEPS": "200"}
    image, labels = Path(image).resolve(), Path(labels).resolve()
    qgis = QgisProcess(ROOT / "dist" / "dcam.zip", ROOT / "build" / "demo")
    model, classes = folder / "model.dcam", folder / "classes.tif"
    qgis.show(
        "dcam:train",
        INPUT=image,
        LABELS=labels,
        OUTPUT=model,
        REPORT=folder / "report.html",
        **options,
    )
    layers = {
        name: folder / f"{name.lower()}.gpkg"
        for name in ("BUILDINGS", "ROADS", "WATER", "VEGETATION")
    }
    qgis.show("dcam:segment", INPUT=image, MODEL=model, OUTPUT=classes, **layers)
    shown = [maps.load(path) for path in (*layers.values(), image)]
    maps.save_side_by_side(
        folder / "map.png", [maps.render(shown[-1:], 700), maps.render(shown, 700)]
    )
    maps.save_project(folder / "demo.qgz", shown, [maps.load(labels), maps.load(classes)])
    print(f"See map.png, report.html and demo.qgz in {folder}")


if __name__ == "__main__":
    application = QgsApplication([], False)
    application.initQgis()
    main()
    application.exitQgis()
