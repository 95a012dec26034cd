"""What a job raises."""

from .contract.errors import DcamError

__all__ = ["DcamError"]
