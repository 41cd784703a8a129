"""Starts the runs of schedules that are due. Every worker looks; the one that moves a schedule on starts its run."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from designer.expressions.times import as_zone
from designer.graph.cron import times_after
from designer.graph.inputs import fit_input
from flowstudio.accounts.errors import ApiError
from flowstudio.duties import duty
from flowstudio.sdk import Failure
from runs.models import WorkflowRun
from runs.store.admission import Applicant, admit_one
from runs.store.new_runs import NewRun, with_input
from runs.store.plans import plan_of
from runs.triggers.kinds import Schedule
from runs.triggers.models import Trigger
from runs.wakeups import wake_workers

logger = logging.getLogger(__name__)

ON_TIME = timedelta(minutes=5)
"""Later than this, a time counts as missed."""


def next_time(schedule: Schedule, after: datetime) -> datetime | None:
    return next(times_after(schedule.cron, as_zone(schedule.zone), after), None) if schedule.enabled else None


@duty(every=1)
def fire_schedules() -> None:
    fire_due(timezone.now())


def fire_due(now: datetime) -> None:
    due = Trigger.objects.filter(next_at__lte=now).select_related("flow__workspace").order_by("next_at")
    for trigger in due:
        try:
            _fire(trigger, now)
        except Failure as failure:  # Such as a full queue. It stays due, and holds up no other.
            logger.debug("Schedule %s has to wait: %s", trigger.pk, failure)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("Schedule %s could not start its run.", trigger.pk)


@transaction.atomic
def _fire(trigger: Trigger, now: datetime) -> None:
    schedule = trigger.kind
    assert isinstance(schedule, Schedule)
    row = Trigger.objects.filter(pk=trigger.pk)
    skipped = _hindrance(trigger, schedule, now)
    unchanged = row.filter(next_at=trigger.next_at, settings=trigger.settings)
    if unchanged.update(next_at=next_time(schedule, now), skipped=skipped) and not skipped:
        try:
            row.update(last_run_id=_start(trigger, schedule))
        except ApiError as refusal:
            if refusal.code != "quota_used":
                raise
            row.update(skipped=refusal.code)
        transaction.on_commit(wake_workers)


def _hindrance(trigger: Trigger, schedule: Schedule, now: datetime) -> str:
    if trigger.flow.deleted_at or not trigger.flow.published_id:
        return "not_published"
    if not schedule.catch_up and (next_time(schedule, now - ON_TIME) or now) > now:
        return "missed"
    if not schedule.overlap and _is_going(trigger.last_run_id):
        return "overlap"
    return ""


def _is_going(run_id: int | None) -> bool:
    """It, or a retry of it."""
    run = WorkflowRun.objects.only("finished_at").filter(pk=run_id).first() if run_id else None
    while run and run.finished_at:
        run = run.retries.only("finished_at", "retry_of").first()
    return run is not None


def _start(trigger: Trigger, schedule: Schedule) -> int:
    flow, given = trigger.flow, schedule.input
    assert flow.published_id
    # An input that no longer fits the flow fails the run at its start, where it is seen.
    with suppress(Failure):
        given = fit_input(plan_of(flow.published_id).inputs, given)
    run = NewRun(
        workspace_id=flow.workspace_id,
        flow_id=flow.pk,
        version_id=flow.published_id,
        trigger="schedule",
        **with_input(given),
    )
    return admit_one(Applicant(run, flow.workspace.queue_limit, waits=False))
