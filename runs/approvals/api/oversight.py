"""The operator's view: everything that is open, by person."""

import re

from django.db import transaction
from django.db.models import Count, Max, Min, Q
from django.utils import timezone
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts.api import ApiError
from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, say
from runs.approvals import handing, notices
from runs.approvals.api.base import ApprovalBaseView, Comment, Username
from runs.approvals.models import Assignment
from runs.approvals.presentation import Summary, shown, summaries

MOST_AT_ONCE = 500
SOME_IDS = re.compile(r"[0-9]{1,18}(,[0-9]{1,18}){0,99}")


class Reassignment(Struct, forbid_unknown_fields=True):
    holder: Username
    to: Username
    comment: Comment = ""


class Reassigned(Struct):
    moved: int
    left_out: list[Json]
    more: bool


class OpenView(ApprovalBaseView):
    needs = {"GET": Ability.READ}

    @replies(Page[Summary])
    def get(self, request: Request) -> Response:
        """List the open tasks of everyone, of one `person`, of some `runs`, or of a `run` and its children."""
        approvals = self.open_in_sight()
        if run := self.query_number("run", 0):
            approvals = approvals.filter(Q(run=run) | Q(run__root_id=run))
        elif runs := request.query_params.get("runs"):
            if not SOME_IDS.fullmatch(runs):
                raise ApiError(400, "bad_request", say("runs must be up to 100 ids, with commas between them."))
            approvals = approvals.filter(run__in=[int(each) for each in runs.split(",")])
        else:
            approvals = approvals.filter(test=False)
        if person := request.query_params.get("person"):
            approvals = approvals.filter(assignments__username=person, assignments__waiting=True)
        if request.query_params.get("overdue") == "true":
            approvals = approvals.filter(overdue_at__lte=timezone.now())
        return self.page(shown(approvals), summaries)


class WorkloadView(ApprovalBaseView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request) -> Response:
        """Count what is open and overdue for each person, those who have left and those most behind first."""
        waiting = Assignment.objects.filter(waiting=True, approval__in=self.open_in_sight().filter(test=False))
        people = waiting.values("username").annotate(
            name=Max("name"),
            open=Count("pk"),
            overdue=Count("pk", filter=Q(approval__overdue_at__lte=timezone.now())),
            orphaned=Count("pk", filter=Q(member=None)),
            oldest=Min("approval__created_at"),
        )
        return Response({"results": list(people.order_by("-orphaned", "-overdue", "-open", "username")), "next": None})


class ReassignView(ApprovalBaseView):
    needs = {"POST": Ability.RUN}

    @replies(Reassigned)
    @transaction.atomic
    def post(self, _request: Request) -> Response:
        """Pass what waits for one person to another, up to 500 at a time."""
        body = self.body(Reassignment)
        to = self.colleague(body.to)
        theirs = self.open_in_sight().filter(test=False, assignments__username=body.holder, assignments__waiting=True)
        moved: list[Assignment] = []
        left_out: list[Json] = []
        waiting = list(theirs.order_by("pk").values_list("pk", "title"))
        for approval_id, title in waiting:
            if len(moved) == MOST_AT_ONCE:
                break
            try:
                moved.append(handing.hand_over(approval_id, body.holder, to, self.member, body.comment.strip()))
            except ApiError as refusal:
                left_out.append({"id": approval_id, "title": title, **refusal.as_json()})
        notices.ask(moved)
        return Response(Reassigned(len(moved), left_out, more=len(waiting) > len(moved) + len(left_out)))
