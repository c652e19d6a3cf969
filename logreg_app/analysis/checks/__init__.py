"""Whether a fit can be trusted. Each check has a file, and run.py runs them all."""
