"""Provisional answers, such as the “new” of a node that goes on only once for each key.

One becomes final as soon as its scope changes something outside. If the work goes wrong before that, the answer is
taken back: the work can then be tried again, and nothing is done twice.
"""

from dataclasses import dataclass, field

from flowstudio.sdk import Json
from runs.engine.scope import Scope, Step


@dataclass(slots=True)
class _Open:
    desks: dict[int, str] = field(default_factory=dict)
    """By step."""
    troubled: bool = False
    """A step has failed since, though an edge may have handled it."""


class Provisional:
    def __init__(self) -> None:
        self._open: dict[Scope, _Open] = {}
        self.taken_back: dict[int, str] = {}
        """The steps whose desks have yet to be told."""
        self.acted = False
        """The run may have changed something outside."""

    def step_ended(self, step: Step, entry: Json) -> None:
        if step.asks and step.provisional:
            # A step that is cancelled may have been answered without hearing of it.
            if entry["status"] == "cancelled" or entry.get("port") == step.provisional:
                self._open.setdefault(step.scope, _Open()).desks[step.seq] = step.asks
        elif _may_have_acted(step, entry):
            self._make_final(step.scope)
        elif entry["status"] == "failed" and step.scope in self._open:
            self._open[step.scope].troubled = True

    def scope_ended(self, scope: Scope, status: str) -> None:
        if not (answers := self._open.pop(scope, None)):
            return
        if answers.troubled or status != "succeeded":
            self.taken_back |= answers.desks
        elif scope.owner:  # The loop may only be choosing the items that a later step works on.
            self._open.setdefault(scope.owner.scope, _Open()).desks |= answers.desks

    def _make_final(self, scope: Scope) -> None:
        self.acted = True
        self._open.pop(scope, None)
        if scope.owner:
            self._make_final(scope.owner.scope)


def _may_have_acted(step: Step, entry: Json) -> bool:
    if step.flow:
        return "harmless" not in entry
    done = entry["status"] == "succeeded" or "uncertain" in entry or "outrun" in entry or "maybe_done" in entry
    return done and bool(step.calling or step.asks) and not step.safe_to_repeat
