"""Where a model's labels lay, kept so that a model that is handed on does not tell.

A model holds the places twice. It names ledgers: files that stay in its trainer's own data
folder, and serve for any imagery of that ground. And it holds each place sealed with a key that
only the training image gives, which serves on any machine.
"""

from __future__ import annotations

import base64
import hashlib
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..arrays.expectation import rounded
from ..contract import limits
from ..contract.records import from_json, to_json
from ..runtime.durable import write_atomically
from .card import LEDGER_NAME, ModelCard, Place

_TAG = _NONCE = 16  # hexadecimal digits


@dataclass(frozen=True)
class _Ledger:
    places: tuple[Place, ...]


def concealed(card: ModelCard) -> ModelCard:
    """The card as it may be written."""
    if not card.places:
        return card
    return replace(
        card,
        places=(),
        resolution=card.resolution
        and (card.resolution if card.roles else rounded(card.resolution)),
        ledgers=tuple(dict.fromkeys([*card.ledgers, write_ledger(card.places)])),
        sealed=tuple(dict.fromkeys([*card.sealed, *map(_sealed, card.places)])),
    )


def write_ledger(places: Sequence[Place]) -> str:
    """Gives its name. The images' fingerprints are part of it, so it cannot be guessed."""
    content = to_json(_Ledger(tuple(places))).encode()
    name = hashlib.sha256(content).hexdigest()[:32]
    with suppress(OSError):  # then only the sealed places are left
        _folder().mkdir(parents=True, exist_ok=True)
        write_atomically(_folder() / name, zlib.compress(content))
    return name


def read_ledger(name: str) -> tuple[Place, ...] | None:
    """None if this machine does not have it."""
    with suppress(OSError, ValueError, zlib.error):
        if re.fullmatch(LEDGER_NAME, name):
            return from_json(
                _Ledger, zlib.decompress((_folder() / name).read_bytes()).decode()
            ).places
    return None


class Whereabouts:
    """What can be known here of where a model's labels lay."""

    def __init__(self, card: ModelCard | None) -> None:
        """Nothing is known of a model that has no card."""
        ledgers = [read_ledger(name) for name in card.ledgers] if card else []
        self._open = [
            *(card.places if card else ()),
            *(place for ledger in ledgers for place in ledger or ()),
        ]
        self._is_complete = bool(self._open) and None not in ledgers
        self._sealed = defaultdict(list)
        for text in card.sealed if card else ():
            self._sealed[text[:_TAG]].append(text[_TAG:])

    def on(self, crs: str, fingerprint: str, origin: Sequence[float]) -> tuple[list[Place], bool]:
        """The places that can be located on an image, and whether no others can lie on it."""
        key = _key(fingerprint, *origin)
        opened = [place for text in self._sealed[_tag(key)] if (place := _unsealed(text, key))]
        located = [p for p in self._open if (p.crs and crs) or p.fingerprint == fingerprint]
        is_training_image = bool(opened) or any(p.fingerprint == fingerprint for p in located)
        is_known = is_training_image or (self._is_complete and len(located) == len(self._open))
        return list(dict.fromkeys([*located, *opened])), is_known


def _folder() -> Path:
    home = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(home, "dcam", "places")


def _key(fingerprint: str, x: float, y: float) -> bytes:
    return hashlib.sha256(f"{fingerprint} {x + 0.0:.9g} {y + 0.0:.9g}".encode()).digest()


def _tag(key: bytes) -> str:
    return hashlib.sha256(b"tag" + key).hexdigest()[:_TAG]


def _sealed(place: Place) -> str:
    key = _key(place.fingerprint, place.transform[0], place.transform[3])
    content = zlib.compress(to_json(place).encode())
    nonce = hashlib.sha256(key + content).hexdigest()[:_NONCE]
    return _tag(key) + nonce + base64.b64encode(_masked(content, key, nonce)).decode()


def _unsealed(text: str, key: bytes) -> Place | None:
    with suppress(ValueError, zlib.error):
        content = _masked(base64.b64decode(text[_NONCE:]), key, text[:_NONCE])
        return from_json(
            Place, zlib.decompressobj().decompress(content, limits.MODEL_HEADER_BYTES).decode()
        )
    return None


def _masked(content: bytes, key: bytes, nonce: str) -> bytes:
    """Its own inverse: SHAKE-256 as a stream cipher."""
    stream = hashlib.shake_256(key + nonce.encode()).digest(len(content))
    return (np.frombuffer(content, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()
