"""Measurements of speed and load. docs/performance.md has the figures."""
