"""Checks a trigger's new settings and stores them."""

from django.utils import timezone
from msgspec.structs import replace

from designer.expressions.times import as_zone
from designer.graph.cron import check_cron
from designer.graph.inputs import fit_input
from flowstudio.sdk import Failure, say, to_json_text
from runs.approvals.models import Calendar
from runs.engine.journal import encode_value
from runs.files import uses
from runs.store.plans import plan_of
from runs.triggers.kinds import Form, Schedule, TriggerSettings, Webhook
from runs.triggers.models import Trigger
from runs.triggers.schedules import next_time
from runs.triggers.signatures import lock_key


def configure(trigger: Trigger, settings: TriggerSettings) -> None:
    earlier = trigger.kind if trigger.pk else None
    if earlier and type(earlier) is not type(settings):
        raise Failure("bad_request", say("A trigger cannot change its type. Add a new one."), field="type")
    match settings:
        case Webhook():
            trigger.signing_key = _signing_key(trigger, settings, earlier)
            settings = replace(settings, signing_secret=None)
        case Form():
            _check_groups(trigger, settings)
        case Schedule():
            settings = replace(settings, zone=settings.zone or Calendar.of(trigger.flow.workspace_id).time_zone)
            _check_schedule(trigger, settings)
            # A time that is due but not yet served must outlast a change to something else.
            if not isinstance(earlier, Schedule) or _timing(earlier) != _timing(settings):
                trigger.next_at, trigger.skipped = next_time(settings, timezone.now()), ""
    trigger.type, trigger.kind = str(settings.__struct_config__.tag), settings
    trigger.settings = to_json_text(settings)
    trigger.save()
    if isinstance(settings, Schedule):
        trigger.files.set(trigger.flow.workspace.files.filter(key__in=uses.keys_in(trigger.settings)).only("pk"))


def _signing_key(trigger: Trigger, hook: Webhook, earlier: TriggerSettings | None) -> bytes | None:
    if not hook.signature:
        return None
    if hook.allow_get:
        raise Failure(
            "bad_request", say("A signature covers only a body, so it cannot go with GET."), field="allow_get"
        )
    if secret := (hook.signing_secret or "").strip():
        return lock_key(hook.signature, secret)
    if isinstance(earlier, Webhook) and earlier.signature == hook.signature and trigger.signing_key:
        return bytes(trigger.signing_key)
    raise Failure("bad_request", say("Enter the secret that the sender signs with."), field="signing_secret")


def _check_groups(trigger: Trigger, form: Form) -> None:
    if form.audience == "groups" and not trigger.flow.workspace.groups.filter(pk__in=form.groups).exists():
        raise Failure("bad_request", say("Choose at least one group."), field="groups")


def _check_schedule(trigger: Trigger, schedule: Schedule) -> None:
    check_cron(schedule.cron)
    as_zone(schedule.zone)
    encode_value(schedule.input)
    if schedule.enabled and trigger.flow.published_id:
        fit_input(plan_of(trigger.flow.published_id).inputs, schedule.input)


def _timing(schedule: Schedule) -> tuple[object, ...]:
    return schedule.enabled, schedule.cron, schedule.zone
