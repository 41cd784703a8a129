"""Gives rows their runs, a few ahead of the workers, so that a large file neither fills the queue nor jumps it.

The runs and the batch's place in its file are one commit, under the batch's lock: each row runs once, whoever crashes.
"""

from datetime import timedelta
from itertools import takewhile

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from flowstudio.accounts.errors import ApiError
from flowstudio.duties import duty
from flowstudio.sdk import Failure, Json, from_json, say, to_json_text
from runs.batches.models import Batch, BatchRow
from runs.models import WorkflowRun
from runs.store import admission, controls, signals
from runs.store.new_runs import NewRun, lane_of, with_input
from runs.store.sql import query, table
from runs.wakeups import wake_workers

AHEAD = 200
"""The most of a batch's runs that are queued. Other runs wait behind them; far fewer would leave workers idle."""
AFTER_A_REFUSAL = timedelta(seconds=10)
KEPT_AT_LEAST = timedelta(days=1)

_ROWS = table(line="int", cells="text", input="text", fault="text")
_ADD = f"""
    INSERT INTO batches_batchrow (batch_id, line, cells, input, fault)
    SELECT CAST(%s AS bigint), line, cells, input, fault FROM {_ROWS}
"""  # noqa: S608 - constants only
_LINK = f"""
    UPDATE batches_batchrow SET run_id = given.run FROM {table(row_id="bigint", run="bigint")}
    WHERE batches_batchrow.id = given.row_id
"""  # noqa: S608 - constants only


def add_rows(batch: Batch, rows: list[Json]) -> None:
    """In one statement: on SQLite, every other write waits for it."""
    query(_ADD, batch.pk, rows)


@duty(every=0.25)
def feed_batches() -> None:
    for batch_id in list(Batch.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)):
        feed(batch_id)


@transaction.atomic
def feed(batch_id: int) -> int:
    """Gives how many rows it started."""
    batch = Batch.objects.select_for_update(skip_locked=True).filter(pk=batch_id, due_at__isnull=False).first()
    if batch is None:
        return 0
    queued = WorkflowRun.objects.filter(lane=lane_of(batch.flow_id, test=False), status="queued")
    room = AHEAD - queued.filter(Exists(batch.rows.filter(run=OuterRef("pk")))).count()
    if room < AHEAD // 2:
        return 0
    to_start = batch.rows.filter(line__gt=batch.started_to, fault="", run=None).order_by("line")
    rows = list(to_start.defer("cells")[:room])
    verdicts = _admit(batch, rows)
    started = [(row, verdict) for row, verdict in zip(rows, verdicts, strict=True) if isinstance(verdict, int)]
    if started:
        query(_LINK, [{"row_id": row.pk, "run": run_id} for row, run_id in started])
        transaction.on_commit(wake_workers)
    for row, _ in takewhile(lambda pair: isinstance(pair[1], int), zip(rows, verdicts, strict=True)):
        batch.started_to = row.line

    refusal = next((verdict for verdict in verdicts if isinstance(verdict, Failure)), None)
    batch.hindrance = to_json_text(refusal and refusal.as_json())
    if refusal:
        batch.due_at = timezone.now() + AFTER_A_REFUSAL
    elif not to_start.exists():
        batch.due_at = None
    batch.save(update_fields=["started_to", "hindrance", "due_at"])
    return len(started)


def _admit(batch: Batch, rows: list[BatchRow]) -> list[int | ApiError]:
    flow = batch.flow
    if flow.deleted_at:
        return [ApiError(409, "in_bin", say("The flow is in the bin. Restore it to go on."))] * len(rows)
    runs = (
        NewRun(
            workspace_id=flow.workspace_id,
            flow_id=flow.pk,
            version_id=batch.version_id,
            trigger="batch",
            requester=batch.requester,
            **with_input(from_json(row.input)),
        )
        for row in rows
    )
    return admission.admit([admission.Applicant(run, flow.workspace.queue_limit, waits=False) for run in runs])


def cancel(batch: Batch, by: str, *, under_way: bool) -> None:
    """No row begins after this. Call it in a transaction."""
    Batch.objects.filter(pk=batch.pk).update(due_at=None, hindrance="null", cancelled_by=by)  # Waits for `feed`.
    unfinished = WorkflowRun.objects.filter(batch_row__batch=batch, finished_at=None).values_list("pk", flat=True)
    for run_id in list(unfinished.filter(started_at=None).order_by("pk")):
        controls.withdraw(run_id, None)
    if under_way:
        signals.send_all((run_id, "cancel", {"by": by}) for run_id in unfinished)
    transaction.on_commit(wake_workers)


@duty(every=3600)
def clear_away_batches() -> None:
    """Once retention has taken all its runs, a batch goes too, with the rows that never ran."""
    has_runs = Exists(BatchRow.objects.filter(batch=OuterRef("pk"), run__isnull=False))
    Batch.objects.filter(~has_runs, due_at=None, created_at__lt=timezone.now() - KEPT_AT_LEAST).delete()
