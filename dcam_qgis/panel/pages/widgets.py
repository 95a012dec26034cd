"""Small parts that the pages share."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from pathlib import Path

from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtGui import QColor, QDesktopServices, QIcon, QPainter, QPixmap
from qgis.PyQt.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)


def text(content: str = "", is_bold: bool = False) -> QLabel:
    """Never read as HTML, and never wider than the dock."""
    label = QLabel(content)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    font = label.font()
    font.setBold(is_bold)
    label.setFont(font)
    return label


def tip(content: str) -> str:
    """Qt reads a tool tip as HTML if it looks like that."""
    return f"<p>{escape(content)}</p>"


def button(title: str, action: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(title)
    made.setToolTip(hint and tip(hint))
    made.clicked.connect(lambda: action())
    return made


def row(*parts: QWidget | QLayout, grows: int = 0) -> QHBoxLayout:
    layout = _filled(QHBoxLayout(), parts)
    layout.setStretch(grows, 1)
    return layout


def column(widget: QWidget, *parts: QWidget | QLayout | None) -> QVBoxLayout:
    """None is spare room."""
    layout = _filled(QVBoxLayout(widget), parts)
    layout.setContentsMargins(0, 0, 0, 0)
    return layout


def rule() -> QFrame:
    line = QFrame()
    line.setFrameShape(QFrame.Shape.HLine)
    line.setFrameShadow(QFrame.Shadow.Sunken)
    line.setMinimumHeight(10)
    return line


def swatch(colour: str) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(QColor(colour).darker(150))
    painter = QPainter(picture)
    painter.fillRect(2, 2, 28, 28, QColor(colour))
    painter.end()
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


def open_file(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))


def _filled(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
