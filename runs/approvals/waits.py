"""Waits that go by the workspace's calendar. Their end is fixed when they begin."""

from datetime import date, datetime, timedelta
from functools import cache

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from designer.expressions.workdays import Workdays
from flowstudio.duties import duty
from flowstudio.sdk import Json
from runs.approvals import events
from runs.approvals.models import Calendar, Timer
from runs.store import desks

BATCH = 500


def begin(questions: list[desks.Question]) -> None:
    calendar, now = cache(Calendar.of), timezone.now()
    timers = []
    for question in questions:
        due_at = _end(question.request, now, calendar(question.run.workspace_id).workdays)
        if due_at <= now:
            desks.answer(question.run.id, question.seq, None)
        else:
            desks.note(question.run.id, question.seq, [events.waits_until(due_at)])
            timers.append(Timer(run_id=question.run.id, seq=question.seq, due_at=due_at))
    Timer.objects.bulk_create(timers)


def drop(steps: desks.Steps) -> None:
    for timers in desks.rows_of(Timer.objects.all(), steps):
        timers.delete()


def skip(steps: desks.Steps) -> None:
    for timers in desks.rows_of(Timer.objects.all(), steps):
        _ring(timers)


@duty(every=1)
def end_due_waits() -> None:
    due = Timer.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:BATCH]
    while due.exists() and _ring(due):
        pass


@transaction.atomic
def _ring(timers: QuerySet[Timer]) -> bool:
    claimed = list(timers.select_for_update(skip_locked=True))
    for timer in claimed:
        desks.answer(timer.run_id, timer.seq, None)
    Timer.objects.filter(pk__in=[timer.pk for timer in claimed]).delete()
    return bool(claimed)


def _end(request: Json, now: datetime, days: Workdays) -> datetime:
    if "seconds" in request:
        return days.after(now, timedelta(seconds=float(request["seconds"])), working_only=True)
    if "time" in request:
        return days.on_a_working_day(datetime.fromisoformat(request["time"]))
    day = date.fromisoformat(request["date"])
    return days.start_of(days.first_working(day) if request.get("working_days") else day)
