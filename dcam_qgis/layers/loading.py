"""Loading results into the project: as one ordered group, with the styles stored in their files."""

from __future__ import annotations

from typing import ClassVar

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
