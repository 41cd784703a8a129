"""Puts logins, and wrong passwords, into the audit log."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_login_failed
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from flowstudio.accounts.members import record_everywhere


@receiver(user_logged_in)
def note_login(request: HttpRequest, user: User, **_signal: Any) -> None:
    record_everywhere(user, "login.succeeded", _origin(request))


@receiver(user_login_failed)
def note_failure(request: HttpRequest, credentials: dict[str, str], **_signal: Any) -> None:
    """A name that is nobody's is not recorded: it may be a password in the wrong box."""
    name = credentials.get("email") or credentials.get("username")
    if name and (user := User.objects.filter(Q(username__iexact=name) | Q(email__iexact=name)).first()):
        record_everywhere(user, "login.failed", _origin(request))


def _origin(request: HttpRequest) -> dict[str, str] | None:
    try:
        return {"network_address": get_adapter().get_client_ip(request)}
    except PermissionDenied:  # A proxy did not pass it on.
        return None
