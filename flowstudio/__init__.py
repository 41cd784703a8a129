"""Flow Studio: the Django project and its wiring."""
