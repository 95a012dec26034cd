"""Fitting a network to labelled scenes."""
