"""One run's task: move, commit, and only then act."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from time import perf_counter, thread_time

from flowstudio.sdk import Failure, Leave, Value
from runs.driver.outbox import Outbox, is_handed_on
from runs.driver.world import Call, Progress, Signal, World, now
from runs.engine.engine import Engine

FIRST_SLICE = 0.002
SLICE = 0.02
"""Seconds of moves before other runs get the loop. Longer slices mean fewer commits, and slower neighbours."""
PAUSE_SHARE = 0.15
LINGER_MS = 1000
"""A wait shorter than this, and a millisecond for each log entry that would have to be read again, stays in memory."""
BYTES_WORTH_AN_ENTRY = 2000


class Driver:
    def __init__(self, engine: Engine, world: World, turn: asyncio.Lock, *, parks: bool, worked_ms: int = 0) -> None:
        """Runs with much to work out share `turn`, so that together they take one slice between others' moves."""
        self._engine, self._world, self._turn, self._parks = engine, world, turn, parks
        self._worked_ms, self._clocked_at = worked_ms, now()
        self._calls: dict[int, tuple[Call, asyncio.Task[None]]] = {}
        self._answers: list[tuple[Call, Value | Leave | Failure]] = []
        self._outbox = Outbox(engine)
        self._woken = asyncio.Event()
        self._poked = self._leaving = False
        self.large_bytes = 0
        """Of the values stored aside, which would have to be read again too."""
        self._last_news = now()
        engine.is_unsent = lambda seq: seq in self._calls and self._calls[seq][0].is_unsent()

    def poke(self) -> None:
        """A signal waits; the next commit brings it."""
        self._poked = True
        self._woken.set()

    def leave(self) -> None:
        """Start nothing more, and hand the run over once its calls are answered."""
        self._leaving = True
        self._woken.set()

    async def drive(self, signals: Iterable[Signal] = ()) -> Progress:
        """Gives the last commit: the run has ended, or is parked."""
        for signal in signals:
            self._outbox.heard(signal, now())
        try:
            return await self._drive()
        finally:
            for _, task in self._calls.values():
                task.cancel()

    async def _drive(self) -> Progress:
        engine, has_moves = self._engine, False
        while True:
            self._woken.clear()
            has_moves = await self._work_in_turn() if has_moves else self._work(FIRST_SLICE)

            progress = self._progress(has_moves=has_moves)
            signals = await self._world.commit(progress) if progress else []
            if progress and progress.release:
                return progress
            for signal in signals:
                self._outbox.heard(signal, now())
            # A retry first catches up with what was recorded: that may make a new call needless.
            if not (has_moves and engine.replays):
                self._start_calls()
            if not (has_moves or signals):
                await self._rest()

    async def _work_in_turn(self) -> bool:
        """The next turn comes after a pause, in which light runs can get through their round trips to the database."""
        await self._turn.acquire()
        began = perf_counter()
        try:
            return self._work(SLICE)
        finally:
            asyncio.get_running_loop().call_later((perf_counter() - began) * PAUSE_SHARE, self._turn.release)

    def _work(self, seconds: float) -> bool:
        """True if the time ran out before the moves did."""
        engine, time = self._engine, now()
        self._worked_ms += time - self._clocked_at
        self._clocked_at = time
        answers, self._answers = self._answers, []
        for call, result in answers:
            self._calls.pop(call.step.seq, None)
            self._outbox.answered(call, result, time)
        if self._worked_ms >= engine.state.plan.limits.timeout * 1000:
            engine.run_out_of_time(time)
        if self._leaving and not any(step.doomed for step in engine.state.steps.values()):
            engine.postpone_unsent(time)
            return False
        until = thread_time() + seconds  # By the wall clock, a busy machine would cut every run into more commits.
        while engine.move(now()):
            if thread_time() > until:
                return not engine.state.end
        return False

    def _progress(self, *, has_moves: bool) -> Progress | None:
        """What to commit; `None` if there is nothing."""
        engine, state = self._engine, self._engine.state
        for step in engine.to_stop:
            if step.seq in self._calls:
                self._calls.pop(step.seq)[1].cancel()
        if engine.journal.lines:
            self._last_news = now()
        idle = not (has_moves or self._calls) and all(map(is_handed_on, engine.to_start.values()))
        release = bool(state.end) or (idle and (self._leaving or self._should_park()))
        if self._outbox.is_empty and not (release or self._poked):
            return None

        self._poked = False
        self.large_bytes += sum(map(len, engine.journal.values.values()))
        due_at = self._due_at() if release and not state.end else None
        return self._outbox.take(
            status=self._status(idle=idle), worked_ms=self._worked_ms, release=release, due_at=due_at
        )

    def _status(self, *, idle: bool) -> str:
        state = self._engine.state
        if state.end:
            return str(state.end["status"])
        if state.paused:
            return "paused"
        return "waiting" if idle and not self._leaving else "running"

    def _due_at(self) -> int | None:
        """A run that is handed over is due at once."""
        return 0 if self._leaving else self._engine.next_timer

    @property
    def _linger_until(self) -> int:
        return self._last_news + LINGER_MS + self._engine.state.n + self.large_bytes // BYTES_WORTH_AN_ENTRY

    def _should_park(self) -> bool:
        state, timer = self._engine.state, self._engine.next_timer
        if not self._parks or (timer is not None and timer <= self._linger_until):
            return False
        may_hear_soon = any(step.flow or step.asks for step in state.steps.values())
        return state.paused or now() >= self._linger_until or not may_hear_soon

    def _start_calls(self) -> None:
        to_start = self._engine.to_start
        for step in [step for step in to_start.values() if step.calling and not step.doomed]:
            del to_start[step.seq]
            call = Call(step)
            self._outbox.called(call)
            self._calls[step.seq] = call, asyncio.create_task(self._make(call))

    async def _make(self, call: Call) -> None:
        result = await self._world.call(call)
        self._answers.append((call, result))
        self._woken.set()

    async def _rest(self) -> None:
        engine, time = self._engine, now()
        alarms = [] if self._leaving else [engine.next_timer]
        if self._calls and not engine.state.root.doomed:
            alarms.append(self._clocked_at + int(engine.state.plan.limits.timeout * 1000) - self._worked_ms + 1)
        if self._parks and not self._calls:
            alarms.append(self._linger_until)
        first = min((alarm for alarm in alarms if alarm is not None), default=None)
        with suppress(TimeoutError):
            async with asyncio.timeout(None if first is None else (first - time) / 1000):
                await self._woken.wait()
        if not self._calls:
            self._clocked_at += now() - time  # Waiting for a timer or a child is not work.
