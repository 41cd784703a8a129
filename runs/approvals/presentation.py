"""How an approval is written in the API."""

from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from msgspec import Struct

from flowstudio.accounts.models import Member
from flowstudio.sdk import Json, from_json
from runs.approvals.assignees import present_members
from runs.approvals.models import Approval, name_of
from runs.approvals.stages import Part, Stage, decided_before, parts_of


class Summary(Struct):
    id: int
    kind: str
    title: str
    status: str
    decision: str | None
    run: int
    seq: int
    flow_name: str
    test: bool
    requester: str | None
    requester_name: str | None
    needed: int
    people: list[Part]
    created_at: datetime
    overdue_at: datetime | None
    expires_at: datetime | None


class Button(Struct):
    decision: str
    label: str | None
    """Null for the node type's own."""
    help: str
    needs_comment: bool


class Detail(Summary):
    details: str
    show: dict[str, Any]
    fields: list[Json]
    values: dict[str, Any]
    revision: int
    buttons: list[Button]
    waits_for_you: bool
    may_hand_over: bool
    requester_sees_comment: bool
    approvers_see_comment: bool
    earlier: list[Stage]
    handed_by: str
    handed_note: str
    rehearsal: Json | None


def shown(approvals: QuerySet[Approval]) -> QuerySet[Approval]:
    return approvals.annotate(flow_name=F("run__flow__name")).prefetch_related("assignments")


def summaries(approvals: list[Approval]) -> list[Summary]:
    """Of rows from `shown`."""
    return [Summary(**facts) for facts in _facts(approvals)]


def detail(approval: Approval, viewer: Member) -> Detail:
    terms = approval.terms
    own = next((each for each in approval.assignments.all() if each.member_id == viewer.pk and each.waiting), None)
    added = {button["id"]: button for button in terms.buttons}
    return Detail(
        **_facts([approval])[0],
        details=terms.details,
        show=terms.show,
        fields=[{key: value for key, value in field.items() if key != "default"} for field in terms.fields],
        values=approval.current_values,
        revision=approval.revision,
        buttons=[
            Button(
                name, added.get(name, {}).get("label"), added.get(name, {}).get("help", ""), terms.needs_comment(name)
            )
            for name in terms.decisions
        ],
        waits_for_you=own is not None,
        may_hand_over=own is not None and terms.hand_over and not approval.test,
        requester_sees_comment=approval.kind == "approval" and bool(approval.requester) and not approval.confidential,
        approvers_see_comment=approval.kind == "approval" and not (approval.confidential or approval.in_loop),
        earlier=decided_before(approval),
        handed_by=own.handed_by if own else "",
        handed_note=own.handed_note if own else "",
        rehearsal=from_json(approval.rehearsal),
    )


def _facts(approvals: list[Approval]) -> list[Json]:
    if not approvals:
        return []
    requesters = {approval.requester for approval in approvals}
    members = present_members(approvals[0].workspace_id).filter(user__username__in=requesters)
    names = {member.user.username: name_of(member) for member in members}
    return [
        {
            "id": approval.pk,
            "kind": approval.kind,
            "title": approval.title,
            "status": approval.status,
            "decision": approval.decision or None,
            "run": approval.run_id,
            "seq": approval.seq,
            "flow_name": vars(approval)["flow_name"],
            "test": approval.test,
            "requester": approval.requester or None,
            "requester_name": names.get(approval.requester, approval.requester) or None,
            "needed": approval.needed,
            "people": parts_of(approval),
            "created_at": approval.created_at,
            "overdue_at": approval.overdue_at,
            "expires_at": approval.expires_at,
        }
        for approval in approvals
    ]
