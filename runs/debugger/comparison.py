"""Two runs side by side: the path that each took, where they part, and the values that differ."""

from collections.abc import Iterator
from itertools import islice

from designer.expressions import MISSING
from flowstudio.sdk import Json, Value, to_json_text
from runs.debugger.trace import Trace, Traced
from runs.debugger.values import differences
from runs.debugger.verdicts import Cause
from runs.engine.state import UNDER_WAY

MOST_DIFFERENCES = 200
MOST_FOR_A_VALUE = 20
LONGEST_VALUE = 500


def compare(before: Trace, after: Trace, cause: Cause | None) -> Json:
    rows = list(islice(_rows(before, after), MOST_DIFFERENCES + 1))
    return {
        "cause": cause and cause.as_json(),
        "before": _side(before, cause),
        "after": _side(after, cause),
        "differences": rows[:MOST_DIFFERENCES],
        "more": len(rows) > MOST_DIFFERENCES,
    }


def _side(trace: Trace, cause: Cause | None) -> Json:
    end = trace.state.end or {}
    step = trace.steps.get(cause.step.place) if cause and cause.step else None
    return {
        "status": end.get("status"),
        "error": end.get("error"),
        "nodes": {step.node.id: step.status for step in trace.steps.values()},
        "edges": list({edge.id: None for step in trace.steps.values() for edge in step.taken}),
        "parting": step and {"seq": step.facts["seq"], "passes": step.passes, "checks": _checks(step)},
    }


def _checks(step: Traced) -> list[Json]:
    """The comparisons that decided where the step went."""
    at_edges = (check for edge in step.facts.get("edges", ()) for check in edge.get("why", {}).get("checks", ()))
    return [*step.facts.get("checks", ()), *at_edges]


def _rows(before: Trace, after: Trace) -> Iterator[Json]:
    if before.state.end and after.state.end:
        outputs = before.state.end.get("output"), after.state.end.get("output")
        yield from _value_rows({"node": None, "passes": [], "part": "result"}, *outputs)
    for step in after.steps.values():
        was = before.steps.get(step.place)
        if was is None or not step.node.type.ports:  # What an end gives is the result.
            continue
        where = {"node": step.node.id, "passes": step.passes}
        if was.request and step.request:
            yield from _value_rows(where | {"part": "request"}, _asked(was), _asked(step))
        if not {was.status, step.status} & {*UNDER_WAY, "cancelled"}:
            yield from _value_rows(where | {"part": "output"}, was.facts["output"], step.facts["output"])


def _asked(step: Traced) -> Value:
    return {key: step.facts[key] for key in ("flow", "input")} if "flow" in step.facts else step.facts["input"]


def _value_rows(where: Json, before: Value, after: Value) -> Iterator[Json]:
    """A value that one side lacks is left out of its row."""
    found = differences(before, after)
    for path, *values in islice(found, MOST_FOR_A_VALUE):
        sides = zip(("before", "after"), values, strict=True)
        yield where | {"path": path} | {side: _shortened(value) for side, value in sides if value is not MISSING}
    if next(found, None):
        yield where | {"path": [], "more": True}


def _shortened(value: object) -> object:
    text = value if isinstance(value, str) else to_json_text(value)
    return value if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
