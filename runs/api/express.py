"""Starts runs for programs that call `POST flows/ID/runs/` with a token: many in one transaction, as webhooks do.

It takes only the calls that are in order. Any other goes on to `StartView`, which says what is wrong with it.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, lru_cache
from urllib.parse import parse_qsl

import msgspec
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from designer.access import flows_for, flows_hidden_from
from designer.models import Flow
from flowstudio.accounts.authentication import bearer_token, member_by_token
from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Failure, Json, from_json, to_json
from runs.api import bare
from runs.api.presentation import runs_json
from runs.api.starting import Start, api_applicant, seconds_to_wait
from runs.live.hub import hub
from runs.live.waiting import wait_for
from runs.store.admission import Applicant, admit
from runs.store.threads import Batcher, DatabaseThread, OutageError
from runs.wakeups import wake_workers

ROUTE = re.compile(r"/api/v1/flows/(\d{1,18})/runs/", re.ASCII)


class Call(msgspec.Struct):
    token: str
    flow_id: int
    body: bytes
    key: str
    seconds: float


async def application(
    scope: bare.Message,
    receive: bare.Receive,
    send: bare.Send,
    otherwise: Callable[..., Awaitable[None]],
) -> None:
    if (body := await bare.read_body(receive)) is None:
        return None
    try:
        reply = await _answer(call) if (call := _call(scope, body)) else None
    except bare.REFUSALS as error:
        reply = bare.refusal(error)
    if reply:
        return await bare.send_json(send, reply)
    unread = [{"type": "http.request", "body": body}]

    async def receive_again() -> bare.Message:
        return unread.pop() if unread else await receive()

    return await otherwise(scope, receive_again, send)


def _call(scope: bare.Message, body: bytes) -> Call | None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    token, route = bearer_token(headers.get(b"authorization", "")), ROUTE.fullmatch(scope["path"])
    is_json = headers.get(b"content-type", "").partition(";")[0] == "application/json"
    is_for_us = validate_host(split_domain_port(headers.get(b"host", ""))[0], settings.ALLOWED_HOSTS)
    if not (token and route and is_json and is_for_us and scope["method"] == "POST"):
        return None
    try:
        seconds = seconds_to_wait(dict(parse_qsl(scope["query_string"].decode())).get("wait"))
    except Failure:
        return None
    return Call(token, int(route[1]), body, headers.get(b"idempotency-key", ""), seconds)


async def _answer(call: Call) -> bare.Reply | None:
    hub()  # It must be listening before the run can end.
    intake, readings = _batchers(asyncio.get_running_loop())
    run_id = await intake.submit(call, len(call.body))
    if isinstance(run_id, Failure):
        raise run_id
    if run_id is None:
        return None
    run: Json = {"id": run_id}
    with suppress(OutageError):  # The run is accepted: an error would make the caller start it again.
        if call.seconds:
            await wait_for(run_id, call.seconds, keyed=bool(call.key))
        run = await readings.submit(run_id, len(call.body))
    return 201, to_json(run), {}


def _accept(calls: list[Call]) -> list[int | Failure | None]:
    member_of = cache(member_by_token)

    @cache
    def flow_of(member: Member, flow_id: int) -> Flow | None:
        return flows_for(member).filter(pk=flow_id, deleted_at=None).only("published").first()

    @cache
    def sees_every_run(member: Member) -> bool:
        """Otherwise a key could give them an earlier run that is hidden."""
        return not flows_hidden_from(member).exists()

    def applicant(call: Call) -> Applicant | None:
        member = member_of(call.token)
        may_start = member and member.can(Ability.RUN) and (not call.key or sees_every_run(member))
        if member and may_start and (flow := flow_of(member, call.flow_id)):
            with suppress(Failure, ValueError, RecursionError):
                return api_applicant(member, flow, msgspec.convert(from_json(call.body), Start), call.key, call.seconds)
        return None

    applicants = list(map(applicant, calls))
    verdicts = iter(admit(list(filter(None, applicants))))
    wake_workers()
    return [next(verdicts) if each else None for each in applicants]


@lru_cache(maxsize=1)
def _batchers(_loop: asyncio.AbstractEventLoop) -> tuple[Batcher[Call, int | Failure | None], Batcher[int, Json]]:
    return Batcher(DatabaseThread("express"), _accept), Batcher(hub().reader, runs_json)
