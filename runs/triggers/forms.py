"""A flow's form: its page, its uploads and its answers. A public one needs no account."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any

from allauth.account.adapter import get_adapter
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from msgspec import Meta, Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from designer.graph.inputs import fit_input
from flowstudio.accounts.api import ApiError, JsonView
from flowstudio.accounts.authentication import CHOSEN_WORKSPACE, BrowserAuthentication
from flowstudio.accounts.me import describe
from flowstudio.accounts.models import JOINED, Member
from flowstudio.sdk import Json, say, to_json, to_json_text
from runs.files.api import MOST_UNUSED, receive
from runs.models import WorkflowRun
from runs.store.admission import Applicant, admit_one
from runs.store.new_runs import NewRun, with_input
from runs.store.plans import plan_of
from runs.triggers import rates
from runs.triggers.kinds import Form
from runs.triggers.models import Trigger
from runs.wakeups import wake_workers

PREFIX = "/forms/"


class Answers(Struct, forbid_unknown_fields=True):
    input: dict[str, Any]
    submission: Annotated[str, Meta(min_length=8, max_length=100)]
    """Made up by the page, so that answers which are sent twice start one run."""


@dataclass
class Visit:
    trigger: Trigger
    form: Form
    version_id: int
    member: Member | None
    """None at a public form, whoever is signed in: it may be there so that people can speak freely."""

    @property
    def inputs(self) -> list[Json]:
        return plan_of(self.version_id).inputs


def live_forms() -> QuerySet[Trigger]:
    published = Trigger.objects.filter(type="form", flow__deleted_at=None, flow__published__isnull=False)
    return published.select_related("flow__workspace")


def is_open_to(form: Form, groups: set[int]) -> bool:
    """To a member who is in these groups."""
    return form.enabled and (form.audience != "groups" or not groups.isdisjoint(form.groups))


def visit_form(request: HttpRequest | Request, secret: str) -> Visit:
    trigger = live_forms().filter(secret=secret).first()
    form = trigger and trigger.kind
    if not (trigger and trigger.flow.published_id and isinstance(form, Form) and form.enabled):
        raise ApiError(404, "not_found", say("This form is closed, or its address has changed."))
    if form.audience == "public":
        return Visit(trigger, form, trigger.flow.published_id, None)
    if not request.user.is_authenticated:
        raise ApiError(401, "not_authenticated", say("Log in to fill in this form."))
    member = Member.objects.filter(JOINED, workspace=trigger.flow.workspace, user=request.user.pk).first()
    if not (member and is_open_to(form, set(member.groups.values_list("pk", flat=True)))):
        raise ApiError(403, "forbidden", say("This form is not open to you."))
    return Visit(trigger, form, trigger.flow.published_id, member)


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        visit = visit_form(request, secret)
    except ApiError as error:
        if error.code == "not_authenticated":
            return redirect_to_login(request.path)
        return render(request, "error.html", {"message": str(error)}, status=error.status)
    flow, form = visit.trigger.flow, visit.form
    if visit.member:
        request.session[CHOSEN_WORKSPACE] = flow.workspace_id
    shown = {
        "title": form.title or flow.name,
        "introduction": form.introduction,
        "thanks": form.thanks,
        "inputs": visit.inputs,
    }
    # As text, since the template's own JSON would round the defaults' digits.
    return render(request, "app.html", {"me": visit.member and describe(visit.member), "form": to_json_text(shown)})


class VisitorView(JsonView):
    authentication_classes = [BrowserAuthentication]
    permission_classes = ()

    def let_in(self, secret: str, activity: str) -> Visit:
        visit = visit_form(self.request, secret)
        visitor = visit.member.pk if visit.member else get_adapter().get_client_ip(self.request)
        # The visitor's own first, so that one of them cannot use up everybody's.
        rates.spend((visit.trigger.pk, activity, visitor), visit.form.per_visitor)
        rates.spend((visit.trigger.pk, activity), visit.form.per_minute)
        return visit


class UploadView(VisitorView):
    parser_classes = [MultiPartParser]

    def post(self, request: Request, secret: str) -> Response:
        visit = self.let_in(secret, "upload")
        if not any(field.get("type") == "file" for field in visit.inputs):
            raise ApiError(400, "bad_request", say("This form takes no files."))
        # Strangers must not fill the room that members upload into.
        room = MOST_UNUSED if visit.member else MOST_UNUSED // 2
        return Response(receive(request, visit.trigger.flow.workspace, room), status=201)


class AnswersView(VisitorView):
    def post(self, _request: Request, secret: str) -> Response:
        visit, answers = self.let_in(secret, "answer"), self.body(Answers)
        flow, requester = visit.trigger.flow, visit.member.user.username if visit.member else ""
        asked_for = {field["name"]: answers.input.get(field["name"]) for field in visit.inputs}
        given = fit_input(visit.inputs, asked_for)
        sending = sha256(to_json([requester, answers.submission, given])).hexdigest()
        run = NewRun(
            workspace_id=flow.workspace_id,
            flow_id=flow.pk,
            version_id=visit.version_id,
            trigger="form",
            requester=requester,
            idempotency_key=f"form {visit.trigger.pk} {sending}",
            **with_input(given),
        )
        try:
            run_id = admit_one(Applicant(run, flow.workspace.queue_limit, waits=False))
        except ApiError as refusal:
            if not visit.member:  # The workspace's quota and queue are no stranger's business.
                refusal.phrase = say("This form cannot take answers now. Try again later.")
            raise
        wake_workers()
        if not visit.member:  # The run's number would tell a stranger how many there have been.
            return Response({}, status=201)
        return Response(WorkflowRun.objects.values("id", "number").get(pk=run_id), status=201)
