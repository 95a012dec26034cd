"""Samples of a map, and what they say about it."""
