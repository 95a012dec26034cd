"""What the panel puts on the map canvas: tools, keys and the preview."""
