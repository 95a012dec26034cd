"""One file a job, named after it. Its `run` opens inputs, calls the packages and writes outputs."""
