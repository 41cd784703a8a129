"""Gathers what a run has to store, from one commit to the next."""

from collections import Counter
from collections.abc import Iterable

from flowstudio.sdk import Failure, Json, Leave, Value
from runs.driver.world import Asking, BreakerNews, Call, ChildRequest, Ending, Progress, Signal
from runs.engine.engine import Engine
from runs.engine.scope import Step


class Outbox:
    """News from outside reaches the engine through here, since more than the log has to account for it."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._steps_ended = engine.state.steps_ended
        self._heard: list[int] = []
        self._breakers: list[BreakerNews] = []
        self._hurried: dict[int, str] = {}
        self._usage: Counter[str] = Counter()

    @property
    def is_empty(self) -> bool:
        return not (self._engine.journal.lines or self._engine.to_stop or self._heard)

    def called(self, call: Call) -> None:
        self._usage[f"calls:{call.step.node.type.type}"] += 1

    def answered(self, call: Call, result: Value | Leave | Failure, time: int) -> None:
        self._usage["tokens"] += sum(event["total"] for event in call.events if event["kind"] == "tokens")
        self._engine.answer(call.step.seq, result, call.events, time)
        self._tell_breaker(call.step, result.code if isinstance(result, Failure) else None)

    def heard(self, signal: Signal, time: int) -> None:
        step = self._engine.state.steps.get(signal.details.get("seq", 0))
        self._engine.signal(signal.kind, signal.details, time)
        self._heard.append(signal.id)
        if signal.kind == "skip_waits":
            self._hurried = _desks(self._engine.state.steps.values())
        if step:
            self._tell_breaker(step, (signal.details.get("error") or {}).get("code"))

    def take(self, *, status: str, worked_ms: int, release: bool, due_at: int | None) -> Progress:
        engine, state = self._engine, self._engine.state
        stopped, engine.to_stop = engine.to_stop, []
        handed_on = [step for step in engine.to_start.values() if is_handed_on(step)]
        for step in handed_on:
            del engine.to_start[step.seq]
        lines, values = engine.journal.take()
        self._usage["steps"] = state.steps_ended - self._steps_ended
        progress = Progress(
            status=status,
            lines=lines,
            last_n=state.n,
            values=values,
            worked_ms=worked_ms,
            advanced=state.steps_ended > self._steps_ended,
            heard=self._heard,
            children=[self._child(step) for step in handed_on if step.flow],
            abandoned={step.seq: not step.hurried for step in stopped if step.flow},
            askings=[
                Asking(step.asks, step.seq, step.node.id, step.key, step.input) for step in handed_on if step.asks
            ],
            withdrawn=_desks(stopped),
            taken_back=state.provisional.taken_back,
            hurried=self._hurried,
            breakers=self._breakers,
            usage={measure: amount for measure, amount in self._usage.items() if amount},
            release=release,
            due_at=due_at,
            taken=sorted(state.taken) if release else None,
            ending=self._ending(state.end) if state.end else None,
        )
        self._heard, self._breakers, self._hurried, self._steps_ended = [], [], {}, state.steps_ended
        state.provisional.taken_back = {}
        self._usage.clear()
        return progress

    def _tell_breaker(self, step: Step, code: str | None) -> None:
        breaker = step.node.spec.breaker
        if breaker and step.status in {"succeeded", "failed"} and code != "circuit_open":
            self._breakers.append(BreakerNews(step.node.id, code is None, breaker.failures, breaker.cooldown))

    def _child(self, step: Step) -> ChildRequest:
        engine, breaker = self._engine, step.node.spec.breaker
        return ChildRequest(
            step.seq,
            step.node.id,
            step.flow or "",
            step.input,
            engine.steps_left,
            engine.earlier_child(step),
            breaker.cooldown if breaker else None,
        )

    def _ending(self, end: Json) -> Ending:
        state = self._engine.state
        return Ending(
            output=end.get("output"),
            error=end.get("error"),
            steps=state.spent,
            failed_items=state.failed_items,
            dead_ends=list(dict.fromkeys(dead_end["node"] for dead_end in state.root.dead_ends)),
            unknown=state.unknown,
            in_doubt=state.in_doubt,
            outcome=state.reached_end.name if state.reached_end and end["status"] == "succeeded" else "",
            acted=state.provisional.acted,
        )


def is_handed_on(step: Step) -> bool:
    """A child or a desk takes it over, in the commit that logs it."""
    return bool(step.flow or step.asks) and not step.doomed


def _desks(steps: Iterable[Step]) -> dict[int, str]:
    return {step.seq: step.asks for step in steps if step.asks}
