"""A flow's triggers. Their addresses are secrets that start runs, so reading them takes the right to run."""

from datetime import datetime
from itertools import islice

from django.conf import settings
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer.access import flows_for
from designer.api.base import FlowBaseView
from designer.expressions.times import as_zone
from designer.graph.cron import check_cron, times_after
from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import from_json, say
from runs.approvals.models import Calendar
from runs.triggers import forms, webhook
from runs.triggers.editing import configure
from runs.triggers.kinds import Form, Timing, TriggerSettings
from runs.triggers.models import Trigger, new_secret

MOST_TRIGGERS = 50
TIMES_SHOWN = 5
_PREFIXES = {"webhook": webhook.PREFIX, "form": forms.PREFIX}


class TriggerDetails(Struct):
    id: int
    type: str
    url: str | None
    settings: TriggerSettings
    next_at: datetime | None
    last_run: int | None
    skipped: str | None


class OpenForm(Struct):
    title: str
    introduction: str
    url: str


class Times(Struct):
    times: list[datetime]


class TriggerBaseView(FlowBaseView):
    def trigger(self, trigger_id: int) -> Trigger:
        """Locked, so call it in a transaction."""
        reachable = Trigger.objects.filter(flow__in=flows_for(self.member))
        return get_object_or_404(reachable.select_for_update(), pk=trigger_id)

    def url(self, trigger: Trigger) -> str:
        site = (settings.PUBLIC_URL or self.request.build_absolute_uri("/")).rstrip("/")
        return site + _PREFIXES[trigger.type] + trigger.secret

    def details(self, trigger: Trigger) -> TriggerDetails:
        url = self.url(trigger) if trigger.type in _PREFIXES else None
        timing = trigger.next_at, trigger.last_run_id, trigger.skipped or None
        return TriggerDetails(trigger.pk, trigger.type, url, trigger.kind, *timing)

    def given_settings(self) -> TriggerSettings:
        return self.body(TriggerSettings)  # type: ignore[arg-type]  # A union is not a `type` to the checker.


class TriggersView(TriggerBaseView):
    needs = {"GET": Ability.RUN, "POST": Ability.EDIT}

    @replies(Page[TriggerDetails])
    def get(self, _request: Request, flow_id: int) -> Response:
        """List a flow's forms, schedules and webhooks."""
        return self.page(self.flow(flow_id).triggers.all(), lambda triggers: map(self.details, triggers))

    @replies(TriggerDetails)
    @transaction.atomic
    def post(self, _request: Request, flow_id: int) -> Response:
        """Add a form, a schedule or a webhook."""
        trigger = Trigger(flow=self.flow(flow_id))
        if trigger.flow.triggers.count() >= MOST_TRIGGERS:
            raise ApiError(409, "too_many_triggers", say("A flow can have {most} triggers.", most=MOST_TRIGGERS))
        configure(trigger, self.given_settings())
        self.record("trigger.created", trigger.flow, new=from_json(trigger.settings))
        return Response(self.details(trigger), status=201)


class TriggerView(TriggerBaseView):
    needs = {"PUT": Ability.EDIT, "DELETE": Ability.EDIT}

    @replies(TriggerDetails)
    @transaction.atomic
    def put(self, _request: Request, trigger_id: int) -> Response:
        """Replace a trigger's settings."""
        trigger = self.trigger(trigger_id)
        old, old_key = from_json(trigger.settings), trigger.signing_key
        configure(trigger, self.given_settings())
        new_key = {"signing_secret": "changed"} if trigger.signing_key != old_key else {}
        self.record("trigger.changed", trigger.flow, old, from_json(trigger.settings) | new_key)
        return Response(self.details(trigger))

    @transaction.atomic
    def delete(self, _request: Request, trigger_id: int) -> Response:
        """Delete a trigger."""
        trigger = self.trigger(trigger_id)
        self.record("trigger.deleted", trigger.flow, old=from_json(trigger.settings))
        trigger.delete()
        return Response(status=204)


class RekeyView(TriggerBaseView):
    needs = {"POST": Ability.EDIT}

    @replies(TriggerDetails)
    @transaction.atomic
    def post(self, _request: Request, trigger_id: int) -> Response:
        """Give a form or a webhook a new address. The old one stops working at once."""
        trigger = self.trigger(trigger_id)
        if trigger.type not in _PREFIXES:
            raise ApiError(400, "bad_request", say("A schedule has no address."))
        trigger.secret = new_secret()
        trigger.save(update_fields=["secret"])
        self.record("trigger.rekeyed", trigger.flow, new={"type": trigger.type})
        return Response(self.details(trigger))


class FormsView(TriggerBaseView):
    needs = {"GET": None}

    @replies(Page[OpenForm])
    def get(self, _request: Request) -> Response:
        """List the members' forms that are open to you."""
        groups = set(self.member.groups.values_list("pk", flat=True))
        open_forms = [
            OpenForm(form.title or trigger.flow.name, form.introduction, self.url(trigger))
            for trigger in forms.live_forms().filter(flow__workspace=self.workspace)
            if isinstance(form := trigger.kind, Form) and form.audience != "public" and forms.is_open_to(form, groups)
        ]
        return Response(Page(sorted(open_forms, key=lambda form: form.title.casefold()), None))


class TimesView(WorkspaceView):
    needs = {"POST": Ability.READ}

    @replies(Times)
    def post(self, _request: Request) -> Response:
        """Give the next five times of a schedule."""
        timing = self.body(Timing)
        check_cron(timing.cron)
        zone = as_zone(timing.zone or Calendar.of(self.workspace.pk).time_zone)
        return Response(Times(list(islice(times_after(timing.cron, zone, timezone.now()), TIMES_SHOWN))))
