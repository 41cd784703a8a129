"""Finds the member behind a request or a socket: by bearer token, or by the browser's session."""

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.models import User
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from flowstudio.accounts import errors
from flowstudio.accounts.models import JOINED, Member, Token, digest_of
from flowstudio.accounts.sessions import SessionStore

CHOSEN_WORKSPACE = "workspace"
"""The session's key for the id of the workspace that the user last switched to."""

_members = Member.objects.select_related("workspace", "user").filter(JOINED)


def bearer_token(authorization: str) -> str | None:
    """None for any other scheme, such as the Basic of a proxy in front."""
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def member_by_token(token: str) -> Member | None:
    digest, now = digest_of(token), timezone.now()
    valid = _members.filter(tokens__digest=digest, tokens__expires_at__gt=now)
    member = valid.annotate(token_used_on=F("tokens__used_on")).first()
    if member and member.token_used_on != now.date():
        Token.objects.filter(digest=digest).update(used_on=now.date())
    return member


def member_by_session(session_key: str | None) -> Member | None:
    """As Django's `get_user` would find them, but with one query for the session, the user and the membership."""
    if not session_key:
        return None
    valid = _members.filter(user__sessions__session_key=session_key, user__sessions__expire_date__gt=timezone.now())
    memberships = list(valid.annotate(session_data=F("user__sessions__session_data")).order_by("pk"))
    if not memberships:
        return None
    first = memberships[0]
    session = SessionStore().decode(first.session_data)
    if not constant_time_compare(session.get(HASH_SESSION_KEY, ""), first.user.get_session_auth_hash()):
        return None  # The password has changed since.
    return next((member for member in memberships if member.workspace_id == session.get(CHOSEN_WORKSPACE)), first)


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
        member = member_by_session(request.session.session_key)
        # A page names the member that it was written for. Another tab may have changed user or workspace since.
        if member is None or request.headers.get("X-Member", str(member.pk)) != str(member.pk):
            return None
        try:
            self.enforce_csrf(request)
        except PermissionDenied as error:
            raise errors.stale_page() from error
        return member.user, member
