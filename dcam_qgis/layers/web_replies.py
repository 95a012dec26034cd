"""Watching the replies behind a web layer. QGIS draws one that failed as a gap, and says nothing."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from qgis.core import QgsNetworkAccessManager
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt, QUrl
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtNetwork import QNetworkReply, QNetworkRequest

from ..assets import tr


class Replies:
    """The faults of every request that QGIS makes meanwhile, since tiles come on another thread."""

    def __init__(self, expects_pictures: bool) -> None:
        self._expects_pictures = expects_pictures
        self._faults: dict[str, tuple[str, bool]] = {}  # by URL; and whether it leaves a gap

    def __enter__(self) -> Replies:
        self._hook = QgsNetworkAccessManager.setReplyPreprocessor(self._watch)
        return self

    def __exit__(self, *_: object) -> None:
        QgsNetworkAccessManager.removeReplyPreprocessor(self._hook)

    def faults(self, has_gaps: bool) -> list[str]:
        """Since the last call. A fault that left no gap was one of another layer."""
        faults, self._faults = self._faults, {}
        cache = QgsNetworkAccessManager.instance().cache()
        for url in list(faults) if cache else ():
            cache.remove(QUrl(url))
        return [text for text, leaves_gap in list(faults.values()) if has_gaps or not leaves_gap]

    def _watch(self, request: QNetworkRequest, reply: QNetworkReply) -> None:
        """Connects first, and so looks at the reply's body before the layer takes it."""
        with suppress(RuntimeError):
            finish = partial(self._finish, sip.unwrapinstance(reply))
            reply.finished.connect(finish, Qt.ConnectionType.DirectConnection)

    def _finish(self, address: int) -> None:
        """PyQt may at any time take a reply for an earlier, deleted one at the same address."""
        for _ in range(5):
            with suppress(RuntimeError):
                return self._note(sip.wrapinstance(address, QNetworkReply))

    def _note(self, reply: QNetworkReply) -> None:
        url, body = (
            reply.request().url().toString(),
            bytes(reply.peek(reply.bytesAvailable()) or b""),
        )
        self._faults.pop(url, None)  # QGIS tries again
        if body.startswith(b"\xff\xd8") and body.rfind(b"\xff\xd9") < body.rfind(b"\xff\xda"):
            self._faults[url] = _no_picture(b""), False  # the rest of a JPEG is drawn grey
        elif fault := _fault(reply, body, self._expects_pictures):
            self._faults[url] = fault.replace(url, "a tile"), True  # it may hold a key


def _fault(reply: QNetworkReply, body: bytes, expects_pictures: bool) -> str:
    """Empty for a picture, and for a tile that the server says it does not have."""
    status = reply.attribute(QNetworkRequest.Attribute.HttpStatusCodeAttribute) or 200
    is_tile = "request=getmap" not in reply.url().query().lower()
    is_out_of_range = status == 400 and is_tile and b"exceptioncode" not in body.lower()
    is_missing = reply.error() == QNetworkReply.NetworkError.ContentNotFoundError and is_tile
    if status == 204 or 300 <= status < 400 or is_missing or is_out_of_range:
        return ""
    if body.lstrip().startswith(b"<") and b"TileOutOfRange" in body:
        return ""
    if reply.error() != QNetworkReply.NetworkError.NoError:
        return str(reply.errorString())
    return _no_picture(body) if expects_pictures and QImage.fromData(body).isNull() else ""


def _no_picture(body: bytes) -> str:
    text = re.sub(rb"<[^>]*>", b" ", body[:2000]) if body.lstrip().startswith((b"<", b"{")) else b""
    words = " ".join(text.decode(errors="replace").split())[:200]
    return tr("the server's answer is not a whole picture. {text}", text=words).strip()
