"""Every job that the engine runs, with its options and defaults. Standard library only."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_type_hints

from . import limits
from .errors import DcamError, listing
from .sizes import DEFAULT_SIZE, SIZES

Architecture = Literal["dcam", "dcam-dam", "unet-cbam", "unet-sam", "unet"]
Device = Literal["auto", "cpu", "cuda", "mps"]
Undrawn = Literal["auto", "unknown", "other"]
Preset = Literal["none", "ccf", "ccf-preliminary"]
if TYPE_CHECKING:
    ModelSize = str
else:
    ModelSize = Literal[tuple(SIZES)]

# What a path is for. An empty one is not given. A layer's may end in "|layername=NAME".
InputFile = Annotated[str, "input"]
RasterOutput = Annotated[str, "raster"]
LayerOutput = Annotated[str, "layer"]
LayersOutput = Annotated[str, "layers"]  # a GeoPackage, whose layers the job decides
FileOutput = Annotated[str, "file"]
OUTPUT_MARKS = ("raster", "layer", "layers", "file")
# More marks: "imagery" takes further bands and a mask; of a "legend", only that and `undrawn` are
# used; an "incidental" option has no bearing on what an interrupted run leaves for its successor.

# The fields of a sample layer: the seal by which it is recognised, and the analyst's answer.
SAMPLE_FIELD = "sample_id"
REFERENCE_FIELD = "reference"


def is_seal(value: object) -> bool:
    """Users have fields named like ours, but no values like these."""
    return bool(re.fullmatch(r"m[0-9a-f]{8}-[0-9a-f]{8}", str(value)))


def _require_positive(**options: float | None) -> None:
    for name, value in options.items():
        if value is not None and not 0 < value < float("inf"):
            raise DcamError("{name} must be above 0, not {value}.", name=name, value=value)


def _require_not_negative(**options: float) -> None:
    for name, value in options.items():
        if not 0 <= value < float("inf"):
            raise DcamError("{name} must be 0 or more, not {value}.", name=name, value=value)


@dataclass(frozen=True)
class Transformation:
    source: str
    target: str
    operation: str  # a PROJ pipeline, from x and y to x and y


@dataclass(frozen=True)
class Datums:
    """How a QGIS project moves between CRSs, where its user has chosen."""

    chosen: tuple[Transformation, ...] = ()
    project_crs: str = ""


@dataclass(frozen=True)
class Raster:
    """A raster file, and what its layer says about it that the file does not.

    As imagery it may have more bands and a mask, on any grid.
    """

    path: InputFile
    crs: str = ""
    nodata: tuple[tuple[int, float, float], ...] = ()  # band, lowest value, highest value
    use_file_nodata: bool = True
    more_bands: tuple[Raster, ...] = ()
    mask: Raster | None = None
    mask_values: tuple[float, ...] = ()  # by default, all but 0
    datums: Datums = Datums()

    def __post_init__(self) -> None:
        if self.mask_values and not self.mask:
            raise DcamError("MASK_VALUES needs a MASK.")


@dataclass(frozen=True)
class Vector:
    """A vector layer. As labels, it has a class field, or one class for all its features."""

    path: str
    layer: str = ""
    class_field: str = ""
    class_name: str = ""
    width_field: str = ""
    title: str = ""


@dataclass(frozen=True)
class Extent:
    xmin: float
    ymin: float
    xmax: float
    ymax: float
    crs: str = ""


@dataclass(frozen=True)
class LegendRow:
    value: str
    name: str
    color: str = ""


def class_map(cells: Iterable[str]) -> tuple[LegendRow, ...]:
    """From a value, its class, the next value and so on."""
    texts = [*(cell.strip() for cell in cells), ""]
    rows = tuple(LegendRow(*pair) for pair in zip(texts[::2], texts[1::2]) if any(pair))
    if not all(row.value and row.name for row in rows):
        raise DcamError("Each row of CLASS_MAP needs a value and a class.")
    return rows


@dataclass(frozen=True)
class Labels:
    layers: tuple[Vector, ...] = ()
    raster: Raster | None = None
    complete_area: Vector | None = None
    undrawn: Undrawn = "auto"
    line_width: float = 6.0
    legend: Preset = "none"
    legend_file: InputFile = ""
    legend_rows: tuple[LegendRow, ...] = ()  # win over the preset and the file
    style_rows: tuple[LegendRow, ...] = ()  # name only the values that no legend names


@dataclass(frozen=True)
class Training:
    minutes: float | None = None
    steps: int | None = None
    seed: int = 0
    architecture: Architecture = "dcam"
    size: ModelSize = DEFAULT_SIZE
    base_model: InputFile = ""
    encoder_weights: InputFile = ""
    bands: tuple[int, ...] = ()
    resolution: float | None = None
    device: Device = "auto"
    # When `minutes` began to count.
    started: Annotated[float | None, "incidental"] = field(default=None, compare=False)
    objects: str = "auto"  # or "none", or the classes to map one by one, with commas between

    def __post_init__(self) -> None:
        _require_positive(MINUTES=self.minutes, STEPS=self.steps, RESOLUTION=self.resolution)
        if self.size not in SIZES:
            raise DcamError("MODEL_SIZE must be one of {sizes}.", sizes=listing(SIZES))
        _require_not_negative(SEED=self.seed)


@dataclass(frozen=True)
class Job:
    """The file of a job's name in `tasks` does it, and its fields are the command's options."""


@dataclass(frozen=True)
class Train(Job):
    """Train a model on labelled images."""

    images: Annotated[tuple[Raster, ...], "imagery"]
    labels: Labels
    output: FileOutput
    report: FileOutput = ""
    validation: Vector | None = None
    options: Training = Training()


@dataclass(frozen=True)
class TrainPairs(Job):
    """Train a model on a folder of images and their label rasters."""

    image_folder: str
    output: FileOutput
    label_folder: str = ""
    labels: Annotated[Labels, "legend"] = Labels()
    report: FileOutput = ""
    options: Training = Training()
    more_bands_folder: str = ""


@dataclass(frozen=True)
class CheckLabels(Job):
    """Read labels as training would, and report on them."""

    images: Annotated[tuple[Raster, ...], "imagery"]
    labels: Labels
    report: FileOutput = ""
    problems: LayerOutput = ""
    bands: tuple[int, ...] = ()
    resolution: float | None = None

    def __post_init__(self) -> None:
        _require_positive(RESOLUTION=self.resolution)


@dataclass(frozen=True)
class Segment(Job):
    """Map an image with a model."""

    image: Annotated[Raster, "imagery"]
    model: InputFile
    output: RasterOutput
    vegetation: LayerOutput = ""
    buildings: LayerOutput = ""
    water: LayerOutput = ""
    roads: LayerOutput = ""
    confidence: RasterOutput = ""
    probabilities: RasterOutput = ""
    extent: Extent | None = None
    area: Vector | None = None
    bands: tuple[int, ...] = ()
    resolution: float | None = None
    min_area: Annotated[float, "incidental"] = 0.0
    flips: bool = False
    device: Device = "auto"
    scheduler: Annotated[str, "incidental"] = ""
    corrections: Annotated[Vector | None, "incidental"] = None
    class_layers: LayersOutput = ""
    more_inputs: tuple[Raster, ...] = ()  # further sheets

    def __post_init__(self) -> None:
        _require_positive(RESOLUTION=self.resolution)
        _require_not_negative(MIN_AREA=self.min_area)

    def sheets(self) -> list[Raster]:
        """The further ones, each with the image's further bands and mask unless it has its own."""
        shared = {name: getattr(self.image, name) for name in ("more_bands", "mask", "mask_values")}
        return [s if s.more_bands or s.mask else replace(s, **shared) for s in self.more_inputs]


