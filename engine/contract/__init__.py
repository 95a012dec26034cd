"""What the plugin and the engine agree on. Standard library only."""
