"""The base of every websocket: signed in, from our own pages, and about something in the member's workspace."""

from typing import ClassVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http.request import split_domain_port, validate_host

from flowstudio.accounts.authentication import bearer_token, member_by_session, member_by_token
from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import to_json_text


class WorkspaceSocket(AsyncWebsocketConsumer):
    """A refusal is always the same 403 to the handshake, so it does not tell what exists."""

    needs: ClassVar[Ability] = Ability.READ
    member: Member

    async def admit(self) -> bool:
        """Whether what the URL names is in `self.member.workspace_id`."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    async def connect(self) -> None:
        member = await database_sync_to_async(self._identify)()
        if member is not None and member.can(self.needs):
            self.member = member
            if await self.admit():
                await self.accept()
                await self.opened()
                return
        await self.close()

    async def send_json(self, content: object) -> None:
        await self.send(text_data=to_json_text(content))

    def _identify(self) -> Member | None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        token = bearer_token(headers.get("authorization", ""))
        if token is not None:
            return member_by_token(token)
        # A browser sends its cookies whichever site's page opens the socket.
        if not _is_our_page(headers.get("origin", ""), headers.get("host", "")):
            return None
        return member_by_session(self.scope["user"] or AnonymousUser(), self.scope["session"])


def _is_our_page(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    scheme = "https" if settings.SESSION_COOKIE_SECURE else "http"
    return origin == f"{scheme}://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
