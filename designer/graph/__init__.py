"""The flow document and its validation."""
