"""Drives an engine on an asyncio loop, against whichever world stores the run and makes its calls."""
