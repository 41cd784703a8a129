"""The forms of the main replies about runs, for the OpenAPI description."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct


class RunError(Struct):
    code: str
    message: str
    node: str | None = None


class NamedNode(Struct):
    name: str
    type: str


class ParentStep(Struct):
    run: int
    seq: int


class QueuePlace(Struct):
    reason: Literal["flow", "workspace", "worker", "no_worker"]
    place: int
    limit: int | None


class RunSummary(Struct):
    id: int
    number: int
    flow: int
    flow_name: str
    version: int | None
    status: Literal["queued", "running", "waiting", "paused", "succeeded", "failed", "cancelled"]
    outcome: str | None
    test: bool
    trigger: str
    requester: str | None
    requester_name: str | None
    title: str
    error: RunError | None
    failed_at: NamedNode | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    parent: ParentStep | None
    retry_of: int | None
    retried_by: str | None
    retried_by_name: str | None
    retried_as: int | None
    failed_items: int
    dead_ends: list[str]
    queue: QueuePlace | None


class CallInDoubt(Struct):
    run: int
    seq: int
    node: str
    name: str


class Run(RunSummary):
    input: Any
    output: Any
    unknown: list[CallInDoubt]


class LoopPass(Struct):
    loop: str
    index: int


class EdgeVerdict(Struct):
    id: str
    to: str
    taken: bool
    why: str


class Step(Struct):
    seq: int
    node: str
    scope: list[LoopPass]
    status: str
    attempts: int
    input: Any
    output: Any
    error: RunError | None
    events: list[dict[str, Any]]
    edges: list[EdgeVerdict]
    started_at: datetime
    finished_at: datetime | None
