"""Loading results into the project: as one ordered group, with the styles stored in their files."""

from __future__ import annotations

from typing import Any, ClassVar

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
)


class _StoredStyle(QgsProcessingLayerPostProcessorInterface):
    """Processing opens its results without their default styles."""

    waiting: ClassVar[list[_StoredStyle]] = []  # QGIS keeps no Python reference

    def postProcessLayer(
        self, layer: QgsMapLayer, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> None:
        layer.loadDefaultStyle()
        layer.triggerRepaint()
        self.waiting.remove(self)


def filled(
    wanted: dict[str, QgsProcessingContext.LayerDetails],
    sources: dict[str, str],
    result: dict[str, Any],
) -> dict[str, QgsProcessingContext.LayerDetails]:
    """By source, the layers of the wanted outputs that hold anything."""
    layers = {}
    for name, details in wanted.items():
        if name == "CLASS_LAYERS":
            for title, source in reversed(result["OWN_LAYERS"]):
                layers[source] = type(details)(title, details.project, name, details.layerTypeHint)
                layers[source].forceName = True
        elif name not in result.get("EMPTY", ()):
            layers[sources[name]] = details
    return layers


def load_on_completion(
    context: QgsProcessingContext, layers: dict[str, QgsProcessingContext.LayerDetails], group: str
) -> None:
    """The first layer goes at the bottom."""
    for position, (path, details) in enumerate(layers.items()):
        details.layerSortKey = position
        if len(layers) > 1:
            details.groupName = group
        context.addLayerToLoadOnCompletion(path, details)
        _StoredStyle.waiting.append(processor := _StoredStyle())
        context.layerToLoadOnCompletionDetails(path).setPostProcessor(processor)
