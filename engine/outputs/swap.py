"""Moving the files of a run into their places: all of them, or none."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ..contract.errors import DcamError
from ..runtime.durable import move


class Swap:
    """Around the moves, which it undoes if the block fails."""

    def __init__(self) -> None:
        self._moves: list[tuple[Path, Path]] = []
        self._retired: list[Path] = []

    def move(self, source: Path, target: Path) -> None:
        """Onto a free name."""
        move(source, target)
        self._moves.append((source, target))

    def retire(self, file: Path, folder: Path) -> None:
        """It waits in `folder` until all is in place."""
        if file.is_file() or file.is_symlink():
            folder.mkdir(exist_ok=True)
            self.move(file, folder / file.name)
            self._retired.append(folder / file.name)

    def __enter__(self) -> Swap:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        for source, target in reversed(self._moves) if failure else ():
            with suppress(OSError):
                move(target, source)
        for file in self._retired:
            with suppress(OSError):
                if not failure:
                    file.unlink()
                file.parent.rmdir()


def require_movable(file: Path) -> None:
    """A move onto itself changes nothing, but fails where a real one would."""
    try:
        if file.is_file():
            move(file, file)
    except PermissionError as error:
        raise DcamError(
            "{path} is open, in QGIS or another program, or may not be changed. Remove its layer "
            "from the project, or choose another name.",
            path=file,
        ) from error
