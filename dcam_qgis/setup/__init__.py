"""Installing the engine, from the network or from a bundle, and reporting on it."""
