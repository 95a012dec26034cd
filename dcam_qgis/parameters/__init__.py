"""The parameters that several algorithms share."""
