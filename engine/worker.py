"""The worker process: one job, or the panel's requests, from standard input; JSON lines out.

It is started by file path, and ends when its standard input closes: on a cancel, or
because the process that started it is gone.
"""

from __future__ import annotations

import _thread
import gc
import importlib
import importlib.util
import os
import sys
import threading
import time
from pathlib import Path
from typing import TextIO

CLEAN_UP_SECONDS = 1.0


def serve(requests: TextIO, replies: TextIO) -> None:
    from . import api
    from .contract.jobs import JOBS
    from .contract.records import from_json
    from .contract.requests import LIVE
    from .live.server import serve_requests
    from .runtime.relay import Relay

    kind, _, text = requests.readline().strip().partition(" ")
    if kind == LIVE:
        serve_requests(requests, replies)
    else:
        downloads = threading.Semaphore(0)
        threading.Thread(target=_end_with, args=(requests, downloads), daemon=True).start()
        relay = Relay(replies, downloads=downloads)
        relay.answer(lambda: api.run(from_json(JOBS[kind], text), relay))


def _end_with(requests: TextIO, downloads: threading.Semaphore) -> None:
    for _ in requests:
        downloads.release()
    _thread.interrupt_main()
    downloads.release()
    time.sleep(CLEAN_UP_SECONDS)
    os._exit(1)


def _activate_conda() -> None:
    """What activating a conda environment would set for GDAL and PROJ."""
    prefix = Path(sys.base_prefix)
    if (prefix / "conda-meta").is_dir():
        root = prefix / "Library" if os.name == "nt" else prefix
        os.environ["PATH"] = os.pathsep.join([str(root / "bin"), os.environ.get("PATH", "")])
        os.environ.setdefault("PROJ_DATA", str(root / "share" / "proj"))
        os.environ.setdefault("GDAL_DATA", str(root / "share" / "gdal"))
        os.environ.setdefault("GDAL_DRIVER_PATH", str(root / "lib" / "gdalplugins"))


def _main() -> None:
    _activate_conda()
    gc.set_threshold(100_000)  # or collecting takes a fifth of the time that torch takes to load
    # The protocol moves to private descriptors, out of reach of libraries that print.
    requests = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
    replies = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    root = Path(__file__).parents[1]
    spec = importlib.util.spec_from_file_location("dcam", root / "__init__.py")
    if spec is None:
        raise ImportError(f"No package at {root}")
    sys.modules["dcam"] = importlib.util.module_from_spec(spec)
    try:
        importlib.import_module("dcam.engine.worker").serve(requests, replies)
    except KeyboardInterrupt:
        os._exit(1)
    os._exit(0)  # all is written, and unloading torch takes a second


if __name__ == "__main__":
    _main()
