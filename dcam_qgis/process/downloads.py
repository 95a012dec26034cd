"""Downloading through QGIS, which alone knows an office's proxy, its logins and its certificates."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from qgis.core import QgsFeedback, QgsNetworkAccessManager
from qgis.PyQt.QtCore import QEventLoop, QSaveFile, QTimer, QUrl
from qgis.PyQt.QtNetwork import QNetworkReply, QNetworkRequest

from ...engine.contract.errors import DcamError
from ...engine.contract.weights import WeightsFile
from .child import CanceledError
from .interpreter import without_secrets

_AT_ONCE = 4  # any more would queue in Qt, and time out there


class Download(NamedTuple):
    url: str
    path: Path
    sha256: str = ""


def download(files: Sequence[Download], feedback: QgsFeedback) -> None:
    """Each appears whole, or not at all."""
    waiting, loop, timer = list(reversed(files)), QEventLoop(), QTimer()
    running: list[_Transfer] = []
    timer.timeout.connect(loop.quit)
    timer.start(10)
    try:
        while waiting or running:
            while waiting and len(running) < _AT_ONCE:
                running.append(_Transfer(waiting.pop()))
            loop.exec()
            if feedback.isCanceled():
                raise CanceledError
            running = [each for each in running if not each.advance()]
            left = len(waiting) + sum(1 - each.share for each in running)
            feedback.setProgress(100 * (1 - left / len(files)))
    finally:
        for each in running:
            each.close()


def download_weights(wanted: Iterable[WeightsFile], feedback: QgsFeedback) -> None:
    download([Download(each.url, each.own_path) for each in wanted if not each.stored()], feedback)


class _Transfer:
    def __init__(self, wanted: Download) -> None:
        self._wanted, self._digest, self.share = wanted, hashlib.sha256(), 0.0
        wanted.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = QSaveFile(str(wanted.path))
        self._file.open(QSaveFile.OpenModeFlag.WriteOnly)
        request, attribute = QNetworkRequest(QUrl(wanted.url)), QNetworkRequest.Attribute
        request.setAttribute(attribute.CacheSaveControlAttribute, False)
        request.setAttribute(
            attribute.RedirectPolicyAttribute,
            QNetworkRequest.RedirectPolicy.NoLessSafeRedirectPolicy,
        )
        self._reply = QgsNetworkAccessManager.instance().get(request)

    def advance(self) -> bool:
        """Stores what has arrived, and says whether that was all."""
        reply = self._reply
        if reply.error() != QNetworkReply.NetworkError.NoError:
            raise self._failure(reply.errorString())
        content = bytes(reply.readAll())
        self._digest.update(content)
        self._file.write(content)
        size = reply.header(QNetworkRequest.KnownHeaders.ContentLengthHeader)
        self.share = min(self._file.pos() / size, 1) if size else 0.0
        if not reply.isFinished():
            return False
        if self._wanted.sha256 not in ("", self._digest.hexdigest()):
            raise DcamError(
                "The download of {url} is damaged: its checksum is wrong.", url=self._address
            )
        if "html" in (reply.header(QNetworkRequest.KnownHeaders.ContentTypeHeader) or ""):
            raise self._failure("a web page came in its place")
        if not self._file.commit():
            raise self._failure(self._file.errorString())
        self.close()
        return True

    def close(self) -> None:
        with suppress(RuntimeError):
            self._reply.abort()
            self._reply.deleteLater()
        if self._file.isOpen():
            self._file.cancelWriting()
            self._file.commit()

    @property
    def _address(self) -> str:
        return str(QUrl(self._wanted.url).toString(QUrl.UrlFormattingOption.RemoveUserInfo))

    def _failure(self, cause: str) -> DcamError:
        return DcamError(
            "Could not download {url}: {cause}. Offline, see docs/install.md.",
            url=self._address,
            cause=without_secrets(cause),
        )
