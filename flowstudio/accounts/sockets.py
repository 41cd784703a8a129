"""The base of every websocket: signed in, from our own pages, and open only while the member may see its subject."""

import asyncio
from contextlib import suppress
from typing import Any, ClassVar

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import channel_layers
from django.conf import settings
from django.contrib.auth.models import User
from django.db import InterfaceError, OperationalError, transaction
from django.http.request import split_domain_port, validate_host

from flowstudio.accounts.authentication import bearer_token, member_by_session, member_by_token
from flowstudio.accounts.models import Member, Workspace
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import to_json_text

LOGIN_ENDED = 4401
ACCESS_ENDED = 4403
RECHECK_SECONDS = 30
"""How long a socket can outlast its right if no message says so, as when a token expires."""


def recheck_sockets(whose: User | Workspace) -> None:
    """Call it in a transaction that may take a right away."""
    group, send = _group(whose), async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)
    transaction.on_commit(lambda: send(group, {"type": "access.changed"}), robust=True)


class WorkspaceSocket(AsyncWebsocketConsumer):
    """A refusal is always the same 403 to the handshake, so it does not tell what exists."""

    needs: ClassVar[Ability | None] = Ability.READ
    member: Member
    _guard: asyncio.Task[None] | None = None
    _shut_out = False
    _is_logged_in = True

    async def admit(self) -> bool:
        """Whether `self.member` may see what the URL names. It is asked again and again while the socket is open."""
        raise NotImplementedError

    async def opened(self) -> None:
        """Called once the socket is accepted."""

    async def connect(self) -> None:
        if not await self._is_allowed():
            await self.close()
            return
        self._doubt = asyncio.Event()
        self.groups = [_group(self.member.user), _group(self.member.workspace)]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self._guard = asyncio.create_task(self._close_once_not_allowed())
        await self.opened()

    async def __call__(self, *arguments: Any, **options: Any) -> None:
        try:
            await super().__call__(*arguments, **options)
        finally:
            if self._guard:
                self._guard.cancel()

    async def access_changed(self, _message: object) -> None:
        self._doubt.set()

    async def send(self, *arguments: Any, **options: Any) -> None:
        if not self._shut_out:
            await super().send(*arguments, **options)

    async def send_json(self, content: object) -> None:
        await self.send(text_data=to_json_text(content))

    async def _close_once_not_allowed(self) -> None:
        while not self._shut_out:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._doubt.wait(), RECHECK_SECONDS)
            self._doubt.clear()
            with suppress(InterfaceError, OperationalError):  # Without the database there is nothing to send either.
                self._shut_out = not await self._is_allowed()
        await self.close(ACCESS_ENDED if self._is_logged_in else LOGIN_ENDED)

    async def _is_allowed(self) -> bool:
        member = await database_sync_to_async(self._identify)()
        # A session that has switched workspace is another member.
        self._is_logged_in = member is not None and member == getattr(self, "member", member)
        if member is None or not (self._is_logged_in and member.can(self.needs)):
            return False
        self.member = member
        return await self.admit()

    def _identify(self) -> Member | None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        token = bearer_token(headers.get("authorization", ""))
        if token is not None:
            return member_by_token(token)
        # A browser sends its cookies whichever site's page opens the socket.
        if not _is_our_page(headers.get("origin", ""), headers.get("host", "")):
            return None
        return member_by_session(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))


def _group(whose: User | Workspace) -> str:
    return f"access.{whose._meta.model_name}.{whose.pk}"


def _is_our_page(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    scheme = "https" if settings.SESSION_COOKIE_SECURE else "http"
    return origin == f"{scheme}://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
