"""Where the runs that a person started stand. A requester may have no right to the run, so this tells little of it."""

from collections import defaultdict
from datetime import datetime

from django.db.models import QuerySet
from msgspec import Struct

from flowstudio.accounts.models import Member
from runs.approvals.models import Approval
from runs.approvals.stages import MOST_STAGES, Stage, corrections_of, stage_of
from runs.models import WorkflowRun


class Request(Struct):
    id: int
    """Of its latest run."""
    number: int
    """Of its first run, which is the number that the form gave."""
    flow_name: str
    title: str
    status: str
    outcome: str | None
    created_at: datetime
    stages: list[Stage]
    """The latest fifty."""


def requests_of(member: Member) -> QuerySet[WorkflowRun]:
    """Those sent from a form page, and those that have asked somebody."""
    theirs = {"workspace": member.workspace_id, "requester": member.user.username, "test": False}
    sent = WorkflowRun.objects.filter(trigger="form", **theirs).values("pk")
    asked = Approval.objects.filter(**theirs).values("origin_id")
    # A name can be given out again, and its new holder is not the one who asked.
    runs = _runs().filter(pk__in=sent.union(asked), created_at__gte=member.user.date_joined)
    return runs.exclude(trigger="failure")  # It handles the failure of theirs, and its title is the error.


def present(origins: list[WorkflowRun]) -> list[Request]:
    latest = _latest_tries(origins)
    stages = _stages(origins)
    return [
        Request(
            id=latest[origin.pk].pk,
            number=origin.number,
            flow_name=origin.flow.name,
            title=origin.title,
            status=latest[origin.pk].status,
            outcome=latest[origin.pk].outcome or None,
            created_at=origin.created_at,
            stages=stages[origin.pk],
        )
        for origin in origins
    ]


def _runs() -> QuerySet[WorkflowRun]:
    shown = ("workspace", "requester", "number", "title", "status", "outcome", "created_at", "retry_of", "flow__name")
    return WorkflowRun.objects.select_related("flow").only(*shown)


def _latest_tries(origins: list[WorkflowRun]) -> dict[int, WorkflowRun]:
    latest = {run.pk: run for run in origins}
    while True:
        origin_by_run: dict[int | None, int] = {run.pk: origin for origin, run in latest.items()}
        retries = {origin_by_run[run.retry_of_id]: run for run in _runs().filter(retry_of__in=origin_by_run)}
        if not retries:
            return latest
        latest |= retries


def _stages(origins: list[WorkflowRun]) -> defaultdict[int, list[Stage]]:
    stages = defaultdict[int, list[Stage]](list)
    if not origins:
        return stages
    theirs = Approval.objects.filter(workspace=origins[0].workspace_id, requester=origins[0].requester)
    visible = theirs.filter(origin_id__in=[run.pk for run in origins], confidential=False)
    ids = defaultdict[int, list[int]](list)
    for origin, pk in visible.exclude(status=Approval.Status.WITHDRAWN).order_by("pk").values_list("origin_id", "pk"):
        ids[origin].append(pk)
    shown = theirs.filter(pk__in=[pk for pks in ids.values() for pk in pks[-MOST_STAGES:]])
    for approval in shown.order_by("pk").prefetch_related("assignments"):
        stages[approval.origin_id].append(stage_of(approval, corrections_of(approval)))
    return stages
