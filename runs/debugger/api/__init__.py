"""The API of the debugger."""
