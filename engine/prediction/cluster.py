"""Running blocks of a plan on Dask distributed.

The workers are sent this very engine as a zip, so they need its libraries but not its code.
"""

from __future__ import annotations

import os
import time
import uuid
import zipfile
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any

import shapely

from ..contract.errors import DcamError
from ..contract.feedback import Feedback
from ..contract.jobs import Raster, Segment
from ..contract.records import from_json, to_json
from ..contract.window import Window
from ..geo.gdal_setup import gdal
from ..geo.shapes import Region
from ..geo.source import close_sources
from ..runtime.code import code_digest, engine_sources
from .blocks import pack
from .plan import Plan

_ROWS_A_BLOCK = 12  # each block repeats one row of tiles from the block above
_POLL_SECONDS = 0.1
_MOST_SECONDS_WITHOUT_WORKERS = 60
_ONE_BLOCK_AT_A_TIME = Lock()  # a block already uses all of its worker's threads


def predict_on_cluster(
    plan: Plan, panels: list[Window], scratch: Path, feedback: Feedback
) -> Generator[tuple[Window, bytes], None, None]:
    """Each run of the panels with its packed piece, as they are finished."""
    from distributed import Client, KilledWorker, as_completed

    address = plan.job.scheduler
    package, archive = _archive(scratch)
    job = plan.job
    image, sheets = _shared(job.image), tuple(map(_shared, job.more_inputs))
    order = (
        to_json(replace(job, image=image, more_inputs=sheets, model=_absolute(job.model))),
        plan.coverage.wkb,
        plan.gain,
        plan.fingerprint(),
        uuid.uuid4().hex,  # a worker opens the files anew for each run
    )

    def task(bounds: tuple[int, ...]) -> Any:  # nested, so that it travels by value
        import sys
        from importlib import import_module

        from distributed import get_worker

        # Dask's own loading fails on a zip that it has loaded before.
        if (code := os.path.join(get_worker().local_directory, f"{package}.zip")) not in sys.path:
            sys.path.append(code)
        return import_module(f"{package}.prediction.cluster").run_block(order, bounds)

    blocks: Iterator[Window] = (
        b for panel in panels for b in panel.blocks(panel.right, _ROWS_A_BLOCK)
    )
    try:
        with Client(address, timeout=10, set_as_default=False) as client:
            _await_workers(client, address, feedback)
            client.upload_file(str(archive), load=False)
            running = as_completed(loop=client.loop)
            submitted: dict[str, Window] = {}
            while True:
                room = 2 * max(len(client.nthreads()), 1) - len(submitted)
                for block in islice(blocks, max(room, 0)):
                    future = client.submit(task, block.bounds, pure=False)
                    submitted[future.key] = block
                    running.add(future)
                if not submitted:
                    return
                while not running.has_ready():
                    _await_workers(client, address, feedback)
                    time.sleep(_POLL_SECONDS)
                future = next(running)
                pieces = future.result()
                if isinstance(pieces, dict):
                    raise DcamError(pieces["template"], **pieces["values"])
                yield from zip(plan.blocks.runs(submitted.pop(future.key)), pieces, strict=True)
    except (OSError, ValueError, ImportError, KilledWorker, CancelledError) as error:
        raise DcamError(
            "The Dask cluster at {address} failed: {cause}", address=address, cause=repr(error)
        ) from error


def run_block(
    order: tuple[str, bytes, float, str, str], bounds: tuple[int, ...]
) -> list[bytes] | dict[str, Any]:
    """On a worker. An error comes back as plain data, since the client lacks this package."""
    try:
        with _ONE_BLOCK_AT_A_TIME:
            return [pack(piece) for piece in _plan(*order).predict(Window.between(*bounds))]
    except DcamError as error:
        return {"template": error.template, "values": error.values}


@lru_cache(maxsize=1)
def _plan(job: str, area: bytes, gain: float, fingerprint: str, run: str) -> Plan:
    from distributed import get_worker

    close_sources()
    gdal.VSICurlClearCache()
    region = Region(shapely.from_wkb([area])) if area else None
    plan = Plan(from_json(Segment, job), Feedback(), get_worker().state.nthreads, region)
    if plan.fingerprint() != fingerprint:
        raise DcamError(
            "A worker sees another model or image at the same path. They must be shared."
        )
    plan.gain = gain
    return plan


def _await_workers(client: Any, address: str, feedback: Feedback) -> None:
    for waited in range(_MOST_SECONDS_WITHOUT_WORKERS):
        if client.nthreads():
            return
        if not waited:
            feedback.warn(
                "Waiting for a worker: the Dask cluster at {address} has none.", address=address
            )
        time.sleep(1)
    raise DcamError(
        "The Dask cluster at {address} has had no workers for {seconds} seconds. Start some, and "
        "run the same job again.",
        address=address,
        seconds=_MOST_SECONDS_WITHOUT_WORKERS,
    )


def _shared(raster: Raster) -> Raster:
    return replace(
        raster,
        path=_absolute(raster.path),
        more_bands=tuple(map(_shared, raster.more_bands)),
        mask=raster.mask and _shared(raster.mask),
    )


def _absolute(path: str) -> str:
    return os.path.abspath(path) if os.path.exists(path) else path


def _archive(scratch: Path) -> tuple[str, Path]:
    package = f"dcam_engine_{code_digest()}"
    archive = scratch / f"{package}.zip"
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, code in engine_sources().items():
            zipped.writestr(f"{package}/{name}", code)
    return package, archive
