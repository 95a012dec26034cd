"""The engine's interpreter, its installer, and the worker's client."""
