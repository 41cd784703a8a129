"""How a step begins and ends: the entries that the engine writes for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from designer.graph.inputs import fit_input
from flowstudio.sdk import Ask, Failure, ForEach, Json, Leave, Outcome, Perform, Repeat, RunFlow, Sleep, Value
from runs.engine import errors
from runs.engine.branch import Branch, Result
from runs.engine.joins import Visit
from runs.engine.journal import Journal
from runs.engine.plan import Node
from runs.engine.reader import LoneReader, Reader
from runs.engine.recording import Recorded, Recording
from runs.engine.routing import route
from runs.engine.scope import BEGINNING, Scope, Step
from runs.engine.state import UNCATCHABLE, State

_LASTING = (Sleep, RunFlow, Ask, ForEach, Repeat)


@dataclass(slots=True)
class Terms:
    """What sets one run of a flow apart."""

    input: Value
    step_budget: int | None = None
    """What a parent has left."""
    really_send: frozenset[str] | None = None
    """In a test run, the nodes that may act outside."""
    recording: Recording | None = None
    breakpoints: Sequence[str] = ()
    pins: Mapping[str, Leave] = field(default_factory=dict)
    """The nodes that are not carried out, and what they give."""
    alone: bool = False
    """The flow is one node, cut out of a draft."""


class Scribe:
    """Every change to a run goes through `write`: into the journal first, then into the state."""

    def __init__(self, state: State, terms: Terms) -> None:
        self.state = state
        self.terms = terms
        self.journal = Journal()
        self.now = 0
        self._reader_type = LoneReader if terms.alone else Reader
        self.to_start: dict[int, Step] = {}
        """Calls, children and questions that are logged, and that nobody has started yet."""
        self.max_steps = state.plan.limits.max_steps
        if terms.step_budget is not None:
            self.max_steps = min(self.max_steps, terms.step_budget)

    def write(self, kind: str, fields: Json) -> Step | None:
        entry = {"n": self.state.n + 1, "kind": kind, "at": self.now, **fields}
        try:
            self.journal.append(entry)
        except Failure:
            # Events only describe a call, so they must not keep its result from being recorded.
            if not entry.pop("events", None):
                raise
            self.journal.append(entry)
        return self.state.apply(entry)

    def visit(self, scope: Scope, visit: Visit) -> None:
        node = visit.node
        head: Json = {"seq": self.state.last_seq + 1, "node": node.id}
        if scope.number:
            head["scope"] = scope.number
        if visit.via[0] != BEGINNING:
            head["via"] = visit.via
        if visit.cancels:
            head["cancels"] = visit.cancels
        branch = scope.peek(node, visit.via)
        key = ""
        if self.terms.recording or self.state.changes:
            key = scope.key_of(node, scope.next_turn(node, visit.via, branch))
            if changed := self.state.changes.get((key, False)):
                head["changed"], branch = changed, branch.with_values(changed)
        reader = self.reader(scope, branch, key)
        try:
            self._check_limits(scope, node)
            self._begin(head, node, reader, key)
        except Failure as failure:
            if reader.reads and failure.code != "too_large":
                head["input"] = reader.reads
            self._fail(head, node, self.reader(scope, branch, key), error_at(node, failure))

    def succeed(self, step: Step, outcome: Value | Leave, more: Json) -> None:
        head = {"seq": step.seq, **more}
        try:
            self._succeed(head, step.node, self._reader_for(step), outcome, leads_on=not step.doomed)
        except Failure as failure:
            if step.calling and not step.safe_to_repeat:  # It was done, so it must not look as if it was not.
                self.fail_in_doubt(step, errors.outcome_unknown(failure.phrase), {})
            else:
                self.fail(step, error_at(step.node, failure), {})

    def fail(self, step: Step, error: Json, more: Json) -> None:
        self._fail({"seq": step.seq, **more}, step.node, self._reader_for(step), error, leads_on=not step.doomed)

    def fail_in_doubt(self, step: Step, failure: Failure, more: Json) -> None:
        self.fail(step, error_at(step.node, failure), more | {"uncertain": True})

    def attempt(self, step: Step, more: Json) -> None:
        self.write("step", {"seq": step.seq, "status": "running", "attempts": step.attempts + 1, "error": None, **more})
        self.to_start[step.seq] = step

    def reader(self, scope: Scope, branch: Branch, key: str) -> Reader:
        """What went well in a run being retried is worked out with the time and the settings of then."""
        reader = self._reader_type(self.state, scope, branch, self.now, key)
        if self.terms.recording and (then := self.terms.recording.moments.get(key)):
            reader.now, reader.ends_at = then.began, then.ended
            reader.facts = {"run": then.facts["run"], "env": reader.facts["env"] | then.facts["env"]}
        return reader

    def _reader_for(self, step: Step) -> Reader:
        return self.reader(step.scope, step.branch, step.key if self.terms.recording or self.state.changes else "")

    def _begin(self, head: Json, node: Node, reader: Reader, key: str) -> None:
        if node is self.state.plan.start:
            reader.input = fit_input(self.state.plan.inputs, self.terms.input)
            return self._succeed(head, node, reader, reader.input)
        if node.spec.disabled:
            return self._succeed(head, node, reader, None)
        if node.id in self.terms.pins:
            return self._give_pin(head, node, reader, self.terms.pins[node.id])
        recorded = self._recorded(node, key)
        if recorded and (recorded.acted or recorded.entry["status"] == "failed"):
            return self._reuse(head, node, reader, recorded)

        settings = node.settings.read(reader)
        outcome = _decide(node, settings, reader.now)
        if isinstance(outcome, Perform):
            return self._call(head, node, reader, settings, recorded)
        if recorded and _stands_for(recorded, outcome):
            return self._reuse(head, node, reader, recorded)
        if (
            isinstance(outcome, ForEach)
            and self.terms.recording
            and self.terms.recording.lost_items(key, outcome.items)
        ):
            raise errors.items_changed()
        if reader.reads:
            head = head | {"input": reader.reads}
        if reader.checks:
            head = head | {"checks": reader.checks}
        if isinstance(outcome, _LASTING):
            return self._last(head | _lasting(outcome))
        if recorded and recorded.entry.get("output") == (outcome.output if isinstance(outcome, Leave) else outcome):
            head = head | {"reused": True}
        return self._succeed(head, node, reader, outcome)

    def _give_pin(self, head: Json, node: Node, reader: Reader, pin: Leave) -> None:
        if node.settings.variables and isinstance(pin.output, dict):  # A `set` node's output is its variables.
            reader.sets = pin.output
        self._succeed(head | {"pinned": True}, node, reader, pin)

    def _recorded(self, node: Node, key: str) -> Recorded | None:
        recording = self.terms.recording
        if recording is None:
            return None
        if recording.lost_track_of(self.state.plan, node):
            raise errors.flow_changed()
        recorded = recording.steps.get(key)
        return recorded if recorded and recorded.type == node.type.type else None

    def _check_limits(self, scope: Scope, node: Node) -> None:
        plan = self.state.plan
        if scope.visits.get(node, 0) >= plan.limits.max_visits:
            cycle = scope.level.shape.cycle_through(node.id) or [node.id]
            raise errors.endless_cycle([plan.nodes[member].name for member in cycle], plan.limits.max_visits)
        if self.state.spent >= self.max_steps:
            raise errors.too_many_steps(self.max_steps)

    def _call(self, head: Json, node: Node, reader: Reader, settings: Json, recorded: Recorded | None) -> None:
        request = {name: value for name, value in settings.items() if value is not None}
        if recorded and recorded.entry.get("input") == request:
            return self._reuse(head, node, reader, recorded)
        head = head | {"input": request}
        really_send = self.terms.really_send
        if really_send is not None and node.id not in really_send and node.type.effect(settings) != "reads":
            port = next(iter(node.type.ports_of(settings)), "out")
            return self._succeed(head | {"withheld": True}, node, reader, Leave(port, node.type.pretend))
        return self._last(head | {"status": "running", "attempts": 1})

    def _last(self, fields: Json) -> None:
        step = self.write("step", fields)
        if step and (step.calling or step.flow or step.asks):
            self.to_start[step.seq] = step

    def _reuse(self, head: Json, node: Node, reader: Reader, recorded: Recorded) -> None:
        was = recorded.entry
        head = head | {key: was[key] for key in ("input", "child", "withheld") if key in was} | {"reused": True}
        if was["status"] == "cancelled":
            self.write("step", head | {"status": "waiting", "outrun": True})
        elif was["status"] == "failed":
            self._fail(head | {"uncertain": True} if was.get("uncertain") else head, node, reader, was["error"])
        else:
            self._succeed(head, node, reader, Leave(was.get("port", "out"), was.get("output")))

    def _succeed(
        self, head: Json, node: Node, reader: Reader, outcome: Value | Leave, *, leads_on: bool = True
    ) -> None:
        port, output = (outcome.port, outcome.output) if isinstance(outcome, Leave) else ("out", outcome)
        fields = {**head, "status": "succeeded", "output": output}
        if port != "out":
            fields["port"] = port
        if node.settings.answered and isinstance(output, dict) and isinstance(values := output.get("values"), dict):
            # A pin may leave a field out, which then keeps its value.
            kept = (reader.branch.variables.keys() | reader.input.keys()) - values.keys()
            reader.sets = {name: values.get(name) for name in node.settings.answered if name not in kept}
        if node.spec.save_as and not node.spec.disabled:
            reader.sets = reader.sets | {node.spec.save_as: output}
        if reader.sets:
            fields["sets"] = True if reader.sets is output else reader.sets
        if leads_on:
            self._choose_edges(fields, node, port, reader)
        self.write("step", fields)

    def _fail(self, head: Json, node: Node, reader: Reader, error: Json, *, leads_on: bool = True) -> None:
        output = {"error": {"code": error["code"], "message": error["message"]}}
        fields = {**head, "status": "failed", "error": error, "output": output, "port": "error"}
        if leads_on and error["code"] not in UNCATCHABLE:
            self._choose_edges(fields, node, "error", reader)
        self.write("step", fields)

    def _choose_edges(self, fields: Json, node: Node, port: str, reader: Reader) -> None:
        if reader.key and (changed := self.state.changes.get((reader.key, True))):
            fields["changed"], reader.branch = fields.get("changed", {}) | changed, reader.branch.with_values(changed)
        if node.outgoing:
            reader.own = node.id, Result(0, fields["output"], fields.get("failed"))
            reader.reads, reader.now = {}, reader.ends_at
            try:
                fields["edges"] = route(node, port, reader)
            except Failure as failure:
                fields["error"] = error_at(node, failure)


def error_at(node: Node, failure: Failure) -> Json:
    return failure.as_json() | {"node": node.id}


def _decide(node: Node, settings: Json, now: int) -> Outcome:
    try:
        return node.type.decide(settings, now) if node.type.decide else Perform()
    except Failure:
        raise
    except Exception as error:
        raise errors.node_fault(error) from error


def _stands_for(recorded: Recorded, outcome: Outcome) -> bool:
    """A wait is not served twice, nor the same question asked twice."""
    if isinstance(outcome, Ask):
        return (recorded.borrowed or not outcome.provisional) and recorded.entry.get("input") == outcome.request
    return isinstance(outcome, Sleep)


def _lasting(outcome: Sleep | RunFlow | Ask | ForEach | Repeat) -> Json:
    match outcome:
        case Sleep(until):
            return {"status": "waiting", "until": until}
        case RunFlow(flow, given):
            return {"status": "waiting", "flow": flow, "input": given}
        case Ask(desk, request, provisional):
            asked = {"status": "waiting", "asks": desk, "input": request}
            return asked | {"provisional": provisional} if provisional else asked
        case ForEach(items, concurrency, carry_on):
            loop = {"most_passes": len(items), "concurrency": concurrency, "carry_on": carry_on}
            return {"status": "running", "loop": loop, "items": items, "passes": len(items)}
        case Repeat(most):
            return {"status": "running", "loop": {"most_passes": most, "concurrency": 1, "carry_on": False}}
