"""Flow Studio: the Django project and its wiring."""

__version__ = "0.1.0"
