"""Replays drafts against recorded runs, and compares runs. Nothing here reaches outside."""
