"""The channel layer of the embedded server."""

import asyncio
from functools import partial
from typing import Any

from channels.layers import InMemoryChannelLayer


class InProcessLayer(InMemoryChannelLayer):
    """Lets the worker's thread send to a group: the queues may only be touched from the sockets' own loop."""

    _loop: asyncio.AbstractEventLoop

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if group in self.groups:
            deliver = partial(super().group_send, group, message)
            self._loop.call_soon_threadsafe(lambda: self._loop.create_task(deliver()))
