"""The rules of a run: events in, log entries and effects out. No I/O, and no clock of its own."""
