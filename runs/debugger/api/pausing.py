"""A run under the debugger: its breakpoints, stepping, and changing its variables."""

from itertools import islice
from typing import Annotated, Any

from django.db import transaction
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer.expressions import is_name
from designer.graph.limits import MOST_ENTRIES
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.described import replies
from flowstudio.accounts.errors import forbidden
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, say, to_json
from runs.api.base import RunBaseView, WaitingView
from runs.api.controls import once_logged
from runs.api.replies import Run
from runs.debugger.api.limits import checked_text
from runs.engine.pauses import Position, positions
from runs.engine.state import State
from runs.models import FINISHED, WorkflowRun
from runs.store import logs, signals
from runs.store.plans import plan_of
from runs.wakeups import wake_workers

LARGEST_VARIABLE = 10_000
"""Bytes of JSON. A larger value is neither shown for changing nor taken."""
MOST_POSITIONS = 50

NodeIds = Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=MOST_ENTRIES["nodes"])]


class Breakpoints(Struct, forbid_unknown_fields=True):
    nodes: NodeIds


class Change(Struct, forbid_unknown_fields=True):
    key: str
    name: Annotated[str, Meta(max_length=200)]
    value: Any


class SignallingView(RunBaseView, WaitingView):
    def signal(self, run: WorkflowRun, kind: str, **details: object) -> None:
        signals.send(run.pk, kind, details | {"by": self.member.user.username})
        transaction.on_commit(wake_workers)

    def live_test(self, run_id: int) -> WorkflowRun:
        run = self.run(run_id)
        if not run.test:
            raise ApiError(409, "not_a_test", say("Only a test run has breakpoints and can be stepped through."))
        if run.status in FINISHED:
            raise ApiError(409, "finished", say("The run has already ended."))
        return run


class BreakpointsView(SignallingView):
    needs = {"PUT": Ability.EDIT}

    @replies(Run)
    def put(self, _request: Request, run_id: int) -> Response:
        """Replace the breakpoints of a test run that is under way."""
        run = self.live_test(run_id)
        if not run.log_length:  # A signal would take it out of the queue.
            raise ApiError(409, "not_begun", say("The run has not begun."))
        self.signal(run, "breakpoints", nodes=self.body(Breakpoints).nodes)
        return once_logged(run)


class StepView(SignallingView):
    needs = {"POST": Ability.EDIT}

    @replies(Run)
    def post(self, _request: Request, run_id: int) -> Response:
        """Let a paused test run take one step."""
        run = _paused(self.live_test(run_id))
        self.signal(run, "resume", step=True)
        return once_logged(run)


class VariablesView(SignallingView):
    needs = {"GET": Ability.READ, "POST": Ability.EDIT}

    def get(self, _request: Request, run_id: int) -> Response:
        """List where each branch of a paused run stands, with its variables."""
        run = self.run(run_id)
        state = _state_of(run)
        shown = islice(positions(state), MOST_POSITIONS if state.paused else 0)
        return Response({"results": [_position_json(position, state) for position in shown], "next": None})

    @replies(Run)
    def post(self, _request: Request, run_id: int) -> Response:
        """Change a variable on one branch of a paused run. For a real run that takes an admin."""
        run, body = self.run(run_id), self.body(Change)
        if not (run.test or self.member.can(Ability.ADMIN)):
            raise forbidden()
        if not is_name(body.name):
            raise ApiError(400, "bad_request", say("“{name}” cannot be the name of a variable.", name=body.name))
        checked_text(body.value, LARGEST_VARIABLE)
        state = _state_of(_paused(run))
        position = next((position for position in positions(state) if position.key == body.key), None)
        if position is None or run.signals.filter(kind__in=["resume", "cancel"]).exists():
            raise ApiError(409, "moved_on", say("The run has moved on from there."))
        with transaction.atomic():
            self.signal(run, "change", key=body.key, seq=position.seq, name=body.name, value=body.value)
            if not run.test:
                was = position.variables(state).get(body.name)
                old = was if len(to_json(was)) <= LARGEST_VARIABLE else "…"
                self.record("run.variable_changed", run, old={body.name: old}, new={body.name: body.value})
        return once_logged(run)


def _paused(run: WorkflowRun) -> WorkflowRun:
    if run.status != "paused" or not run.log_length:
        raise ApiError(409, "not_paused", say("The run must have begun, and be paused."))
    return run


def _state_of(run: WorkflowRun) -> State:
    state = State(plan_of(run.version_id))
    for entry in logs.entries(run.pk) if run.status == "paused" else ():
        state.apply(entry)
    return state


def _position_json(position: Position, state: State) -> Json:
    variables = position.variables(state)
    large = [name for name, value in variables.items() if len(to_json(value)) > LARGEST_VARIABLE]
    small = {name: value for name, value in variables.items() if name not in large}
    return position.as_json() | {"variables": small, "large": large}
