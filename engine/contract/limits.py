"""The stated limits. docs/scale.md lists them."""

from __future__ import annotations

from .errors import DcamError

PIXELS = 10**12
BANDS = 256
CLASSES = 254
CLASS_CODE = 65_534
LABEL_VALUES = 2_000
FEATURES = 20_000_000
PANEL_SHAPES = 20_000
WEB_PIXELS = 4_000_000_000
UPSAMPLING = 8
MODEL_HEADER_BYTES = 16 * 2**20
MODEL_BYTES = 2**30
LEGEND_BYTES = 2**20
TOLERANCE = 10
TABLE_ROWS = 30_000_000
WORKBOOK_ROWS = 1_048_575


def require_at_most(count: float, limit: int, subject: str, unit: str) -> None:
    if count > limit:
        raise DcamError(
            "{subject} has {count} {unit}; the limit is {limit}.",
            subject=subject,
            count=f"{count:,.0f}",
            unit=unit,
            limit=f"{limit:,}",
        )
