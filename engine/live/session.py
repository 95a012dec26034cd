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
from .strokes import read_strokes


class Session:
    def __init__(self) -> None:
        limit_cache(128)
        reuse_freed_memory()
        self._pyramid: Pyramid | None = None
        self._outliner: Outliner | None = None

    def answer(self, request: Request, feedback: Feedback) -> dict[str, Any]:
        try:
            return self._answer(request, feedback)
        finally:
            release_freed_memory()

    @torch.no_grad()
    def _answer(self, request: Request, feedback: Feedback) -> dict[str, Any]:
        if isinstance(request, (Outline, PrepareOutlines)):
            outliner = self._outliner = self._outliner or Outliner(feedback)
            outliner.prepare(self._pyramid_of(request.image, feedback), request.screen, feedback)
            if isinstance(request, Outline):
                return {"shape": outliner.outline(request.clicks).wkt}
        is_early = isinstance(request, PrepareZooms)
        request = request.preview if isinstance(request, PrepareZooms) else request
        if not isinstance(request, (Preview, NextPlace)):
            return {}
        pyramid = self._pyramid_of(request.image, feedback)
        strokes = read_strokes(request.labels, request.classes, pyramid.scene(1).grid)
        if isinstance(request, NextPlace):
            return {"place": next_place(pyramid, strokes, request.visited, feedback)}
        if is_early:
            prepare_zooms(pyramid, strokes, request.screen, feedback)
            return {}
        picture, is_partial = preview(pyramid, strokes, request.screen, feedback)
        packed = b"" if picture is None else zlib.compress(picture.tobytes(), 1)
        return {"picture": base64.b64encode(packed).decode(), "is_partial": is_partial}

    def _pyramid_of(self, image: Raster, feedback: Feedback) -> Pyramid:
        if not self._pyramid or self._pyramid.image != image:
            self._pyramid = Pyramid(image, feedback)
        return self._pyramid
