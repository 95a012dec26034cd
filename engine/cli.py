"""The `dcam` command, for machines that have no QGIS."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence

from tqdm import tqdm

from . import api
from .command.parser import job_from, parser
from .contract.errors import DcamError
from .contract.feedback import Feedback
from .contract.paths import BEST_SO_FAR, resumable_files


class ProgressBar(Feedback):
    def __init__(self) -> None:
        self.bar = tqdm(
            total=100, disable=None, leave=False, bar_format="{percentage:3.0f}%|{bar:25}| {desc}"
        )

    def emit(self, kind: str, template: str, values: dict[str, str], fraction: float) -> None:
        text = template.format(**values)
        if kind == "progress":
            self.bar.set_description_str(text, refresh=False)
            self.bar.update(100 * fraction - self.bar.n)
        else:
            tqdm.write(f"warning: {text}" if kind == "warning" else text, sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    feedback = ProgressBar()
    try:
        with feedback.bar:
            result = api.run(job_from(options), feedback)
    except DcamError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        saved = resumable_files(getattr(options, "output", ""))
        for path in (path for path in saved if path.name == BEST_SO_FAR):
            print(f"The best model so far is {path}", file=sys.stderr)
        print(
            "Canceled." + " Run the same job again to continue it." * bool(saved), file=sys.stderr
        )
        return 130
    print(json.dumps(result))
    return 0
