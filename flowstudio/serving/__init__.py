"""The processes of an installation: the web server, the worker, and what each does first."""
