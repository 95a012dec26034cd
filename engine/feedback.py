"""How a program hears from a running job."""

from .contract.feedback import Feedback

__all__ = ["Feedback"]
