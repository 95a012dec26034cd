"""Tools for the checkout. Importing them makes the checkout the package `dcam`, whatever its name."""

import importlib.util
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DATA = Path(os.environ.get("DCAM_DATA", ROOT.parent / "shared" / "data")).resolve()

if "dcam" not in sys.modules:
    _spec = importlib.util.spec_from_file_location("dcam", ROOT / "__init__.py")
    sys.modules["dcam"] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["dcam"])
