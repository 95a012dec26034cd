"""Until a run succeeds, each output lives in a locked folder beside its path."""

from __future__ import annotations

import os
import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from ..contract.errors import DcamError, listing
from ..contract.jobs import Job
from ..contract.paths import file_identity, resumable_files, work_folder
from ..geo.source import sources_closed
from .destinations import outputs_of
from .files import OutputFile, StagedLayer
from .geopackage import require_unlocked
from .swap import Swap

# A failed run that had worked for less than this leaves nothing to resume from.
WORTH_KEEPING_SECONDS = 30


class Staging:
    """The work folders of one run. The first output's folder also holds its other files."""

    def __init__(self, folder: Path, files: Sequence[OutputFile]) -> None:
        self._folder, self._files = folder, files
        self.scratch = folder / "scratch"
        self.layers = {field: layer for file in files for field, layer in file.layers.items()}
        # For the job's result: the layers that their paths alone would not open.
        self.sources = {name.upper(): uri for file in files for name, uri in file.sources.items()}

    def path(self, output: str) -> str:
        """Where to write a raster or a plain file for now; empty if it was not asked for."""
        return output and str(work_folder(output) / "staged" / Path(output).name)

    def class_layers(self, output: str, titles: Sequence[str]) -> list[StagedLayer]:
        """A layer for each title, in an output of the kind "layers"."""
        [file] = (f for f in self._files if file_identity(str(f.target)) == file_identity(output))
        return file.class_layers(titles)

    def resumable(self, stage: str, identity: str) -> Path:
        """A folder that outlives an interrupted run, for a later run of the same identity."""
        folder = self._folder / "resume" / f"{stage}-{identity}"
        for stale in set(folder.parent.glob(f"{stage}-*")) - {folder}:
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
def staged(job: Job, more_inputs: Iterable[str] = ()) -> Iterator[Staging]:
    """Check and lock the job's outputs, and put them in place if the block succeeds."""
    groups = outputs_of(job, more_inputs)
    with ExitStack() as stack:
        paths = [group[0].path for group in groups]
        if not paths:
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            paths = [os.path.join(folder, "nothing")]
        for path in paths:
            stack.enter_context(_claimed(path))
        files = [OutputFile(group) for group in groups]
        staging = Staging(work_folder(paths[0]), files)
        staging.scratch.mkdir()
        with sources_closed():
            yield staging
        _remove(staging.scratch.parent, "scratch")  # joining layers may need the room
        _publish(files)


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


def _publish(files: Sequence[OutputFile]) -> None:
    """Layers join their GeoPackages last, since that alone cannot be undone."""
    try:
        for file in files:
            file.require_nothing_to_lose()
            if file.is_joined:
                require_unlocked(str(file.target))
        with Swap() as swap:
            for file in sorted(files, key=lambda each: each.is_joined):
                file.put_in_place(swap)
    except (OSError, DcamError) as error:
        raise DcamError(
            "Could not replace {path} ({cause}). The result is kept in {kept}.",
            path=file.target,
            cause=getattr(error, "strerror", error),
            kept=listing(folder for each in files for folder in each.keep()),
        ) from error


def _remove(folder: Path, *names: str) -> None:
    for name in names:
        shutil.rmtree(folder / name, ignore_errors=True)
