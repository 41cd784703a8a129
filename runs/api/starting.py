"""Starting a run of a published version."""

from functools import partial
from typing import Any

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer.api.base import FlowBaseView
from designer.graph.inputs import fit_input
from designer.models import Flow
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.described import replies
from flowstudio.accounts.errors import not_found
from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import say
from runs.access import runs_hidden_from
from runs.api.base import RunResponse, WaitingView
from runs.api.replies import Run
from runs.live.waiting import wait_for
from runs.store.admission import Applicant, admit_one, checked_key, not_published
from runs.store.new_runs import NewRun, with_input
from runs.store.plans import plan_of
from runs.wakeups import wake_workers

LONGEST_WAIT = 300


class Start(Struct, forbid_unknown_fields=True):
    input: Any = None
    version: int | None = None


class StartView(FlowBaseView, WaitingView):
    needs = {"POST": Ability.RUN}

    @replies(Run)
    def post(self, request: Request, flow_id: int) -> Response:
        """Start a run of the published version."""
        flow, body, seconds = self.flow(flow_id), self.body(Start), seconds_to_wait(request.query_params.get("wait"))
        key = request.headers.get("Idempotency-Key", "")
        run_id = start(api_applicant(self.member, flow, body, key, seconds))
        if key and runs_hidden_from(self.member).filter(pk=run_id).exists():
            raise not_found()  # The key is that of an earlier run.
        return RunResponse(run_id, 201, partial(wait_for, run_id, seconds, keyed=bool(key)) if seconds else None)


def start(applicant: Applicant) -> int:
    run_id = admit_one(applicant)
    wake_workers()
    return run_id


def applicant_of(member: Member, flow: Flow, version_id: int, given: Any, *, waits: bool, **fields: Any) -> Applicant:
    run = NewRun(
        workspace_id=member.workspace_id,
        flow_id=flow.pk,
        version_id=version_id,
        requester=member.user.username,
        **with_input(fit_input(plan_of(version_id).inputs, given)),
        **fields,
    )
    return Applicant(run, member.workspace.queue_limit, waits=waits)


def api_applicant(member: Member, flow: Flow, body: Start, key: str, seconds: float) -> Applicant:
    fields = {"trigger": "api", "idempotency_key": checked_key(key) and f"api {key}"}
    return applicant_of(member, flow, _version(flow, body.version), body.input, waits=seconds > 0, **fields)


def seconds_to_wait(text: str | None) -> float:
    if text and not text.replace(".", "", 1).isdecimal():
        raise ApiError(400, "bad_request", say("wait must be a number of seconds."))
    return min(float(text or 0), LONGEST_WAIT)


def _version(flow: Flow, number: int | None) -> int:
    if number is None:
        if flow.published_id is None:
            raise not_published()
        return flow.published_id
    version_id = flow.versions.filter(number=number).values_list("pk", flat=True).first()
    if version_id is None:
        raise ApiError(400, "unknown_version", say("The flow has no version {number}.", number=number))
    return version_id
