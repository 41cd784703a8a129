from django.dispatch import Signal

workspace_created = Signal()
"""Sent with `workspace`, in the transaction that creates it, once it has its first member."""