@dataclass(frozen=True)
class Classify(Job):
    """Train a model on an image's labels, and map the image with it."""

    image: Annotated[Raster, "imagery"]
    labels: Labels
    output: RasterOutput
    vegetation: LayerOutput = ""
    buildings: LayerOutput = ""
    water: LayerOutput = ""
    roads: LayerOutput = ""
    class_layers: LayersOutput = ""
    confidence: RasterOutput = ""
    probabilities: RasterOutput = ""
    model: FileOutput = ""
    report: FileOutput = ""
    validation: Vector | None = None
    corrections: Vector | None = None
    extent: Extent | None = None
    area: Vector | None = None
    min_area: float = 0.0
    flips: bool = False
    options: Training = Training()

    def __post_init__(self) -> None:
        _require_not_negative(MIN_AREA=self.min_area)

    def training(self) -> Train:
        return Train(
            (self.image,), self.labels, self.model, self.report, self.validation, self.options
        )

    def segmenting(self, model: str) -> Segment:
        shared = {f.name: getattr(self, f.name) for f in fields(Segment) if hasattr(self, f.name)}
        shared |= {name: getattr(self.options, name) for name in ("bands", "resolution", "device")}
        shared["model"] = model
        return Segment(**shared)


@dataclass(frozen=True)
class Vectorize(Job):
    """Turn a class raster into polygons."""

    classes: Raster
    output: Annotated[LayerOutput, "land_cover"]
    confidence: Raster | None = None
    min_area: float = 0.0
    simplify: float = 0.0
    outlines: LayerOutput = ""
    centre_lines: LayerOutput = ""
    corrections: Vector | None = None

    def __post_init__(self) -> None:
        _require_not_negative(MIN_AREA=self.min_area, SIMPLIFY=self.simplify)


