"""A run in a worker's memory: the world of its driver."""

import logging

from flowstudio.sdk import Failure, Json, Leave, StepPlace, Value, say
from runs.driver.calls import Attempt
from runs.driver.driver import Driver
from runs.driver.world import Call, Progress, Signal, now
from runs.engine.engine import Engine
from runs.engine.plan import Plan
from runs.engine.scribe import Terms
from runs.store import breakers, commits, logs, signals
from runs.store.leases import Lease
from runs.store.plans import plan_of
from runs.store.threads import patiently
from runs.worker.services import Services

logger = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """Another worker has the run now."""


class HeldRun:
    def __init__(self, lease: Lease, services: Services) -> None:
        self.lease = lease
        self._services = services
        self._driver: Driver | None = None
        self._leaving = False
        self._origin = ""
        self._large_bytes = 0

    def poke(self) -> None:
        if self._driver:
            self._driver.poke()

    def leave(self) -> None:
        self._leaving = True
        if self._driver:
            self._driver.leave()

    async def run(self, plan: Plan | Failure, env: Json, started_at: str) -> None:
        lease, services = self.lease, self._services
        if isinstance(plan, Failure):
            return await self.end_abruptly(plan)
        waiting: list[Signal] = []
        if lease.log_length or lease.retry_of_id or lease.options.again:
            engine, waiting = await patiently(lambda: services.reader.run(self._rebuild, plan))
        else:
            engine = Engine(plan, self._terms())
        facts = {"id": lease.id, "number": lease.number, "started_at": started_at, "requester": lease.requester or None}
        engine.begin(facts, env, now())
        self._origin = self._origin or _origin(engine.state.facts["run"])
        self._driver = Driver(engine, self, services.turn, parks=True, worked_ms=lease.worked_ms)
        self._driver.large_bytes = self._large_bytes
        if self._leaving:
            self._driver.leave()
        await self._driver.drive(waiting)
        return None

    async def end_abruptly(self, failure: Failure) -> None:
        error = failure.as_json() | {"node": None}
        reader = self._services.reader
        await self.commit(await patiently(lambda: reader.run(commits.abrupt_end, self.lease, "failed", error)))

    async def commit(self, progress: Progress) -> list[Signal]:
        lease, services = self.lease, self._services
        size = sum(map(len, progress.lines)) + sum(map(len, progress.values.values()))
        receipt = await patiently(lambda: services.commits.submit(commits.Commit(lease, progress), size))
        if receipt is None:
            raise LeaseLostError
        lease.epoch += 1
        if progress.advanced and lease.crashes:
            lease.crashes = 0
            services.look_for_work()
        services.publisher.announce(lease.id, progress, with_output=lease.trigger == "webhook")
        if progress.ending:
            _log_end(progress.status, progress.ending.error)
        if receipt.made_work or (progress.release and receipt.signals):
            services.look_for_work()
        return receipt.signals

    async def call(self, call: Call) -> Value | Leave | Failure:
        lease, services, step = self.lease, self._services, call.step
        breaker = step.node.spec.breaker
        if breaker and step.attempts == 1 and not lease.test:
            asked = lease.flow_id, step.node.id, breaker.cooldown
            if refusal := await patiently(lambda: services.reader.run(breakers.refusal, *asked)):
                return refusal
        run = lease.workspace_id, lease.flow_id, lease.id, lease.root_id or lease.id
        place = StepPlace(*run, step.seq, step.node.id, lease.test)
        return await Attempt(call, services.facilities, place, self._origin).make()

    def _terms(self) -> Terms:
        return self.lease.options.terms(self.lease.input, test=self.lease.test)

    def _rebuild(self, plan: Plan) -> tuple[Engine, list[Signal]]:
        lease, terms = self.lease, self._terms()
        terms.recording = logs.recording_for(lease, lease.options)
        if terms.recording and terms.recording.first_run:
            self._origin = _origin(terms.recording.first_run)
        self._large_bytes = logs.large_bytes(lease.id)
        return Engine(plan, terms, logs.entries(lease.id)), signals.waiting_for([lease.id])[lease.id]


def _log_end(status: str, error: Json | None) -> None:
    """An error's message may quote users' data, so it stays in the run."""
    if status == "failed" and error:
        logger.info("The run failed with %r at node %r.", error["code"], error.get("node"))
    else:
        logger.debug("The run ended as %s.", status)


def _origin(run: Json) -> str:
    """The id alone would repeat in another installation that calls the same service."""
    return f"{run['id']}@{run['started_at']}"


def plan_or_failure(version_id: int) -> Plan | Failure:
    try:
        return plan_of(version_id)
    except Failure as failure:
        return failure


def kept_crashing() -> Failure:
    phrase = say("The run was stopped because it kept bringing its worker down, even with no other run beside it.")
    return Failure("kept_crashing", phrase)
