"""dcam:setup"""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from qgis.core import QgsProcessingContext, QgsProcessingFeedback, QgsProcessingOutputBoolean

from ...engine.contract.errors import DcamError
from ...engine.contract.jobs import CheckEngine
from ...engine.contract.paths import require_distinct
from ..assets import tr
from ..layers.inputs import Inputs
from ..parameters.common import HTML_FILES
from ..parameters.form import Form
from ..process.client import run_job
from ..process.interpreter import chosen_python, find_python
from ..setup.installer import install
from ..setup.machine import Flavour
from ..setup.report import anonymous, as_lines, machine_facts, page
from .base import Algorithm, Results, reported

_BUNDLES = "Zip (*.zip)"


class Setup(Algorithm):
    GROUP = "engine"

    def displayName(self) -> str:
        return tr("Set up the engine")

    def shortHelpString(self) -> str:
        return tr(
            "DCAM trains and segments in a Python environment of its own. “check” says whether it works, in a report that is safe to share. “install” builds it from conda-forge, which takes a few minutes and about 3 GB, or 8 GB with CUDA. QGIS's own packages are never changed."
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
            tr("auto installs CUDA support if there is an NVIDIA card that can use it."),
            Flavour,
        )
        form.advanced.text(
            "CHANNEL",
            tr("Package mirror"),
            tr("The URL or folder of a copy of conda-forge, for use offline."),
        )
        form.advanced.file(
            "BUNDLE",
            tr("Install from a bundle"),
            tr(
                "For a machine with no network. It holds programs, so take only one that you trust."
            ),
            _BUNDLES,
        )
        form.advanced.file_output(
            "NEW_BUNDLE",
            tr("Bundle for other machines"),
            tr("Keeps all that “install” downloads, for machines with the same system."),
            _BUNDLES,
            by_default=False,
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
            bundle, new_bundle = inputs.file("BUNDLE"), inputs.output("NEW_BUNDLE")
            require_distinct(filter(None, [new_bundle, inputs.output("REPORT")]), [bundle])
            if inputs.choice("ACTION") == "install":
                channel = inputs.get("String", "CHANNEL")
                install(inputs.choice("FLAVOUR"), channel, bundle, new_bundle, feedback)
                if chosen_python():
                    feedback.pushWarning(
                        tr("To use the new engine, clear DCAM_PYTHON and the provider's setting.")
                    )
            elif bundle or new_bundle:
                raise DcamError("A bundle needs the action “install”.")
            facts, is_ready = machine_facts(), False
            try:
                facts["interpreter"] = str(find_python())
                facts |= run_job(CheckEngine(), feedback)
                advice, is_ready = (
                    tr("The engine works. Next, run “Create a label layer” or “Train a model”."),
                    True,
                )
            except DcamError as error:
                advice = anonymous(tr(error.template, **error.values))
            feedback.pushInfo(lines := as_lines(facts))
            (feedback.pushInfo if is_ready else feedback.pushWarning)(advice)
            if report := inputs.output("REPORT"):
                Path(report).write_text(page(self.displayName(), advice, lines), encoding="utf-8")
        return {"READY": is_ready} | inputs.outputs
