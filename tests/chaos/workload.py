"""The flows that the storm runs, and the shop that they call."""

import asyncio
import random
import time
from dataclasses import dataclass

from aiohttp import web

from flowstudio.sdk import Json
from tests.runs.flows import flow, for_each, node, start, subflow, wait
from tests.support.service import Service

STAGES = {"look": 0, "reserve": 1, "pay": 1, "item-0": 2, "item-1": 2, "item-2": 2, "mail": 2, "ship": 3}
"""A call can only follow those of earlier stages."""
SAFE_CALLS = {"look", "reserve", "item-0", "item-1", "item-2", "ship"}
PAYING_CALLS = {"look", "pay", "mail"}


@dataclass
class Call:
    order: int
    name: str
    method: str
    key: str
    port: int
    """The caller's end of the connection."""
    arrived_at: float
    answered_at: float | None = None


class Shop:
    """Answers after a short while with the call's place in `calls`, so a recorded output names the call behind it."""

    def __init__(self, service: Service) -> None:
        self.url = service.url
        self.calls: list[Call] = []
        self._delays = random.Random(0)
        service.handle("/", self._answer)

    def unanswered(self) -> list[Call]:
        return [call for call in self.calls if call.answered_at is None]

    async def _answer(self, request: web.BaseRequest) -> web.Response:
        _, port = request.get_extra_info("peername", ("", 0))
        order, name, key = int(request.query["order"]), request.query["name"], request.headers["Idempotency-Key"]
        call, serial = Call(order, name, request.method, key, port, time.time()), len(self.calls)
        self.calls.append(call)
        await asyncio.sleep(self._delays.uniform(0.1, 2))
        call.answered_at = time.time()
        return web.json_response({"serial": serial})


def flows(shop: Shop) -> tuple[Json, Json, Json]:
    """A child flow; a flow of safe steps only, with a timer, a parallel loop and that child; a flow with two POSTs."""

    def call(name: str, method: str = "GET", suffix: str = "", **keys: str) -> Json:
        query = {"order": "${input.order}", "name": name + suffix}
        return node(name, "http", config={"method": method, "url": shop.url, "query": query}, **keys)

    child = [start(), call("ship", "PUT")]
    safe = [
        start(),
        call("look"),
        call("reserve", "PUT"),
        wait("nap", 2),
        for_each("items", "range(0, 3)", concurrency=3),
        call("item", suffix="-${item}", parent="items"),
        subflow("child", "child", {"order": "${input.order}"}),
    ]
    paying = [start(), call("look"), call("pay", "POST"), call("mail", "POST")]
    return flow(child, key="child"), flow(safe, key="safe"), flow(paying, key="paying")


def pays(order: int) -> bool:
    return order % 2 == 1
