"""An HTTP service on loopback for flows to call. It records every call and answers as the test says."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from aiohttp import web

from flowstudio.sdk import from_json, to_json

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return from_json(self.body)


class Service:
    """A path that was given no answer gets 200 and `{"ok": true}`."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._handlers: dict[str, Handler] = {}
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def calls_to(self, path: str) -> list[Call]:
        return [call for call in self.calls if call.path == path]

    def handle(self, path: str, handler: Handler) -> None:
        self._handlers[path] = handler

    def answer(self, path: str, body: object = None, status: int = 200, headers: Mapping[str, str] = {}) -> None:
        async def handler(_request: web.BaseRequest) -> web.Response:
            return _json_response(body, status, headers)

        self.handle(path, handler)

    def hold(self, path: str) -> Callable[[], object]:
        """Leave calls to `path` unanswered until the function that is returned is called."""
        released = asyncio.Event()

        async def handler(request: web.BaseRequest) -> web.Response:
            await released.wait()
            return await _ok(request)

        self.handle(path, handler)
        return lambda: self._loop.call_soon_threadsafe(released.set)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        runner = web.ServerRunner(web.Server(self._record, access_log=None), shutdown_timeout=0.05)
        await runner.setup()
        await web.SockSite(runner, self._socket, backlog=4096).start()
        await self._closing.wait()
        await runner.cleanup()

    async def _record(self, request: web.BaseRequest) -> web.StreamResponse:
        self.calls.append(Call(request.method, request.path, request.query, request.headers, await request.read()))
        return await self._handlers.get(request.path, _ok)(request)


async def _ok(_request: web.BaseRequest) -> web.Response:
    return _json_response({"ok": True}, 200, {})


def _json_response(body: object, status: int, headers: Mapping[str, str]) -> web.Response:
    return web.Response(body=to_json(body), status=status, headers={"Content-Type": "application/json", **headers})
