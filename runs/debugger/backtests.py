"""A backtest's life. Its row is the truth: a task replays a slice of runs, stores that, and asks for the next."""

from datetime import timedelta
from time import monotonic

from celery import shared_task
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from designer.models import Flow
from designer.versions import freeze_draft
from flowstudio.sdk import from_json, to_json_text
from runs import tasks
from runs.debugger.models import Backtest, Finding
from runs.debugger.records import try_draft
from runs.models import FINISHED
from runs.store.plans import plan_of

MOST_RUNS = 10_000
KEPT_FOR_A_FLOW = 20
SLICE_SECONDS = 0.3
FIRST_PATIENCE = timedelta(seconds=5)
"""It doubles with each reminder."""
MOST_REMINDERS = 4
UNFINISHED = (Backtest.Status.QUEUED, Backtest.Status.RUNNING)


def start(flow: Flow, visible: Q, last: int, *, of_tests: bool) -> Backtest:
    draft = freeze_draft(flow)
    real_runs = flow.runs.filter(test=False, status__in=FINISHED, started_at__isnull=False)
    runs = flow.runs.filter(pk__in=flow.tests.values("run")) if of_tests else real_runs
    run_ids = list(runs.filter(visible).order_by("-pk").values_list("pk", flat=True)[:last])
    backtest = flow.backtests.create(
        draft=draft,
        env=to_json_text(plan_of(draft.pk).env_in_use(from_json(flow.workspace.env))),
        runs=to_json_text(run_ids),
        of_tests=of_tests,
        total=len(run_ids),
        status=Backtest.Status.QUEUED if run_ids else Backtest.Status.DONE,
        sent_at=timezone.now(),
    )
    outdated = flow.backtests.order_by("-pk").values_list("pk", flat=True)[KEPT_FOR_A_FLOW:]
    Backtest.objects.filter(pk__in=list(outdated)).delete()
    if run_ids:
        tasks.send(advance, backtest.pk)
    return backtest


def revive(backtest: Backtest) -> None:
    """Whoever looks at a backtest that has stalled asks the workers again, and in the end gives it up."""
    if backtest.status not in UNFINISHED or timezone.now() < backtest.sent_at + FIRST_PATIENCE * 2**backtest.reminders:
        return
    stalled = _as_it_was(backtest).filter(reminders=backtest.reminders)
    if backtest.reminders == MOST_REMINDERS:
        if stalled.update(status=Backtest.Status.FAILED):
            backtest.status = Backtest.Status.FAILED
    elif stalled.update(reminders=backtest.reminders + 1, sent_at=timezone.now()):
        tasks.send(advance, backtest.pk)


@shared_task(name="runs.backtest")
def advance(backtest_id: int) -> None:
    backtest = Backtest.objects.filter(pk=backtest_id, status__in=UNFINISHED).first()
    if backtest is None:
        return
    draft, env = plan_of(backtest.draft_id), from_json(backtest.env)
    checked, findings, until = backtest.checked, [], monotonic() + SLICE_SECONDS
    for run, verdict, cause, _ in try_draft(draft, env, from_json(backtest.runs)[checked:]):
        if cause:
            text = to_json_text(cause.as_json())
            findings.append(Finding(backtest=backtest, run_id=run.pk, verdict=verdict, cause=text))
        checked += 1
        if monotonic() > until:
            break

    status = Backtest.Status.DONE if checked == backtest.total else Backtest.Status.RUNNING
    with transaction.atomic():
        if not _as_it_was(backtest).update(checked=checked, status=status, sent_at=timezone.now(), reminders=0):
            return  # The message came twice, and the other task was first.
        Finding.objects.bulk_create(findings)
    if status == Backtest.Status.RUNNING:
        tasks.send(advance, backtest_id)


def _as_it_was(backtest: Backtest) -> QuerySet[Backtest]:
    return Backtest.objects.filter(pk=backtest.pk, checked=backtest.checked, status__in=UNFINISHED)
