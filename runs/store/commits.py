"""The group commit: the progress of many runs in one transaction."""

from itertools import accumulate

from django.db import transaction
from msgspec import Struct

from flowstudio.sdk import Json, from_json, to_json, to_json_text
from runs.alerts import gathering
from runs.driver.world import Ending, Progress, Signal, now
from runs.files import uses
from runs.models import LargeValue
from runs.operations import usage
from runs.store import breakers, desks, logs, relatives, signals, terms
from runs.store.leases import Lease
from runs.store.packing import pack
from runs.store.sql import IN_LIST, query, table, timestamp

_ENDING = ("output", "error", "dead_ends", "unknown")
_TEXT = (*_ENDING, "outcome", "failed_node", "taken")
_ROW = table(
    run_id="bigint",
    epoch="bigint",
    status="text",
    last_n="int",
    worked_ms="bigint",
    advanced="boolean",
    worker_id="bigint",
    due_at="bigint",
    failed_items="int",
    finished_at="timestamptz",
    **dict.fromkeys(_TEXT, "text"),
)
_UPDATE = f"""
    UPDATE workflow_run AS run
    SET epoch = run.epoch + 1, status = given.status, log_length = given.last_n, worked_ms = given.worked_ms,
        worker_id = given.worker_id, due_at = given.due_at, finished_at = given.finished_at,
        crashes = CASE WHEN given.advanced THEN 0 ELSE run.crashes END, alone = run.alone AND NOT given.advanced,
        {", ".join(f'"{name}" = coalesce(given."{name}", run."{name}")' for name in (*_TEXT, "failed_items"))}
    FROM {_ROW} WHERE run.id {IN_LIST} AND run.id = given.run_id AND run.epoch = given.epoch
    RETURNING id
"""
_LOG = f"""
    INSERT INTO step_log (run_id, "last", packed)
    SELECT id, n, substr(%s, place, size) FROM {table(id="bigint", n="int", place="int", size="int")}
"""


class Commit(Struct):
    lease: Lease
    progress: Progress
    packed: bytes = b""

    def __post_init__(self) -> None:
        # Not on the database's thread, which would have to win the interpreter back after each run's turn in zlib.
        self.packed = pack(self.progress.lines) if self.progress.lines else b""


class Receipt(Struct):
    signals: list[Signal]
    made_work: bool
    """It left a run or a signal for a worker to take."""


@transaction.atomic
def write(commits: list[Commit]) -> list[Receipt | None]:
    """`None` for a run whose lease is lost. Writing a commit again, not knowing if it went through, is harmless."""
    finished_at = timestamp()
    rows = [_row(commit, finished_at) for commit in commits]
    written = {run_id for (run_id,) in query(_UPDATE, rows, [commit.lease.id for commit in commits])}
    fresh = [commit for commit in commits if commit.lease.id in written]
    _append_to_logs(fresh)
    signals.forget([signal_id for commit in fresh for signal_id in commit.progress.heard])
    moved = [(commit.lease, commit.progress) for commit in fresh]
    breakers.serve(moved)
    made_work = relatives.serve(moved)
    desks.serve(moved)
    gathering.note(moved)

    held = written | _written_before([commit for commit in commits if commit.lease.id not in written])
    waiting = signals.waiting_for([commit.lease.id for commit in commits if not commit.progress.ending])
    usage.record(moved)
    return [
        Receipt(waiting.get(commit.lease.id, []), made_work) if commit.lease.id in held else None for commit in commits
    ]


def abrupt_end(lease: Lease, status: str, error: Json | None) -> Progress:
    """Ends a run without its engine."""
    entry = {"n": lease.log_length + 1, "kind": "end", "at": now(), "status": status, "error": error}
    return Progress(
        status=status,
        lines=[to_json(entry)],
        last_n=lease.log_length + 1,
        worked_ms=lease.worked_ms,
        abandoned=dict(query("SELECT parent_seq, TRUE FROM workflow_run WHERE parent_id = %s", lease.id)),
        withdrawn=desks.unanswered(map(from_json, logs.lines(lease.id))),
        release=True,
        ending=Ending(error=error),
    )


def _row(commit: Commit, finished_at: str) -> Json:
    lease, progress = commit.lease, commit.progress
    row = {
        "run_id": lease.id,
        "epoch": lease.epoch,
        "status": progress.status,
        "last_n": progress.last_n,
        "worked_ms": progress.worked_ms,
        "advanced": progress.advanced or progress.release,  # Either clears it of the crashes.
        "worker_id": None if progress.release else lease.worker_id,
        "due_at": progress.due_at,
    }
    if progress.taken:
        row["taken"] = terms.of_edges(progress.taken)
    if ending := progress.ending:
        row |= {name: to_json_text(getattr(ending, name)) for name in _ENDING}
        row |= {"finished_at": finished_at, "failed_items": ending.failed_items, "outcome": terms.line(ending.outcome)}
        if ending.error:
            row["failed_node"] = terms.line(ending.error.get("node") or "")
    return row


def _append_to_logs(commits: list[Commit]) -> None:
    logged = [commit for commit in commits if commit.packed]
    places = accumulate((len(commit.packed) for commit in logged), initial=1)
    chunks = [
        {"id": commit.lease.id, "n": commit.progress.last_n, "place": place, "size": len(commit.packed)}
        for commit, place in zip(logged, places, strict=False)
    ]
    if chunks:
        query(_LOG, b"".join(commit.packed for commit in logged), chunks)
    values = [(commit, digest, text.decode()) for commit in commits for digest, text in commit.progress.values.items()]
    if values:
        rows = (LargeValue.of(commit.lease.id, digest, text, commit.lease.input) for commit, digest, text in values)
        LargeValue.objects.bulk_create(rows, ignore_conflicts=True)
    workspaces = {commit.lease.id: commit.lease.workspace_id for commit in commits}
    texts = [(commit.lease.id, b"".join(commit.progress.lines).decode()) for commit in logged]
    texts += [(commit.lease.id, text) for commit, _, text in values]
    uses.note((run_id, workspaces[run_id], text) for run_id, text in texts)


def _written_before(commits: list[Commit]) -> set[int]:
    """Those that went through at an earlier try, whose answer was lost with the connection."""
    if not commits:
        return set()
    ids = [commit.lease.id for commit in commits]
    stored = set(query(f"SELECT id, epoch, worker_id, log_length, status FROM workflow_run WHERE id {IN_LIST}", ids))
    expected = (
        (lease.id, lease.epoch + 1, None if progress.release else lease.worker_id, progress.last_n, progress.status)
        for lease, progress in ((commit.lease, commit.progress) for commit in commits)
    )
    return {row[0] for row in expected if row in stored}
