"""The API of flows, their drafts and their versions."""
