"""Starts runs in waves, and in the middle of each wave kills one part with SIGKILL and starts it again."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import psutil

from flowstudio.sdk import Json
from tests.chaos.workload import Call, Shop, flows, pays
from tests.faults.parts import add_worker, log_of
from tests.support.processes import wait_until
from tests.support.servers import Postgres, Redis, Server
from tests.support.service import Service
from tests.support.studio import ENDINGS, Studio

CALLERS = 4
PAUSE = 0.08
"""Seconds that each caller rests between runs."""
OUTAGE = 2
STUCK_AFTER = 120


@dataclass
class Kill:
    part: str
    at: float
    calls_in_flight: int


@dataclass
class Evidence:
    accepted: dict[int, int] = field(default_factory=dict)
    """Order to run, as the server told its caller."""
    kills: list[Kill] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    runs: dict[int, Json] = field(default_factory=dict)
    logs: dict[int, list[Json]] = field(default_factory=dict)
    seconds: float = 0
    died: list[str] = field(default_factory=list)
    """The logs of processes that stopped without being killed."""


def storm(folder: Path, runs: int, rounds: int, **env: str) -> Evidence:
    with Service() as service, Postgres() as pg, Redis() as redis, Studio(folder, pg, redis, **env) as studio:
        return _Storm(studio, Shop(service)).blow(runs, rounds)


class _Storm:
    def __init__(self, studio: Studio, shop: Shop) -> None:
        self._studio, self._shop = studio, shop
        self._evidence = Evidence(calls=shop.calls)
        _, self._safe, self._paying = map(studio.api.publish, flows(shop))
        studio.workers[0].kill()  # Nobody can tell when that one is ready.
        self._workers = [add_worker(studio), add_worker(studio)]

    def blow(self, runs: int, rounds: int) -> Evidence:
        studio, evidence, began = self._studio, self._evidence, time.monotonic()
        assert studio.postgres
        assert studio.redis
        faults = rounds * [
            partial(self._kill_worker, 0),
            partial(self._kill_server, "PostgreSQL", studio.postgres),
            partial(self._kill_worker, 1),
            partial(self._kill_server, "Redis", studio.redis),
        ]
        for wave, fault in enumerate(faults):
            self._wave(range(runs * wave // len(faults), runs * (wave + 1) // len(faults)), fault)
        with suppress(TimeoutError):  # The audit names the runs that are stuck.
            wait_until(self._all_have_ended, timeout=STUCK_AFTER)
        evidence.seconds = time.monotonic() - began
        evidence.died = [process.log_path.name for process in self._workers if not process.running]
        evidence.runs = {run["id"]: run for run in self._list("runs/?limit=1000")}
        with ThreadPoolExecutor(CALLERS) as pool:
            evidence.logs = dict(zip(evidence.runs, pool.map(partial(log_of, studio.api), evidence.runs), strict=True))
        return evidence

    def _wave(self, orders: range, fault: Callable[[], None]) -> None:
        with ThreadPoolExecutor(CALLERS) as callers:
            starts = [callers.submit(self._start, order) for order in orders]
            starts[len(starts) // 2].result()
            fault()
        for start in starts:
            start.result()

    def _start(self, order: int) -> None:
        """As a careful caller does: ask again with the same key until the answer is clear."""
        path = f"flows/{self._paying if pays(order) else self._safe}/runs/"

        def accepted() -> Json | None:
            reply = self._studio.api.post(path, {"input": {"order": order}}, {"Idempotency-Key": str(order)})
            return None if reply.status == 503 else reply.expect(201)

        self._evidence.accepted[order] = wait_until(accepted, f"order {order} to be accepted")["id"]
        time.sleep(PAUSE)

    def _kill_worker(self, place: int) -> None:
        worker = self._workers[place]

        def is_paying() -> bool:
            ports = {connection.laddr.port for connection in psutil.Process(worker.pid).net_connections()}
            return any(call.method == "POST" and call.port in ports for call in self._shop.unanswered())

        worker.wait_for(is_paying, "the worker had a POST in flight")
        worker.kill()
        self._note(f"worker {place + 1}")
        self._workers[place] = add_worker(self._studio)

    def _kill_server(self, name: str, server: Server) -> None:
        wait_until(self._shop.unanswered, "a call to be in flight")
        server.kill()
        self._note(name)
        time.sleep(OUTAGE)
        server.start()

    def _note(self, part: str) -> None:
        self._evidence.kills.append(Kill(part, time.time(), len(self._shop.unanswered())))

    def _all_have_ended(self) -> bool:
        time.sleep(0.5)
        return all(run["status"] in ENDINGS for run in self._list("runs/?limit=1000"))

    def _list(self, path: str) -> list[Json]:
        page = self._studio.api.get(path).expect(200)
        return page["results"] + (self._list(page["next"]) if page["next"] else [])
