from django.dispatch import Signal

about_to_publish = Signal()
"""Sent with `flow`. A receiver refuses by raising `ApiError`."""
