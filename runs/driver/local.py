"""A world with no database: a run of a file, whose children are files beside it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from uuid import uuid4

from designer.commands import check_file
from designer.graph.document import Document
from flowstudio.sdk import Failure, Json, Leave, StepPlace, Value, from_json, say
from runs.driver.calls import Attempt
from runs.driver.circuit import Circuit
from runs.driver.driver import Driver
from runs.driver.facilities import Facilities
from runs.driver.world import (
    MAX_DEPTH,
    Call,
    ChildRequest,
    Ending,
    Progress,
    Signal,
    child_ended,
    needs_server,
    now,
    too_deep,
)
from runs.engine.engine import Engine
from runs.engine.history import History, moment
from runs.engine.journal import restore
from runs.engine.plan import Node, Plan
from runs.engine.scribe import Terms

SUFFIXES = ("", ".yaml", ".yml", ".json")


@dataclass
class Surroundings:
    """What a run and all its children share."""

    folder: Path
    facilities: Facilities
    env: Json = field(default_factory=dict)
    circuits: dict[Node, Circuit] = field(default_factory=lambda: defaultdict(Circuit))
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    run_ids: "count[int]" = field(default_factory=lambda: count(1))
    plans: dict[str, Plan] = field(default_factory=dict)

    def plan_of(self, name: str) -> Plan:
        if name not in self.plans:
            self.plans[name] = _plan_beside(self.folder, name)
        return self.plans[name]


class LocalRun:
    def __init__(self, plan: Plan, terms: Terms, around: Surroundings, depth: int = 0) -> None:
        self.id = next(around.run_ids)
        self.history = History(plan)
        self.on_step: Callable[[Json], None] = lambda _step: None
        self.started_at = moment(now())
        self._around, self._depth, self._origin = around, depth, uuid4().hex
        self._engine = Engine(plan, terms)
        self._driver = Driver(self._engine, self, around.turn, parks=False)
        self._signals: list[Signal] = []
        self._values: dict[str, bytes] = {}
        self._children: dict[int, asyncio.Task[None]] = {}
        self._child_runs: dict[int, LocalRun] = {}

    async def run(self) -> tuple[str, Ending]:
        facts = {"id": self.id, "number": self.id, "started_at": self.started_at.isoformat(), "requester": None}
        self._engine.begin(facts, self._around.env, now())
        try:
            last = await self._driver.drive()
        finally:
            for child in self._children.values():
                child.cancel()
        assert last.ending
        return last.status, last.ending

    def signal(self, kind: str, details: Json) -> None:
        self._signals.append(Signal(0, kind, details))
        self._driver.poke()

    async def commit(self, progress: Progress) -> list[Signal]:
        self._values |= progress.values
        load = cache(lambda digest: from_json(self._values[digest]))
        for line in progress.lines:
            if step := self.history.add(restore(from_json(line), load)):
                self.on_step(step)
        for news in progress.breakers:
            node = self._engine.state.plan.nodes[news.node]
            self._around.circuits[node] = self._around.circuits[node].told(news)
        for request in progress.children:
            self._children[request.seq] = asyncio.create_task(self._run_child(request))
        for asking in progress.askings:
            self.signal("answered", {"seq": asking.seq, "error": needs_server().as_json()})
        await asyncio.sleep(0)  # The children begin.
        for seq, gently in progress.abandoned.items():
            if child := self._child_runs.get(seq):
                child.signal("cancel", {"gently": gently})
        signals, self._signals = self._signals, []
        return signals

    async def call(self, call: Call) -> Value | Leave | Failure:
        try:
            if call.step.attempts == 1:
                self._pass_breaker(call.step.node)
        except Failure as refusal:
            return refusal
        place = StepPlace(0, 0, self.id, 1, call.step.seq, call.step.node.id, test=False)
        return await Attempt(call, self._around.facilities, place, self._origin).make()

    def _pass_breaker(self, node: Node) -> None:
        if node.spec.breaker:
            self._around.circuits[node] = self._around.circuits[node].letting_through(node.spec.breaker.cooldown)

    async def _run_child(self, request: ChildRequest) -> None:
        try:
            if self._depth >= MAX_DEPTH:
                raise too_deep()
            self._pass_breaker(self._engine.state.plan.nodes[request.node])
            plan = self._around.plan_of(request.flow)
        except Failure as failure:
            details = {"seq": request.seq, "error": failure.as_json()}
        else:
            child = LocalRun(plan, Terms(request.input, request.step_budget), self._around, self._depth + 1)
            self._child_runs[request.seq] = child
            details = child_ended(request.seq, child.id, *await child.run())
            del self._child_runs[request.seq]
        self.signal("child_ended", details)


async def run_to_end(
    document: Document, given: Json, around: Surroundings, on_step: Callable[[Json], None] | None = None
) -> Json:
    """Gives the run with its steps, in the API's form, and closes the facilities."""
    try:
        run = LocalRun(Plan(document), Terms(given), around)
        run.on_step = on_step or run.on_step
        status, ending = await run.run()
    finally:
        await around.facilities.close()
    return {
        "id": run.id,
        "flow": document.key,
        "version": None,
        "status": status,
        "input": given,
        "output": ending.output,
        "error": ending.error,
        "started_at": run.started_at,
        "finished_at": moment(now()),
        "failed_items": ending.failed_items,
        "dead_ends": ending.dead_ends,
        "steps": list(run.history.steps.values()),
    }


def _plan_beside(folder: Path, name: str) -> Plan:
    candidates = (folder / f"{name}{suffix}" for suffix in SUFFIXES if name.isprintable() and Path(name).name == name)
    path = next((path for path in candidates if path.is_file()), None)
    if path is None:
        raise Failure("unknown_flow", say("There is no flow file “{name}” beside this one.", name=name))
    document, problems = check_file(path)
    if document is None:
        first = next(problem for problem in problems if problem.severity == "error")
        raise Failure("invalid_flow", say("The flow “{name}” has an error: {error}", name=name, error=first.phrase))
    return Plan(document)
