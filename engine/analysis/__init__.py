"""What is worked out from finished maps: areas by zone, and change."""
