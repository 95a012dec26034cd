"""The panel's worker: previews, next places and outlines, from features that it keeps."""
