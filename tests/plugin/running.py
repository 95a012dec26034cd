"""Running an algorithm as the toolbox does."""

from types import SimpleNamespace

import processing
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
)
from qgis.PyQt.QtCore import QEventLoop


def in_background(name, parameters):
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(name)
    run = SimpleNamespace(
        algorithm=algorithm, context=QgsProcessingContext(), feedback=QgsProcessingFeedback()
    )
    run.context.setProject(QgsProject.instance())
    task, loop = (
        QgsProcessingAlgRunnerTask(algorithm, parameters, run.context, run.feedback),
        QEventLoop(),
    )

    def finish(succeeded, results):
        run.succeeded, run.results = succeeded, results
        loop.quit()

    task.executed.connect(finish)
    QgsApplication.taskManager().addTask(task)
    loop.exec()
    return run


def segmented(layer, model, **parameters):
    return processing.run(
        "dcam:segment", {"INPUT": layer, "MODEL": model, "OUTPUT": "TEMPORARY_OUTPUT", **parameters}
    )["OUTPUT"]
