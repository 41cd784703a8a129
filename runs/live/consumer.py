"""`/ws/runs/ID/?after=N`: a run's log, in order and once. Notices only say when to read the database again."""

import asyncio
from contextlib import suppress
from urllib.parse import parse_qs

from channels.db import database_sync_to_async

from flowstudio.accounts.redaction import redacted_for
from flowstudio.accounts.sockets import WorkspaceSocket
from flowstudio.sdk import to_json_text
from runs.access import runs_for
from runs.live.hub import Watch, hub
from runs.store.threads import OutageError

MOST_TEXTS = 100
TRY_AGAIN_LATER = 4013


class RunSocket(WorkspaceSocket):
    _sender: asyncio.Task[None] | None = None

    async def admit(self) -> bool:
        self._run_id = self.scope["url_route"]["kwargs"]["run_id"]
        after = parse_qs(self.scope["query_string"].decode("latin-1")).get("after", ["0"])[0]
        if not (after.isdecimal() and len(after) < 10):
            return False
        self._first_after = int(after)
        runs = await database_sync_to_async(runs_for)(self.member)
        return await runs.filter(pk=self._run_id).aexists()

    async def opened(self) -> None:
        self._sender = asyncio.create_task(self._send_log())

    async def disconnect(self, code: int) -> None:
        if self._sender:
            self._sender.cancel()
            with suppress(asyncio.CancelledError):
                await self._sender

    async def _send_log(self) -> None:
        live, after = hub(), self._first_after
        with live.watch(self._run_id) as watch:
            while True:
                seen = watch.status, watch.last_n
                try:
                    lines, more, ended = await live.tails.submit((self._run_id, after), 0)
                except OutageError:
                    return await self.close(TRY_AGAIN_LATER)
                if lines:
                    after += len(lines)
                    await self.send(text_data=redacted_for(self.member, f'{{"entries":[{",".join(lines)}]}}'))
                if not more:
                    if ended:
                        return await self.close(1000)
                    await self._until_the_run_moves(watch, seen)

    async def _until_the_run_moves(self, watch: Watch, seen: tuple[str, int]) -> None:
        """Meanwhile, pass on what its steps write, which needs no reading."""
        while (watch.status, watch.last_n) == seen:
            if watch.texts:
                texts = {seq: watch.texts.pop(seq) for seq in list(watch.texts)[:MOST_TEXTS]}
                await self.send(text_data=to_json_text({"entries": [], "texts": texts}))
            else:
                watch.changed.clear()
                await watch.changed.wait()
