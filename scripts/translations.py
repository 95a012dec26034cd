"""Brings i18n/*.ts up to date with the texts in the code. Edit them with Qt Linguist."""

import ast
from pathlib import Path
from xml.etree import ElementTree

from jinja2 import Environment, nodes

from dcam.engine.labels.findings import LACKING, MESSAGES

from . import ROOT

_TAKE_TEXT = (
    "tr",
    "DcamError",
    "UnknownFormatError",
    "NoEngineError",
    "info",
    "warn",
    "progress",
    "download",
    "translated",
)


def source_texts() -> list[str]:
    """Qt's own extractor would miss the engine's messages, which QGIS translates on arrival."""
    texts = {LACKING, *MESSAGES.values()}
    for path in (*ROOT.glob("dcam_qgis/**/*.py"), *ROOT.glob("engine/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name in _TAKE_TEXT:
                    texts.add(node.args[0].value)
    for path in ROOT.glob("engine/reports/templates/*.html"):
        calls = Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call)
        texts |= {call.args[0].value for call in calls if getattr(call.node, "name", "") == "t"}
    return sorted(texts)


def catalogue(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message")
    return {message.findtext("source"): message.findtext("translation") for message in messages}


def write_catalogue(path: Path, translated: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=path.stem.removeprefix("dcam_"))
    root.append(ElementTree.Comment(" Model-translated; no native speaker has reviewed it. "))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "DCAM"
    for text in source_texts():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        state = {} if translated.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translated.get(text)
    ElementTree.indent(root, " ")
    ElementTree.ElementTree(root).write(path, "utf-8", xml_declaration=True)


if __name__ == "__main__":
    for file in ROOT.glob("i18n/*.ts"):
        write_catalogue(file, catalogue(file))
