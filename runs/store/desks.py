"""Desks: where steps wait for an answer that comes from the database, such as a person's decision.

A desk learns of a question in the transaction that logs the step, so it sees each exactly once. Its own row decides
between answers that race; the winner reaches the run as a signal.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from flowstudio.sdk import Failure, Json, Leave, Value, say
from flowstudio.slices import slices
from runs.driver.world import Progress
from runs.store import signals
from runs.store.leases import Lease
from runs.wakeups import wake_workers

STEPS_IN_A_QUERY = 5000

Row = TypeVar("Row", bound=Model)
Steps = list[tuple[int, int]]
"""Each is a run's id and a step's number."""


@dataclass(slots=True)
class Question:
    run: Lease
    seq: int
    node: str
    key: str
    """Names the visit alike in a run and in its retries."""
    request: Json


@dataclass(frozen=True)
class Desk:
    """These are called inside a commit, which they must not fail: a fault is an answer."""

    open: Callable[[list[Question]], None]
    close: Callable[[Steps], None] = lambda _steps: None
    """The steps have ended unanswered."""
    take_back: Callable[[Steps], None] = lambda _steps: None
    """Their provisional answers do not stand: `runs.engine.provisional`."""
    hurry: Callable[[Steps], None] = lambda _steps: None
    """A tester wants to skip the waits."""


_desks: dict[str, Desk] = {}


def register(name: str, desk: Desk) -> None:
    _desks[name] = desk


def answer(run_id: int, seq: int, result: Value | Leave | Failure, events: Sequence[Json] = ()) -> None:
    """End the step. Call it in the transaction that settles the answer."""
    if isinstance(result, Failure):
        outcome: Json = {"error": result.as_json()}
    else:
        leave = result if isinstance(result, Leave) else Leave("out", result)
        outcome = {"port": leave.port, "output": leave.output}
    _signal(run_id, "answered", {"seq": seq, "events": events, **outcome})


def note(run_id: int, seq: int, events: Sequence[Json]) -> None:
    """Add to the record of a step that goes on waiting."""
    _signal(run_id, "noted", {"seq": seq, "events": events})


def serve(commits: Iterable[tuple[Lease, Progress]]) -> None:
    questions: dict[str, list[Question]] = defaultdict(list)
    withdrawn: dict[str, Steps] = defaultdict(list)
    taken_back: dict[str, Steps] = defaultdict(list)
    hurried: dict[str, Steps] = defaultdict(list)
    for run, progress in commits:
        for asking in progress.askings:
            questions[asking.desk].append(Question(run, asking.seq, asking.node, asking.key, asking.request))
        for seq, name in progress.withdrawn.items():
            withdrawn[name].append((run.id, seq))
        for seq, name in progress.taken_back.items():
            taken_back[name].append((run.id, seq))
        for seq, name in progress.hurried.items():
            hurried[name].append((run.id, seq))
    # Always in one order, so that two workers take the desks' locks alike.
    for name in sorted({*questions, *withdrawn, *taken_back, *hurried}):
        desk = _desks.get(name, _UNKNOWN)
        if name in withdrawn:
            desk.close(withdrawn[name])
        if name in taken_back:  # Before the questions: the next pass may ask for what this one gave back.
            desk.take_back(taken_back[name])
        if name in questions:
            desk.open(questions[name])
        if name in hurried:
            desk.hurry(hurried[name])


def rows_of(rows: QuerySet[Row], steps: Steps) -> Iterator[QuerySet[Row]]:
    """Those with the `run_id` and `seq` of the steps, in few queries."""
    numbers: dict[int, list[int]] = defaultdict(list)
    for run_id, seq in steps:
        numbers[run_id].append(seq)
    for run_id, of_run in sorted(numbers.items()):
        for some in slices(of_run, STEPS_IN_A_QUERY):
            yield rows.filter(run_id=run_id, seq__in=some)


def unanswered(log: Iterable[Json]) -> dict[int, str]:
    """The steps that still wait at the end of a log, with their desks."""
    waiting: dict[int, str] = {}
    for entry in log:
        if "asks" in entry:
            waiting[entry["seq"]] = entry["asks"]
        elif entry["kind"] == "step" and entry["status"] != "waiting":
            waiting.pop(entry["seq"], None)
    return waiting


def _signal(run_id: int, kind: str, details: Json) -> None:
    signals.send(run_id, kind, details)
    transaction.on_commit(wake_workers)


def _turn_away(questions: list[Question]) -> None:
    failure = Failure("unknown_desk", say("This step waits for an answer that nothing on this server gives."))
    for question in questions:
        answer(question.run.id, question.seq, failure)


_UNKNOWN = Desk(open=_turn_away)
