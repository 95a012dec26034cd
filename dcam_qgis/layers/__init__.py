"""From layers to jobs, and from results to layers."""
