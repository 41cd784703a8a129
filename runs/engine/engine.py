"""One run's engine: it makes one move at a time, and takes what the world has to tell."""

from collections.abc import Callable, Iterable
from heapq import heappop

from flowstudio.sdk import Failure, Json, Leave, Value
from runs.engine import attempts, errors, loops, pauses
from runs.engine.joins import Drop, next_for_arrivals
from runs.engine.plan import Plan
from runs.engine.scope import Scope, Step
from runs.engine.scribe import Scribe, Terms, error_at
from runs.engine.state import State


class Engine:
    """Every method takes the time, in milliseconds since 1970, and leaves its entries in `journal`."""

    def __init__(self, plan: Plan, terms: Terms, log: Iterable[Json] = ()) -> None:
        self.state = State(plan)
        if terms.recording:
            self.state.take_over(terms.recording.changes)
        for entry in log:
            self.state.apply(entry)
        self.state.provisional.taken_back.clear()  # Their desks were told as these entries were stored.
        self._scribe = Scribe(self.state, terms)
        self.journal = self._scribe.journal
        self.to_start = self._scribe.to_start
        self.to_stop: list[Step] = []
        """Calls, children and questions that are no longer wanted."""
        self._asked_to_stop: set[int] = set()
        self.is_unsent: Callable[[int], bool] = lambda _seq: False
        """Whoever makes the calls may know that one has sent nothing yet."""
        self.replays = terms.recording is not None

    @property
    def steps_left(self) -> int:
        return self._scribe.max_steps - self.state.spent

    @property
    def next_timer(self) -> int | None:
        timers, steps = self.state.timers, self.state.steps
        while timers:
            time, seq, is_limit = timers[0]
            step = steps.get(seq)
            if step and not (step.doomed or step.failure) and (is_limit or step.until == time):
                return None if self.state.paused else time
            heappop(timers)
        return None

    def earlier_child(self, step: Step) -> int | None:
        recording = self._scribe.terms.recording
        return recording.children.get(step.key) if recording else None

    def begin(self, run: Json, env: Json, now: int) -> None:
        """Start a new run, or take up an old one whose calls were cut off."""
        self._scribe.now = now
        if self.state.n == 0:
            facts: Json = {"run": run, "env": self.state.plan.env_in_use(env)}
            if breakpoints := self._scribe.terms.breakpoints:
                facts["breakpoints"] = breakpoints
            self._scribe.write("begin", facts)
        for step in [step for step in self.state.steps.values() if step.calling]:
            if not step.safe_to_repeat:
                self._scribe.fail_in_doubt(step, errors.cut_off(), {})
            elif not step.doomed:
                self._scribe.attempt(step, {"events": [{"kind": "recovered", "at": now}]})

    def move(self, now: int) -> bool:
        """Do the next thing that needs nobody else. False if there is none."""
        state = self.state
        if state.end or (state.paused and not state.root.doomed):
            return False
        self._scribe.now = now
        if state.timers and (due := self.next_timer) is not None and due <= now:
            self._ring()
            return True
        while state.stirred:
            # Always the oldest, so that a rebuilt run, whose hints are coarser, moves in the same order.
            if scope := state.scopes.get(state.stirred[0]):
                if self._move_in(scope):
                    return True
                scope.stirred = False
            heappop(state.stirred)
        for step in state.held.values():  # It has not lost its race this time, so its outcome matters.
            self._scribe.fail_in_doubt(step, errors.cut_off(), {})
            return True
        return False

    def answer(self, seq: int, result: Value | Leave | Failure, events: list[Json], now: int) -> None:
        """An attempt at a call has ended."""
        step, scribe = self.state.steps.get(seq), self._scribe
        if step is None:
            return
        scribe.now = now
        more: Json = {"events": events} if events else {}
        if not isinstance(result, Failure):
            scribe.succeed(step, result, more)
        elif attempts.is_in_doubt(step, result):
            scribe.fail_in_doubt(step, errors.outcome_unknown(result.phrase), more)
        elif (wait := attempts.seconds_to_next_attempt(step, result)) is None:
            doubt = {"maybe_done": True} if attempts.may_have_acted(step, result) else {}
            scribe.fail(step, error_at(step.node, result), more | doubt)
        else:
            failed = {"kind": "attempt_failed", "at": now, "attempt": step.attempts, **result.as_json()}
            waiting = {"status": "waiting", "until": now + int(wait * 1000), "error": error_at(step.node, result)}
            scribe.write("step", {"seq": seq, **waiting, "events": [*events, failed]})

    def signal(self, kind: str, details: Json, now: int) -> None:
        """A person, a desk or a child run has something to say. One that comes twice or too late is ignored."""
        state = self.state
        self._scribe.now = now
        if state.end:
            return
        if kind in {"child_started", "child_ended"}:
            if step := state.steps.get(details["seq"]):
                self._hear_from_child(step, kind, details)
        elif kind in {"answered", "noted"}:
            if (step := state.steps.get(details["seq"])) and step.asks:
                self._hear_from_desk(step, kind, details)
        elif kind == "change":
            pauses.change(self._scribe, details)
        elif not (state.hurried or kind == ("pause" if state.paused else "resume")):
            self._scribe.write("signal", {"signal": kind, **details})

    def postpone_unsent(self, now: int) -> None:
        """Take back the calls that have sent nothing, for another worker to make."""
        self._scribe.now = now
        for step in [step for step in self.state.steps.values() if step.calling]:
            if self.to_start.pop(step.seq, None) or self.is_unsent(step.seq):
                self.to_stop.append(step)
                self._scribe.write("step", {"seq": step.seq, "status": "waiting", "until": now})

    def run_out_of_time(self, now: int) -> None:
        if not self.state.root.doomed:
            busy = next((step.node.id for step in reversed(self.state.steps.values())), None)
            error = errors.run_timeout(self.state.plan.limits.timeout).as_json() | {"node": busy}
            self.signal("timeout", {"error": error}, now)

    def _hear_from_child(self, step: Step, kind: str, details: Json) -> None:
        more: Json = {key: details[key] for key in ("child", "child_steps", "harmless") if key in details}
        if kind == "child_started":
            self._scribe.write("step", {"seq": step.seq, "status": "waiting", **more})
        elif not (error := details.get("error")):
            self._scribe.succeed(step, details["output"], more)
        elif error["code"] == "child_cancelled" and step.doomed:
            self._scribe.write("step", {"seq": step.seq, "status": "cancelled", **more})
        else:
            cause = step.failure if error["code"] == "child_cancelled" else None
            self._scribe.fail(step, cause or error | {"node": step.node.id}, more)

    def _hear_from_desk(self, step: Step, kind: str, details: Json) -> None:
        more: Json = {"events": details["events"]} if details.get("events") else {}
        if kind == "noted":
            self._scribe.write("step", {"seq": step.seq, "status": "waiting", **more})
        elif error := details.get("error"):
            self._scribe.fail(step, error | {"node": step.node.id}, more)
        else:
            self._scribe.succeed(step, Leave(details["port"], details["output"]), more)

    def _ring(self) -> None:
        _, seq, is_limit = heappop(self.state.timers)
        step = self.state.steps[seq]
        if is_limit:
            error = error_at(step.node, errors.step_timeout(step.node.spec.timeout or 0))
            self._scribe.write("signal", {"signal": "timeout", "seq": seq, "error": error})
        elif step.node.type.perform:
            self._scribe.attempt(step, {})
        else:
            self._scribe.succeed(step, None, {})

    def _move_in(self, scope: Scope) -> bool:
        if scope.winding_down and any(self._wind_down(step) for step in scope.steps.values()):
            return True
        if not scope.doomed:
            if scope.narrowed and self._skip_the_unreachable(scope):
                return True
            if scope.arrivals and self._serve_arrivals(scope):
                return True
            if scope.loops and any(loops.turn(self._scribe, step, loop) for step, loop in scope.loops.items()):
                return True
        if scope.steps:
            return False
        if scope.owner:
            loops.close_pass(self._scribe, scope, scope.owner)
        else:
            self._scribe.write("end", self._ending())
        return True

    def _wind_down(self, step: Step) -> bool:
        if not (step.doomed or step.failure) or (step.loop and step.loop.passes):
            return False
        started = step.seq not in self.to_start
        in_doubt = started and step.calling and not (step.safe_to_repeat or self.is_unsent(step.seq))
        if in_doubt and not step.hurried:
            return False
        if started and step.flow and not step.hurried:
            # A child may have such a call under way, so it is asked to stop, and heard out too.
            if step.seq not in self._asked_to_stop:
                self._asked_to_stop.add(step.seq)
                self.to_stop.append(step)
            return False
        if started and (step.calling or step.flow or step.asks):
            self.to_stop.append(step)
        self.to_start.pop(step.seq, None)
        if step.failure:
            self._scribe.fail(step, step.failure, {})
        else:
            # The loser of a race is not asked about: the run went on without it.
            doubt = {"uncertain" if self.state.root.doomed else "outrun": True} if in_doubt else {}
            self._scribe.write("step", {"seq": step.seq, "status": "cancelled", **doubt})
        return True

    def _skip_the_unreachable(self, scope: Scope) -> bool:
        scope.narrowed = False
        shape = scope.level.shape
        lost = shape.everything & ~scope.logged
        for node in (*scope.arrivals, *(step.node for step in scope.steps.values())):
            lost &= ~shape.reach[node.id]
        if not lost:
            return False
        where = {"scope": scope.number} if scope.number else {}
        while lost:
            node = scope.level.nodes[(lost & -lost).bit_length() - 1]
            lost ^= node.bit
            self._scribe.write("step", {"seq": self.state.last_seq + 1, "node": node.id, **where, "status": "skipped"})
        return True

    def _serve_arrivals(self, scope: Scope) -> bool:
        choice = next_for_arrivals(scope, self._scribe.terms.recording)
        if isinstance(choice, Drop):
            where = {"scope": scope.number} if scope.number else {}
            self._scribe.write(
                "drop", {"node": choice.node.id, **where, "edges": choice.edges, "reason": choice.reason}
            )
        elif choice:
            may_stop = self.state.breakpoints or self.state.stepping
            if not (may_stop and pauses.stop_before(self._scribe, scope, choice)):
                self._scribe.visit(scope, choice)
        return choice is not None

    def _ending(self) -> Json:
        state = self.state
        if state.failure:
            return {"status": "failed", "error": state.failure}
        if state.cancelled:
            return {"status": "cancelled"}
        if state.root.dead_ends and not state.reached_end:
            dead_end = state.root.dead_ends[0]
            node = state.plan.nodes[dead_end["node"]]
            return {"status": "failed", "error": error_at(node, errors.no_way_forward(node.name, dead_end))}
        return {"status": "succeeded", "output": state.output}
