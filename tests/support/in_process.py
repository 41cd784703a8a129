"""Members and clients for tests that call Django in this process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import User
from django.http import StreamingHttpResponse
from django.test import Client

from flowstudio.accounts.members import enrol
from flowstudio.accounts.models import Member, Token
from flowstudio.asgi import application
from tests.support.clients import Api, Headers, Reply


def add_member(role: str = "admin", workspace: str = "default") -> Member:
    """The user is named for the role, with the workspace's slug after it outside the default one."""
    user, _ = User.objects.get_or_create(username=role if workspace == "default" else f"{role}-{workspace}")
    return enrol(user, workspace, role)


class DjangoApi(Api):
    """Calls as `member`, by token; as nobody if it is None."""

    def __init__(self, member: Member | None) -> None:
        super().__init__("http://testserver", Token.issue(member) if member else None)
        self.member = member
        self.client = Client()

    def _send(self, method: str, url: str, body: bytes, headers: Headers) -> Reply:
        others = {name: value for name, value in headers.items() if name != "Content-Type"}
        response = self.client.generic(method, url, body, headers["Content-Type"], headers=others)
        content = _streamed(response) if response.streaming and response.is_async else response.getvalue()
        return Reply(response.status_code, response.headers, content)


@async_to_sync
async def _streamed(response: StreamingHttpResponse) -> bytes:
    return b"".join([part async for part in response])


@asynccontextmanager
async def open_socket(path: str, headers: Headers) -> AsyncIterator[WebsocketCommunicator | None]:
    """None if the socket is refused. The test needs `django_db(transaction=True)`."""
    raw_headers = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    socket = WebsocketCommunicator(application, path, raw_headers)
    accepted, _ = await socket.connect(timeout=30)
    try:
        yield socket if accepted else None
    finally:
        await socket.disconnect(timeout=30)
