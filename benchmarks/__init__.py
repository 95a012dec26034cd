"""Measurements of speed and accuracy. docs/benchmarks.md has the method and the figures."""

import scripts  # noqa: F401 (makes the checkout importable as dcam)
