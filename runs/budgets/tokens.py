"""One attempt's `context.tokens`."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from flowstudio.outbound.clock import off_the_clock
from flowstudio.sdk import StepPlace
from runs.budgets import accounts
from runs.store.threads import DatabaseThread, patiently

POLL_SECONDS = 0.1
_lines = WeakValueDictionary[int, asyncio.Lock]()
"""For each run, its steps in this process that wait for tokens. Only the first in line asks the database."""


class RunTokens:
    def __init__(
        self, place: StepPlace, database: DatabaseThread, seconds: float, extend_deadline: Callable[[float], None]
    ) -> None:
        self._place, self._database = place, database
        self._seconds, self._extend_deadline = seconds, extend_deadline
        self._accounts: list[int] = []

    async def reserve(self, least: int, most: int) -> int | None:
        """The wait for other calls to settle does not count against the step's timeout."""
        self._accounts = await patiently(lambda: self._database.run(accounts.open_accounts, self._place.run_id))
        if not self._accounts:
            return None
        asked = self._accounts, least, most, self._seconds
        with off_the_clock(self._extend_deadline):
            async with _lines.setdefault(self._place.root_id, asyncio.Lock()):
                while True:
                    if granted := await patiently(lambda: self._database.run(accounts.reserve, *asked)):
                        return granted
                    await asyncio.sleep(POLL_SECONDS)

    async def settle(self, reserved: int, spent: int) -> None:
        await patiently(lambda: self._database.run(accounts.settle, self._accounts, reserved, spent))
