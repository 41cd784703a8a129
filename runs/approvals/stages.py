"""What people with no right to a run may know of its steps: who was asked, and what they answered."""

from datetime import datetime
from typing import Any

from msgspec import Struct, convert

from flowstudio.sdk import Json, Phrase, from_json, say
from runs.approvals.models import Approval
from runs.models import WorkflowRun

MOST_STAGES = 50


class Part(Struct):
    """One of the people asked."""

    username: str
    name: str
    waiting: bool
    left: bool
    decision: str | None
    label: Json | None
    comment: str
    decided_at: datetime | None


class Correction(Struct):
    """An approver's change to something that the requester sent."""

    by: str
    label: str
    value: Any
    """Null for a file, a list or a record, and for a field that was emptied."""


class Stage(Struct):
    id: int
    name: Json
    status: str
    people: list[Part]
    corrections: list[Correction]
    created_at: datetime
    overdue_at: datetime | None


def stage_of(approval: Approval, corrections: list[Correction]) -> Stage:
    people = parts_of(approval)
    if approval.kind == "form":  # What is said in a task is between colleagues; a decision's reason is not.
        for part in people:
            part.comment = ""
    name = _step_name(approval)
    return Stage(approval.pk, name, approval.status, people, corrections, approval.created_at, approval.overdue_at)


def corrections_of(approval: Approval) -> list[Correction]:
    return convert(list(from_json(approval.corrections).values()), list[Correction])


def decided_before(approval: Approval) -> list[Stage]:
    """For an approver. What was decided in a loop or in another flow may be about something or someone else."""
    if approval.kind != "approval":
        return []
    decided = Approval.objects.filter(run__in=_tries(approval.run_id), status=Approval.Status.DECIDED)
    earlier = decided.filter(kind="approval", confidential=False, in_loop=False, closed_at__lte=approval.created_at)
    latest = earlier.exclude(pk=approval.pk).order_by("-closed_at").prefetch_related("assignments")[:MOST_STAGES]
    return [stage_of(each, corrections=[]) for each in reversed(latest)]


def origin_of(run_id: int) -> int:
    return _tries(run_id)[-1]


def _tries(run_id: int) -> list[int]:
    """The run, the one that it retries, and so on."""
    tries = [run_id]
    while earlier := WorkflowRun.objects.filter(pk=tries[-1]).values_list("retry_of", flat=True).first():
        tries.append(earlier)
    return tries


def parts_of(approval: Approval) -> list[Part]:
    return [
        Part(
            username=each.username,
            name=each.name,
            waiting=each.waiting,
            left=each.member_id is None,
            decision=each.decision or None,
            label=_said(approval.terms.decisions[each.decision]) if each.decision else None,
            comment=each.comment,
            decided_at=each.decided_at,
        )
        for each in approval.assignments.all()
    ]


def _step_name(approval: Approval) -> Json:
    return _said(approval.name or (say("Task or form") if approval.kind == "form" else say("Approval")))


def _said(words: str | Phrase) -> Json:
    """The user's own words are wrapped, so that the browser does not translate them."""
    return (words if isinstance(words, Phrase) else say("{text}", text=words)).as_json()
