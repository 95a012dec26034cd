"""Outputs that appear whole or not at all, and harm nothing that we did not write."""
