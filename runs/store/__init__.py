"""Runs in the database. The hot paths are SQL over whole batches, the same on SQLite and PostgreSQL."""
