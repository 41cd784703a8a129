"""What passes between a driver and the world that it runs in."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from flowstudio.sdk import Failure, Json, Leave, Value, say
from runs.engine.errors import outcome_unknown
from runs.engine.scope import Step

MAX_DEPTH = 20


def now() -> int:
    return time.time_ns() // 1_000_000


class Signal(Struct):
    id: int
    kind: str
    details: Json


class ChildRequest(Struct):
    seq: int
    node: str
    flow: str
    input: Json
    step_budget: int
    retries: int | None
    """The child that this step had in the run being retried."""
    cooldown: float | None
    """Of the node's breaker."""


class Asking(Struct):
    desk: str
    seq: int
    node: str
    key: str
    request: Json


class BreakerNews(Struct):
    node: str
    succeeded: bool
    most_failures: int
    cooldown: float


class Ending(Struct):
    output: Value = None
    error: Json | None = None
    steps: int = 0
    failed_items: int = 0
    dead_ends: list[str] = []
    unknown: list[Json] = []
    in_doubt: bool = False
    outcome: str = ""
    """The name of the end that it reached, if it succeeded."""
    acted: bool = True
    """It may have changed something outside."""


class Progress(Struct, kw_only=True):
    """All that a run has to store, whole or not at all."""

    status: str
    lines: list[bytes]
    last_n: int
    values: dict[str, bytes] = {}
    worked_ms: int = 0
    advanced: bool = True
    """A step has ended."""
    heard: list[int] = []
    """The signals that `lines` account for."""
    children: list[ChildRequest] = []
    abandoned: dict[int, bool] = {}
    """The steps whose children are to be cancelled, and whether gently: hearing out calls that have left."""
    askings: list[Asking] = []
    withdrawn: dict[int, str] = {}
    """The steps that no longer wait for an answer, with their desks."""
    taken_back: dict[int, str] = {}
    """Those whose provisional answers do not stand."""
    hurried: dict[int, str] = {}
    """The same for steps whose wait a tester wants to skip."""
    breakers: list[BreakerNews] = []
    usage: dict[str, int] = {}
    """Since the last commit: `steps`, `tokens`, and `calls:TYPE` for each node type."""
    release: bool = False
    """The run leaves memory: it has ended, or is parked until `due_at` or a signal."""
    due_at: int | None = None
    taken: list[str] | None = None
    """With `release`, the edges taken so far."""
    ending: Ending | None = None


@dataclass(slots=True)
class Call:
    """An attempt at a step, while it is made."""

    step: Step
    events: list[Json] = field(default_factory=list)
    is_unsent: Callable[[], bool] = lambda: True
    """Nothing has left yet, as while it waits for its turn under a rate cap."""


class World(Protocol):
    async def commit(self, progress: Progress) -> list[Signal]:
        """Store it, and give the signals that wait."""

    async def call(self, call: Call) -> Value | Leave | Failure:
        """Make one attempt."""


def too_deep() -> Failure:
    return Failure("too_deep", say("Flows call each other more than {most} levels deep.", most=MAX_DEPTH))


def needs_server() -> Failure:
    return Failure("needs_server", say("This step needs the server. Import the flow there and run it."))


def child_ended(seq: int, child: int, status: str, ending: Ending) -> Json:
    """The details of the signal that tells a parent."""
    error = ending.error
    if ending.in_doubt:  # Whatever else went wrong, no error edge of the parent may pass over that.
        error = outcome_unknown(say("It was a request of the other flow.")).as_json()
    elif status == "cancelled":
        error = Failure("child_cancelled", say("The run of the other flow was cancelled.")).as_json()
    elif error:
        error = {key: error[key] for key in ("code", "message", "phrase") if key in error}
    details = {"seq": seq, "child": child, "child_steps": ending.steps, "output": ending.output, "error": error}
    return details | {"harmless": True} if error and not ending.acted else details
