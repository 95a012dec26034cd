"""The first page: which image, and which labels."""

from __future__ import annotations

import re

from qgis.core import Qgis, QgsMapLayer, QgsProject, QgsRasterLayer
from qgis.gui import QgsCheckableComboBox, QgsFieldComboBox, QgsMapLayerComboBox
from qgis.PyQt.QtCore import Qt, pyqtSignal
from qgis.PyQt.QtWidgets import QComboBox, QFormLayout, QWidget

from ...assets import tr
from ...layers.label_file import FIELD, is_label_file, styled_field
from ...layers.raster_export import is_a_file
from ..work.workspace import earlier_labels, file_of, folder_for
from .widgets import button, column, text, tip


class StartPage(QWidget):
    started = pyqtSignal(list, object, str)  # the imagery, a label layer or None, and its field

    def __init__(self) -> None:
        super().__init__()
        self.image, self.bands = QgsMapLayerComboBox(), QgsCheckableComboBox()
        self.labels, self.field = QgsMapLayerComboBox(), QgsFieldComboBox()
        self.image.setFilters(Qgis.LayerFilter.RasterLayer)
        self.bands.setDefaultText(tr("None"))
        self.bands.setToolTip(tip(tr("Band files or a height model of the same ground.")))
        self.labels.setFilters(Qgis.LayerFilter.HasGeometry)
        self.labels.setAllowEmptyLayer(True)
        self.field.setAllowEmptyFieldName(True)
        self.field.setToolTip(tip(tr("With no field, the layer's name is the class.")))
        self._form, self.note = QFormLayout(), text()
        for title, box in (
            (tr("Image"), self.image),
            (tr("More bands"), self.bands),
            (tr("Labels"), self.labels),
            (tr("Class field"), self.field),
        ):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(14)
            self._form.addRow(title, box)
        self.start = button(tr("Start painting"), self._start)
        welcome = text(tr("Paint a few examples of each class, and watch the map appear."))
        column(self, welcome, self._form, self.start, self.note)
        self.image.layerChanged.connect(self._offer_bands)
        self.labels.layerChanged.connect(self._offer_fields)
        self.image.model().rowsInserted.connect(self._offer_bands)
        self.image.model().rowsRemoved.connect(self._offer_bands)

    def offer(self, layer: QgsMapLayer | None) -> None:
        if isinstance(layer, QgsRasterLayer):
            self.image.setLayer(layer)
        self.labels.setLayer(None)
        self._offer_bands()

    def _offer_bands(self) -> None:
        image = self.image.currentLayer()
        self.bands.clear()
        rasters = (self.image.layer(row) for row in range(self.image.count()))
        for layer in (each for each in rasters if each not in (None, image) and is_a_file(each)):
            is_band = image is not None and _are_band_files(image, layer)
            state = Qt.CheckState.Checked if is_band else Qt.CheckState.Unchecked
            self.bands.addItemWithCheckState(layer.name(), state, layer.id())
        self._offer_fields()

    def _offer_fields(self) -> None:
        image, labels = self.image.currentLayer(), self.labels.currentLayer()
        is_copied = labels is not None and not is_label_file(labels)
        self.field.setLayer(labels)
        if labels is not None:
            names = [styled_field(labels), FIELD, "label", "name"]
            found = (labels.fields().lookupField(name) for name in names if name)
            self.field.setField(next((labels.fields().at(n).name() for n in found if n >= 0), ""))
        for each in (self.field, self._form.labelForField(self.field)):
            each.setVisible(is_copied)
        is_ready = image is not None and image.isValid()
        earlier = is_ready and earlier_labels(image)
        self.labels.setAllowEmptyLayer(
            True, tr("Go on with the earlier ones") if earlier else tr("New ones")
        )
        self.start.setEnabled(is_ready)
        if not is_ready:
            self.note.setText(tr("Add an image to the project first."))
            return
        notes = [tr("Labels and maps are kept in {folder}", folder=folder_for(image))]
        if is_copied:
            notes.append(tr("The labels are copied, and their layer stays as it is."))
        if not is_a_file(image):
            notes.append(
                tr(
                    "The ground around the view is copied at this scale, so zoom to your site first."
                )
            )
        self.note.setText("\n\n".join(notes))

    def _start(self) -> None:
        more = map(QgsProject.instance().mapLayer, self.bands.checkedItemsData())
        imagery = [self.image.currentLayer(), *(each for each in more if each is not None)]
        self.started.emit(imagery, self.labels.currentLayer(), self.field.currentField())


def _are_band_files(one: QgsRasterLayer, other: QgsRasterLayer) -> bool:
    """Single bands of one ground, whose paths differ only in the band's number."""
    stems = {
        re.sub(r"(?i)(b|band_?)\d\d?a?(?=[_.])", "", str(file_of(each))) for each in (one, other)
    }
    is_single = one.bandCount() == other.bandCount() == 1
    return is_single and len(stems) == 1 and file_of(one) != file_of(other)
