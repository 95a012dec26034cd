"""Imagery as a network sees it: a stack of bands, with its voids, collar and mask."""
