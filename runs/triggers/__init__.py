"""Ways to start a run from outside."""
