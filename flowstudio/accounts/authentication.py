"""Finds the member behind a request or a socket: by bearer token, or by the browser's session."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from flowstudio.accounts import errors
from flowstudio.accounts.models import Member, Token

CHOSEN_WORKSPACE = "workspace"
"""The session's key for the id of the workspace that the user last switched to."""

_members = Member.objects.select_related("workspace", "user").filter(user__is_active=True)


def bearer_token(authorization: str) -> str | None:
    """None for any other scheme, such as the Basic of a proxy in front."""
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def member_by_token(token: str) -> Member | None:
    return _members.filter(tokens__digest=Token.digest_of(token)).first()


def member_by_session(user: AbstractBaseUser | AnonymousUser, session: SessionBase) -> Member | None:
    if not user.is_authenticated:
        return None
    memberships = list(_members.filter(user_id=user.pk).order_by("pk"))
    chosen = [member for member in memberships if member.workspace_id == session.get(CHOSEN_WORKSPACE)]
    return next(iter(chosen or memberships), None)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Member] | None:
        token = bearer_token(request.headers.get("Authorization", ""))
        if token is None:
            return None
        member = member_by_token(token)
        if member is None:
            raise AuthenticationFailed
        return member.user, member


class BrowserAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Member] | None:
        try:
            signed_in = super().authenticate(request)
        except PermissionDenied as error:
            raise errors.stale_page() from error
        member = member_by_session(signed_in[0], request.session) if signed_in else None
        return (member.user, member) if member else None
