"""Pause, resume, cancel and retry."""

from typing import Annotated, Literal

from django.db import transaction
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer.versions import freeze_draft
from flowstudio.accounts import audit
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.described import replies
from flowstudio.accounts.errors import forbidden, not_found
from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import say
from runs.access import runs_for
from runs.api.base import RunBaseView, RunResponse, WaitingView
from runs.api.replies import Run
from runs.live.hub import hub
from runs.models import FINISHED, WorkflowRun
from runs.store import controls
from runs.store.admission import not_published
from runs.store.new_runs import Settlement
from runs.wakeups import wake_workers

SECONDS_TO_TAKE_EFFECT = 3
MOST_AT_ONCE = 1000
LEADS_TO = {
    "pause": FINISHED | {"paused"},
    "resume": FINISHED | {"running", "waiting"},
    "cancel": FINISHED,
    "skip_waits": FINISHED | {"running", "waiting", "paused"},
}
RECORDED_AS = {"pause": "run.paused", "resume": "run.resumed", "cancel": "run.cancelled"}


def _record(by: Member, action: str, run: WorkflowRun, new: object = None) -> None:
    if not run.test:
        audit.record(by, action, f"{run.flow.name} #{run.number}", flow_id=run.flow_id, run_id=run.pk, new=new)


class ControlView(RunBaseView, WaitingView):
    needs = {"POST": Ability.RUN}
    action = ""

    @replies(Run)
    def post(self, _request: Request, run_id: int) -> Response:
        """Control a run, and give it once that has taken effect."""
        run = self.run(run_id)
        with transaction.atomic():
            done = controls.control(run, self.action, self.member.user.username)
            if run.status not in FINISHED and self.action in RECORDED_AS:
                _record(self.member, RECORDED_AS[self.action], run)
        wake_workers()
        if done:
            return RunResponse(run_id)
        # A test run that is resumed may pause again at once, at its next breakpoint.
        if self.action == "skip_waits" or (run.test and (self.action, run.status) == ("resume", "paused")):
            return once_logged(run)
        return RunResponse(run_id, wait=lambda: hub().wait(run_id, SECONDS_TO_TAKE_EFFECT, LEADS_TO[self.action]))


def once_logged(run: WorkflowRun) -> Response:
    """The run, once its log has grown."""
    statuses = LEADS_TO["skip_waits"]
    return RunResponse(run.pk, wait=lambda: hub().wait(run.pk, SECONDS_TO_TAKE_EFFECT, statuses, run.log_length))


class Retry(Struct, forbid_unknown_fields=True):
    version: Literal["same", "newest"] = "same"
    settle: list[Settlement] = []


class BulkRetry(Struct, forbid_unknown_fields=True):
    runs: Annotated[list[int], Meta(max_length=MOST_AT_ONCE)]
    version: Literal["same", "newest"] = "same"


class RetryingView(RunBaseView):
    needs = {"POST": Ability.RUN}

    def retry(self, run: WorkflowRun, version: str, settlements: list[Settlement]) -> int:
        if run.flow.deleted_at:
            raise ApiError(409, "in_bin", say("The flow is in the bin. Restore it to retry its runs."))
        if run.test and not self.member.can(Ability.EDIT):
            raise forbidden()
        version_id = self._newest(run) if version == "newest" else None
        with transaction.atomic():
            run_id = controls.retry(run, version_id, settlements, self.member.user.username)
            _record(self.member, "run.retried", run, {"settled": settlements} if settlements else None)
        wake_workers()
        return run_id

    @staticmethod
    def _newest(run: WorkflowRun) -> int:
        if run.test and not run.parent_id:
            return freeze_draft(run.flow).pk
        if run.flow.published_id is None:
            raise not_published()
        return run.flow.published_id


class RetryView(RetryingView):
    @replies(Run)
    def post(self, _request: Request, run_id: int) -> Response:
        """Start a new run that goes on from what failed."""
        run, body = self.run(run_id), self.body(Retry)
        return RunResponse(self.retry(run, body.version, body.settle), 201)


class BulkRetryView(RetryingView):
    def post(self, _request: Request) -> Response:
        """Retry many runs."""
        body = self.body(BulkRetry)
        retried, left_out, runs = [], [], runs_for(self.member)
        for run_id in sorted(set(body.runs)):
            try:
                run = runs.filter(pk=run_id).first()
                if run is None:
                    raise not_found()
                retried.append({"run": run_id, "as": self.retry(run, body.version, [])})
            except ApiError as refusal:
                left_out.append({"run": run_id, **refusal.as_json()})
        return Response({"retried": retried, "left_out": left_out})