@dataclass(frozen=True)
class Summarize(Job):
    """Give each class's area in each zone."""

    classes: Raster
    output: FileOutput
    zones: Vector | None = None
    zone_field: str = ""
    report: FileOutput = ""


@dataclass(frozen=True)
class Change(Job):
    """Map what has changed between two class rasters."""

    before: Raster
    after: Raster
    output: RasterOutput
    before_confidence: Raster | None = None
    after_confidence: Raster | None = None
    min_area: float | None = None
    tolerance: int = 2
    polygons: Annotated[LayerOutput, "change"] = ""
    table: FileOutput = ""
    report: FileOutput = ""

    def __post_init__(self) -> None:
        _require_not_negative(MIN_AREA=self.min_area or 0, TOLERANCE=self.tolerance)
        limits.require_at_most(self.tolerance, limits.TOLERANCE, "TOLERANCE", "pixels")


@dataclass(frozen=True)
class Assess(Job):
    """Score a class raster against reference labels."""

    classes: Raster
    labels: Labels
    model: InputFile = ""
    report: FileOutput = ""
    table: FileOutput = ""
    errors: RasterOutput = ""


@dataclass(frozen=True)
class SamplePoints(Job):
    """Draw a stratified random sample of a class raster."""

    classes: Raster
    output: Annotated[LayerOutput, "sample_points"]
    model: InputFile = ""
    count: int = 500
    least_per_class: int = 50
    seed: int = 0

    def __post_init__(self) -> None:
        _require_positive(COUNT=self.count, LEAST_PER_CLASS=self.least_per_class)
        _require_not_negative(SEED=self.seed)


@dataclass(frozen=True)
class Review(Job):
    """Draw well-spread places to label next."""

    classes: Raster
    confidence: Raster
    output: Annotated[LayerOutput, "places_to_label"]
    count: int = 30
    size: int = 64

    def __post_init__(self) -> None:
        _require_positive(COUNT=self.count, SIZE=self.size)


@dataclass(frozen=True)
class ExportOnnx(Job):
    """Write a model as ONNX, for Deepness."""

    model: InputFile
    output: FileOutput


@dataclass(frozen=True)
class CheckEngine(Job):
    """Say whether the engine works here."""

    fetch_encoder: bool = False


JOBS = {kind.__name__: kind for kind in Job.__subclasses__()}


def marked_fields(record: Any) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    """Each field's name, the marks in its annotation, and its value."""
    for name, hint in get_type_hints(type(record), include_extras=True).items():
        yield name, getattr(hint, "__metadata__", ()), getattr(record, name)
