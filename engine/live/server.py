"""Taking numbered requests in the order of their urgency. Needs only the standard library."""

from __future__ import annotations

import os
import threading
from functools import cache, partial
from typing import Any, TextIO

from ..contract.records import from_json
from ..contract.requests import REQUESTS
from ..runtime.faults import explained, imported
from ..runtime.relay import Relay

_URGENCY = list(REQUESTS)


class _Overtaken(BaseException):
    """Whatever was cached until then stays."""


class _Mailbox:
    """The newest request of each kind, until it has been answered."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[int, str]] = {}
        self._changed = threading.Condition()

    def fill_from(self, requests: TextIO) -> None:
        """A request with no text only cancels."""
        for line in requests:
            kind, number, text = line.split(" ", 2)
            with self._changed:
                self._waiting[kind] = int(number), text
                if not text.strip():
                    del self._waiting[kind]
                self._changed.notify()
        os._exit(0)

    def first(self) -> tuple[str, int, str]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting)
            kind = min(self._waiting, key=_URGENCY.index)
            return kind, *self._waiting[kind]

    def is_first(self, number: int) -> bool:
        with self._changed:
            return bool(self._waiting) and self.first()[1] == number

    def remove(self, number: int) -> None:
        with self._changed:
            self._waiting = {k: each for k, each in self._waiting.items() if each[0] != number}


class _YieldingRelay(Relay):
    """Work gives way wherever it tells its progress."""

    def __init__(self, replies: TextIO, number: int, mailbox: _Mailbox) -> None:
        super().__init__(replies, number)
        self._is_first = partial(mailbox.is_first, number)

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        if kind == "progress" and not self._is_first():
            raise _Overtaken
        super().emit(kind, template, values, fraction)


def serve_requests(requests: TextIO, replies: TextIO) -> None:
    """Each line is a request's kind, its number and its JSON."""
    mailbox = _Mailbox()
    threading.Thread(target=mailbox.fill_from, args=(requests,), daemon=True).start()
    while True:
        kind, number, text = mailbox.first()
        relay = _YieldingRelay(replies, number, mailbox)
        try:
            relay.answer(partial(_answer, kind, text, relay))
        except _Overtaken:
            continue
        mailbox.remove(number)


def _answer(kind: str, text: str, relay: Relay) -> dict[str, Any]:
    with explained():
        return _session().answer(from_json(REQUESTS[kind], text), relay)


@cache
def _session() -> Any:
    return imported(".session", __package__).Session()
