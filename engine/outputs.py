"""Outputs appear whole or not at all. Until then they live in a locked folder beside their path."""

from __future__ import annotations

import hashlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from .errors import DcamError
from .paths import require_distinct, require_no_other_layers, resumable_files, sidecars, work_folder

# A failed run that had worked for less than this leaves nothing to resume from.
WORTH_KEEPING_SECONDS = 30


class Staging:
    """The work folders of one run. The first output's folder also holds its other files."""

    def __init__(self, outputs: list[str]) -> None:
        self._folder = work_folder(outputs[0])
        self.scratch = self._folder / "scratch"

    def path(self, output: str) -> str:
        """Where to write `output` for now; empty for an output that was not asked for."""
        return output and str(work_folder(output) / "staged" / Path(output).name)

    def resumable(self, *identity: object) -> Path:
        """A folder that outlives an interrupted run, for a later run of the same identity."""
        key = hashlib.sha256(repr(identity).encode()).hexdigest()[:32]
        folder = self._folder / "resume" / key
        for stale in set(folder.parent.glob("*")) - {folder}:
            shutil.rmtree(stale)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def require_space(self, size: float) -> None:
        free = shutil.disk_usage(self._folder).free
        if size > free:
            raise DcamError(
                "The disk at {path} is too small: about {size} MB are needed, {free} MB are free.",
                path=self._folder.parent,
                size=round(size / 1e6),
                free=round(free / 1e6),
            )


@contextmanager
def staged(outputs: Iterable[str], inputs: Iterable[str]) -> Iterator[Staging]:
    """Check and lock the outputs, and move them into place if the block succeeds."""
    wanted = [output for output in outputs if output]
    require_distinct(wanted, inputs)
    with ExitStack() as stack:
        if not wanted:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            wanted = [os.path.join(folder, "nothing")]
        for output in wanted:
            require_no_other_layers(output)
            stack.enter_context(_claimed(output))
        staging = Staging(wanted)
        staging.scratch.mkdir()
        yield staging
        _publish(wanted, staging)


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash or a power cut, `path` holds either all of `content` or what it held."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    partial.write_bytes(content)
    _flush(partial)
    partial.replace(path)


@contextmanager
def _claimed(output: str) -> Iterator[None]:
    folder = work_folder(output)
    lock = FileLock(folder / "lock", timeout=0)
    try:
        if Path(output).is_dir():
            raise IsADirectoryError(output)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise DcamError("Another run is already writing {path}.", path=output) from None
    except OSError as error:
        raise DcamError("Cannot write {path}: {cause}", path=output, cause=repr(error)) from error
    start = time.monotonic()
    keep = bool(resumable_files(output))
    try:
        _remove(folder, "staged", "scratch")
        (folder / "staged").mkdir()
        yield
        keep = False
    except BaseException as error:
        cancelled = not isinstance(error, Exception)
        keep = keep or cancelled or time.monotonic() - start > WORTH_KEEPING_SECONDS
        raise
    finally:
        _remove(folder, "staged", "scratch")
        if not (keep and resumable_files(output)):
            _remove(folder, "resume")
        lock.release()
        with suppress(OSError):  # it stays if it still holds something
            (folder / "lock").unlink(missing_ok=True)
            folder.rmdir()


def _publish(outputs: list[str], staging: Staging) -> None:
    failures = []
    for output in outputs:
        main, target = Path(staging.path(output)), Path(output)
        try:
            if main.exists():
                _flush(main)
                main.replace(target)
                for stale in sidecars(target):
                    stale.unlink(missing_ok=True)
            for file in list(main.parent.iterdir()):
                if not (file.suffix == ".qml" and target.with_name(file.name).exists()):
                    file.replace(target.with_name(file.name))
        except OSError as error:
            kept = main.parent.rename(work_folder(output) / f"result-{time.time_ns()}")
            failures.append(
                DcamError(
                    "Could not replace {path} ({cause}). The result is kept in {kept}.",
                    path=output,
                    cause=error.strerror,
                    kept=kept,
                )
            )
    if failures:
        raise DcamError("{failures}", failures="\n".join(map(str, failures)))


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _remove(folder: Path, *names: str) -> None:
    for name in names:
        shutil.rmtree(folder / name, ignore_errors=True)
