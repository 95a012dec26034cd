"""dcam:setup"""

from __future__ import annotations

from html import escape
from pathlib import Path
from typing import Literal

from qgis.core import QgsProcessingContext, QgsProcessingFeedback, QgsProcessingOutputBoolean

from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import CheckEngine
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES
from ..parameters.form import Form
from ..process.client import run_job
from ..process.installer import Flavour, install
from ..process.interpreter import chosen_python, find_python
from .base import Algorithm, Results, reported


class Setup(Algorithm):
    GROUP = "engine"

    def displayName(self) -> str:
        return tr("Set up the engine")

    def shortHelpString(self) -> str:
        return tr(
            "DCAM trains and segments in a Python environment of its own. “check” says whether it works. “install” builds it from conda-forge in your QGIS profile, which takes a few minutes and about 3 GB, or 8 GB with CUDA. QGIS's own packages are never changed."
        )

    def declare(self, form: Form) -> None:
        form.choice(
            "ACTION",
            tr("Action"),
            tr("Check the engine, or install a new one."),
            Literal["check", "install"],
        )
        form.choice(
            "FLAVOUR",
            tr("Processor to install for"),
            tr("auto installs CUDA support if there is an NVIDIA driver."),
            Flavour,
        )
        form.advanced.text(
            "CHANNEL",
            tr("Package mirror"),
            tr("The URL or folder of a copy of conda-forge, for use offline."),
        )
        form.file_output(
            "REPORT",
            tr("Report"),
            tr("The interpreter, its packages and devices, and what to do next."),
            HTML_FILES,
        )
        self.addOutput(QgsProcessingOutputBoolean("READY", tr("Whether the engine works")))

    def processAlgorithm(
        self, parameters: Results, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> Results:
        inputs = Inputs(self, parameters, context)
        with reported():
            if inputs.choice("ACTION") == "install":
                install(inputs.choice("FLAVOUR"), inputs.get("String", "CHANNEL"), feedback)
                if chosen_python():
                    feedback.pushWarning(
                        tr("To use the new engine, clear DCAM_PYTHON and the provider's setting.")
                    )
            facts, is_ready = {}, False
            try:
                facts[tr("Interpreter")] = str(find_python())
                facts |= run_job(CheckEngine(), feedback)
                advice, is_ready = (
                    tr("The engine works. Next, run “Create a label layer” or “Train a model”."),
                    True,
                )
            except DcamError as error:
                advice = tr(error.template, **error.values)
            for name, value in facts.items():
                feedback.pushInfo(f"{name}: {value}")
            (feedback.pushInfo if is_ready else feedback.pushWarning)(advice)
            if report := inputs.output("REPORT"):
                Path(report).write_text(_page(self.displayName(), advice, facts), encoding="utf-8")
        return {"READY": is_ready} | inputs.outputs


def _page(title: str, advice: str, facts: dict[str, str]) -> str:
    rows = "".join(
        f'<tr><th align="left">{escape(k)}<td>{escape(v)}</tr>' for k, v in facts.items()
    )
    return (
        f'<!DOCTYPE html><meta charset="utf-8"><title>DCAM</title><body style="font-family: sans-serif">'
        f'<h1>{escape(title)}</h1><p>{escape(advice)}</p><table cellpadding="4">{rows}</table>'
    )
