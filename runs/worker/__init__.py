"""The Celery side: claim runs, drive them, commit, publish, and rescue those of dead workers."""
