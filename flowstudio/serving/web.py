"""daphne, with a limit on request bodies and a stop that lets requests finish."""

import asyncio
from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred

from flowstudio.serving.body_limit import LimitedFactory

BACKLOG = 4096
"""Connections waiting to be accepted. Past Twisted's 50, the rest of a burst would wait a second or more."""
GRACE_SECONDS = 10


class WebServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: object, host: str, port: int, on_listening: Callable[[int], None], *, handle_signals: bool
    ) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(application, endpoints=[f"{endpoint}:backlog={BACKLOG}"], signal_handlers=handle_signals)
        self.on_listening = on_listening
        self.listen_failure: str | None = None

    def listen_success(self, port: Any) -> None:
        self.port = port
        port.factory = LimitedFactory(self, settings.MAX_BODY_BYTES)  # daphne has no option for its factory.
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.listen_failure = failure.getErrorMessage()
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        self.port.stopListening()
        if requests := self._unfinished(WebRequest):
            await asyncio.wait(requests, timeout=GRACE_SECONDS)
        rest = self._unfinished(object)
        for task in rest:
            task.cancel()
        await asyncio.gather(*rest, return_exceptions=True)

    def _unfinished(self, kind: type) -> list[asyncio.Future[None]]:
        tasks = (
            details.get("application_instance")
            for protocol, details in self.connections.items()
            if isinstance(protocol, kind)
        )
        return [task for task in tasks if task and not task.done()]
