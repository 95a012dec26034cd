"""The options of the `dcam` command, derived from the jobs."""
