"""Long work: it shows progress, can be stopped, and gives way to other visitors."""
