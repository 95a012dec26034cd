"""What the algorithms share: parameters become a job, and the worker does it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace
from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
)
from qgis.PyQt.QtGui import QIcon

from ...engine.contract.errors import DcamError, UnknownFormatError
from ...engine.contract.jobs import Job, Raster
from ...engine.contract.paths import BEST_SO_FAR, require_distinct, resumable_files
from ..assets import icon, tr
from ..layers.inputs import Inputs
from ..layers.last_model import note_model
from ..layers.loading import filled, load_on_completion
from ..parameters.form import Form
from ..process.child import CanceledError
from ..process.client import run_job

Results = dict[str, Any]


class Algorithm(QgsProcessingAlgorithm):
    GROUP = ""

    def name(self) -> str:
        return type(self).__name__.lower()

    def createInstance(self) -> Algorithm:
        return type(self)()

    def groupId(self) -> str:
        return self.GROUP

    def group(self) -> str:
        return {
            "label": tr("1 Label"),
            "train": tr("2 Train"),
            "map": tr("3 Map"),
            "accuracy": tr("4 Assess"),
            "engine": tr("Engine"),
        }[self.GROUP]

    def icon(self) -> QIcon:
        return icon(self.GROUP)

    def initAlgorithm(self, config: object = None) -> None:
        self.declare(Form(self))

    def declare(self, form: Form) -> None:
        raise NotImplementedError


class EngineAlgorithm(Algorithm):
    def job(self, inputs: Inputs) -> Job:
        """Outputs are stacked in the layer tree in the order in which they are read here."""
        raise NotImplementedError

    def checkParameterValues(
        self, parameters: Results, context: QgsProcessingContext
    ) -> tuple[bool, str]:
        """Of a raster that it cannot open, QGIS says only that it was not found."""
        is_valid, message = super().checkParameterValues(parameters, context)
        inputs = Inputs(self, parameters, context)
        try:
            for parameter in () if is_valid else self.parameterDefinitions():
                if parameter.type() in ("raster", "multilayer"):
                    inputs.raster_layers(parameter.name())
        except DcamError as error:
            message = tr(error.template, **error.values)
        return is_valid, message

    def prepareAlgorithm(
        self, parameters: Results, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> bool:
        # An error raised here would be reported without its text, so it waits for the run.
        self._inputs, self._fault = Inputs(self, parameters, context), None
        try:
            self._job = self.job(self._inputs)
            require_distinct(self._inputs.outputs.values(), filter(None, self._inputs.files))
        except DcamError as error:
            self._fault = error.with_traceback(None)
        return True

    def processAlgorithm(
        self, parameters: Results, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Results:
        inputs = self._inputs
        with reported(inputs.outputs.get("OUTPUT", "")):
            try:
                if self._fault:
                    raise self._fault
                inputs.folder.mkdir(parents=True)
                for export in inputs.exports:
                    export.run(feedback)
                figures = self._run(feedback)
            finally:
                inputs.release()
        feedback.setProgress(100)
        outputs = {name: figures.get(name, path) for name, path in inputs.outputs.items()}
        load_on_completion(
            context, filled(inputs.to_load, outputs, figures), f"DCAM: {inputs.title}"
        )
        note_model([*inputs.files, *inputs.outputs.values()])
        numbers = [out.name() for out in self.outputDefinitions() if out.type() == "outputNumber"]
        return {name: figures.get(name) for name in numbers} | outputs

    def _run(self, feedback: QgsProcessingFeedback) -> Results:
        job = self._job
        while True:
            try:
                return run_job(job, feedback)
            except UnknownFormatError as error:
                export = self._inputs.fallbacks.get(error.values["path"])
                if export is None:
                    raise
                export.run(feedback)
                job = _with_path(job, error.values["path"], export.path)


@contextmanager
def reported(output: str = "") -> Iterator[None]:
    """Turn the project's errors into Processing's, in the user's language."""
    try:
        yield
    except DcamError as error:
        raise QgsProcessingException(
            tr(error.template, **error.values) + _left_behind(output)
        ) from None
    except OSError as error:
        raise QgsProcessingException(
            tr("A file could not be read or written: {cause}", cause=error)
        ) from None
    except CanceledError:
        raise QgsProcessingException(tr("Canceled.") + _left_behind(output)) from None


def _left_behind(output: str) -> str:
    saved = resumable_files(output)
    best = [path for path in saved if path.name == BEST_SO_FAR]
    text = "\n" + tr("The best model so far is {path}", path=best[0]) if best else ""
    return text + ("\n" + tr("Run the same job again to continue it.") if saved else "")


def _with_path(value: Any, old: str, new: str) -> Any:
    if isinstance(value, Raster) and value.path == old:
        value = replace(value, path=new)
    if isinstance(value, tuple):
        return tuple(_with_path(item, old, new) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{f.name: _with_path(getattr(value, f.name), old, new) for f in fields(value)}
        )
    return value
