"""The jobs, with every option and default."""

from .contract.jobs import *  # noqa: F403
