"""What earlier runs did, so that a retry goes on from the failure and does nothing twice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flowstudio.sdk import Json, Value
from runs.engine import errors
from runs.engine.plan import Plan
from runs.engine.scope import Scope, Step, item_keys
from runs.engine.state import UNDER_WAY, State


@dataclass(slots=True)
class Recorded:
    type: str
    facts: Json
    entry: Json
    """The step's entries, merged. `at` is when it started."""
    acted: bool
    """It may have changed something outside, so it is not run again even if its request would now differ."""


class Recording:
    def __init__(self) -> None:
        self.steps: dict[str, Recorded] = {}
        self.children: dict[str, int] = {}
        """For a step whose child did not succeed: that child, to be retried in turn."""
        self.first_run: Json | None = None
        self._passes_that_acted: dict[str, set[str]] = {}

    def lost_items(self, loop_key: str, items: list[Value]) -> bool:
        acted_on = self._passes_that_acted.get(loop_key)
        return acted_on is not None and not acted_on <= set(item_keys(items))

    def add(self, plan: Plan, log: Iterable[Json], settled: Mapping[int, bool]) -> None:
        """Take in a run, the oldest first. `settled` says, by step, whether a call in doubt happened."""
        state = State(plan)
        steps: dict[Step, Json] = {}
        for entry in log:
            if step := state.apply(entry):
                steps[step] = steps[step] | entry | {"at": steps[step]["at"]} if step in steps else entry

        self.first_run = self.first_run or state.facts.get("run")

        last_act: dict[Scope, int] = {}
        for step, entry in steps.items():
            if _acted(step, entry):
                self._note_act(step, entry["n"], last_act)
        for step, entry in steps.items():
            result = _result(step, entry, settled.get(step.seq), last_act.get(step.scope, 0))
            if result is None:
                self.steps.pop(step.key, None)
                if "child" in entry:
                    self.children[step.key] = entry["child"]
            elif entry.get("uncertain") or not (entry.get("reused") and step.key in self.steps):
                self.steps[step.key] = Recorded(step.node.type.type, state.facts, result, _acted(step, entry))

    def _note_act(self, step: Step, n: int, last_act: dict[Scope, int]) -> None:
        scope = step.scope
        last_act[scope] = n
        while scope.owner and scope.owner.loop:
            if scope.owner.loop.items is not None:
                self._passes_that_acted.setdefault(scope.owner.key, set()).add(scope.owner.loop.key(scope.index))
            scope = scope.owner.scope
            last_act[scope] = n


def _acted(step: Step, entry: Json) -> bool:
    if "child" in entry:
        return True
    if step.node.type.perform is None or step.node.spec.disabled or "input" not in entry:
        return False
    if not (entry["status"] == "succeeded" or entry.get("uncertain") or step.calling):
        return False
    return step.node.type.effect(step.node.settings_from(entry["input"])) == "writes"


def _result(step: Step, entry: Json, happened: bool | None, last_act: int) -> Json | None:
    """What stands for the step in a retry; `None` if it is to run again."""
    if entry.get("uncertain") or (step.calling and not step.safe_to_repeat):
        if happened is None:
            error = errors.cut_off().as_json() | {"node": step.node.id}
            return entry | {"status": "failed", "error": error, "uncertain": True}
        return entry | {"status": "succeeded", "port": "out", "output": None} if happened else None
    if entry["status"] in UNDER_WAY or entry["status"] == "cancelled":
        return None
    if entry["status"] == "succeeded":
        return entry
    # A failure stands once its fallback has been relied on: both ways must not be paid for.
    handled = any(edge["taken"] for edge in entry.get("edges", ()))
    return entry if handled and (last_act > entry["n"] or not step.scope.doomed) else None
