"""One attempt at a step that reaches outside: its context, its time limit, and the scrubbing of secrets."""

import asyncio
import logging
import traceback
from contextlib import AbstractAsyncContextManager
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar
from uuid import NAMESPACE_URL, uuid5

from flowstudio.sdk import (
    ChatMessage,
    Failure,
    HttpReply,
    HttpRequest,
    Leave,
    Mail,
    MailReceipt,
    OutsideFailure,
    Query,
    QueryResult,
    StepPlace,
    Value,
)
from flowstudio.sdk.failures import Delivery
from flowstudio.sdk.files import Files
from flowstudio.sdk.language import Knowledge, Tokens
from runs.driver.facilities import Facilities
from runs.driver.live_text import LiveText
from runs.driver.world import Call, now
from runs.engine import errors

if TYPE_CHECKING:
    from flowstudio.outbound.visit import Visit

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Attempt:
    """The `Context` that a node gets. `origin` is unique to a run and its retries."""

    def __init__(self, call: Call, facilities: Facilities, place: StepPlace, origin: str) -> None:
        self.place, self._facilities = place, facilities
        self._step, self._events, self._origin = call.step, call.events, origin
        self._seconds = call.step.node.spec.timeout or call.step.node.type.timeout
        self._visit = facilities.door.for_step(place.workspace_id, self._extend_deadline, place.flow_id)
        self._limit = asyncio.timeout(self._seconds)
        self._used_the_door = False
        self._live_text = LiveText(self._visit.scrub_unfinished, lambda text: facilities.show(place, text))
        call.is_unsent = self._is_unsent

    @property
    def files(self) -> Files:
        return self._facilities.files(self.place)

    @property
    def knowledge(self) -> Knowledge:
        return self._facilities.knowledge(self.place.workspace_id)

    @cached_property
    def tokens(self) -> Tokens:
        self._used_the_door = True  # A step that waits for tokens has sent nothing, so it can be handed over.
        return self._facilities.tokens(self.place, self._seconds, self._extend_deadline)

    @property
    def idempotency_key(self) -> str:
        return str(uuid5(NAMESPACE_URL, f"{self._origin}{self._step.key}"))

    def log(self, kind: str, **details: Value) -> None:
        self._events.append({"kind": kind, "at": now(), **{key: self._visit.scrub(details[key]) for key in details}})

    def stream(self, piece: str) -> None:
        self._live_text.add(piece)

    async def credential_settings(self, name: str, kind: str | None = None) -> dict[str, str]:
        return await self._visit.credential_settings(name, kind)

    async def http(self, request: HttpRequest) -> HttpReply:
        return await self._go_out().http(request)

    async def send_mail(self, mail: Mail) -> MailReceipt:
        return await self._go_out().send_mail(mail)

    async def query(self, query: Query) -> QueryResult:
        return await self._go_out().query(query, self._seconds)

    async def post_message(self, message: ChatMessage) -> str:
        return await self._go_out().post_message(message)

    def scrub(self, value: T) -> T:
        return self._visit.scrub(value)

    def processor(self) -> AbstractAsyncContextManager[None]:
        return self._visit.holding(self._facilities.processors)

    async def make(self) -> Value | Leave | Failure:
        try:
            return await self._perform()
        except Exception as error:  # noqa: BLE001 - a node's fault fails its step, never the worker
            return self._broken_off(error)
        finally:
            self._live_text.close()

    async def _perform(self) -> Value | Leave | Failure:
        perform = self._step.node.type.perform
        assert perform
        try:
            async with self._limit:
                result: Value | Leave = await perform(self._step.settings, self)
        except Failure as failure:
            if self._visit.sent and not isinstance(failure, OutsideFailure):  # Such as a reply that cannot be used.
                return self._scrubbed(OutsideFailure.of(failure, delivery="answered", passing=False))
            return self._scrubbed(failure)
        if isinstance(result, Leave):
            return Leave(result.port, self._visit.scrub(result.output))
        return self._visit.scrub(result)

    def _go_out(self) -> "Visit":
        self._used_the_door = True
        return self._visit

    def _is_unsent(self) -> bool:
        """Only the door can vouch for that."""
        return self._used_the_door and not self._visit.sent

    def _extend_deadline(self, seconds: float) -> None:
        self._limit.reschedule((self._limit.when() or 0) + seconds)

    def _broken_off(self, error: Exception) -> Failure:
        timed_out = self._limit.expired()
        if not timed_out:
            trace = self._visit.scrub("".join(traceback.format_exception(error)))
            logger.error("A %s node broke down.\n%s", self._step.node.type.type, trace)
        failure = errors.step_timeout(self._seconds) if timed_out else errors.node_fault(error)
        delivery: Delivery = "not_done" if self._is_unsent() else "unanswered"
        return OutsideFailure(failure.code, failure.phrase, delivery=delivery, passing=timed_out)

    def _scrubbed(self, failure: Failure) -> Failure:
        failure.phrase = failure.phrase.map_text(lambda text: str(self._visit.scrub(text)))
        failure.details = {key: self._visit.scrub(detail) for key, detail in failure.details.items()}
        return failure
