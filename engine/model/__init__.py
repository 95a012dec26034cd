"""The .dcam model file."""
