"""The answer to each of the panel's requests, and what is kept between them."""

from __future__ import annotations

import base64
import zlib
from typing import Any

import torch

from ..contract.feedback import Feedback
from ..contract.jobs import Raster
from ..contract.requests import NextPlace, Outline, PrepareOutlines, PrepareZooms, Preview, Request
from ..geo.gdal_setup import limit_cache
from ..runtime.devices import release_freed_memory, reuse_freed_memory
from .next_place import next_place
from .outliner import Outliner
from .preview import prepare_zooms, preview
from .pyramid import Pyramid
from .strokes import Stroke, read_strokes


class Session:
    def __init__(self) -> None:
        limit_cache(128)
        reuse_freed_memory()
        self._pyramid: Pyramid | None = None
        self._outliner: Outliner | None = None

    @torch.no_grad()
    def answer(self, request: Request, feedback: Feedback) -> dict[str, Any]:
        try:
            match request:
                case Outline():
                    return {"shape": self._prepared(request, feedback).outline(request.clicks).wkt}
                case NextPlace():
                    pyramid, strokes = self._painted(request, feedback)
                    return {"place": next_place(pyramid, strokes, request.visited, feedback)}
                case Preview():
                    picture, is_partial = preview(
                        *self._painted(request, feedback), request.screen, feedback
                    )
                    packed = b"" if picture is None else zlib.compress(picture.tobytes(), 1)
                    return {"picture": base64.b64encode(packed).decode(), "is_partial": is_partial}
                case PrepareOutlines():
                    self._prepared(request, feedback)
                case PrepareZooms(shown):
                    prepare_zooms(*self._painted(shown, feedback), shown.screen, feedback)
            return {}
        finally:
            release_freed_memory()

    def _prepared(self, request: Outline | PrepareOutlines, feedback: Feedback) -> Outliner:
        self._outliner = self._outliner or Outliner(feedback)
        self._outliner.prepare(self._pyramid_of(request.image, feedback), request.screen, feedback)
        return self._outliner

    def _painted(
        self, request: Preview | NextPlace, feedback: Feedback
    ) -> tuple[Pyramid, list[Stroke]]:
        pyramid = self._pyramid_of(request.image, feedback)
        return pyramid, read_strokes(request.labels, request.classes, pyramid.scene(1).grid)

    def _pyramid_of(self, image: Raster, feedback: Feedback) -> Pyramid:
        if not self._pyramid or self._pyramid.image != image:
            self._pyramid = Pyramid(image, feedback)
        return self._pyramid
