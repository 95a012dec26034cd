"""A worker's messages, as JSON lines."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable
from threading import Semaphore
from typing import Any, TextIO

from ..contract.errors import DcamError
from ..contract.feedback import Feedback


class Relay(Feedback):
    def __init__(
        self, replies: TextIO, number: int = 0, downloads: Semaphore | None = None
    ) -> None:
        """Every message bears the `number` of its request. `downloads` counts those that QGIS has tried."""
        self._replies, self._number, self._downloads = replies, number, downloads

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        try:
            self._send(kind, template=template, values=values, fraction=fraction)
        except OSError:
            raise KeyboardInterrupt from None
        if kind == "download" and self._downloads:
            self._downloads.acquire()

    def answer(self, work: Callable[[], dict[str, Any]]) -> None:
        """Sends the result, or the error."""
        try:
            self._send("result", result=work())
            return
        except DcamError as error:
            failure = error
        except Exception as error:
            failure = DcamError(
                "DCAM met an unexpected error, which is a fault of its own: {cause}\nPlease report it "
                "with this text:\n{details}",
                cause=f"{type(error).__name__}: {error}",
                details="".join(traceback.format_exception(error, limit=-8)),
            )
        kind = type(failure).__name__
        self._send("error", template=failure.template, values=failure.values, type=kind)

    def _send(self, kind: str, **content: Any) -> None:
        self._replies.write(json.dumps({"kind": kind, "number": self._number, **content}) + "\n")
        self._replies.flush()
