"""The HTTP API of runs and triggers."""
