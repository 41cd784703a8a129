"""Hands runs to a worker: those that are due first, then queued ones, in order and fairly across workspaces."""

from collections import defaultdict
from heapq import heapify, heappop, heappush

from django.db import transaction
from msgspec import Struct

from flowstudio.sdk import Json, from_json
from runs.driver.world import now
from runs.models import FINISHED
from runs.store.leases import LEASE_COLUMNS, Lease, as_lease
from runs.store.sql import IS_POSTGRESQL, SKIP_LOCKED, among, query, timestamp

BATCH = 100
"""Runs taken at a time. More means fewer transactions, and a longer wait for the next workspace's first run."""
SUSPECT_AFTER = 2
SUSPECTS_AT_ONCE = 32
"""Runs that were present at `SUSPECT_AFTER` crashes are taken up in small groups, to narrow down the cause."""
_CLAIM_LOCK = 0x466C6F77

# Hops from lane to lane through the index, however many runs each holds.
_LANES = """
    WITH RECURSIVE lanes(lane) AS (
        SELECT min(lane) FROM workflow_run WHERE status = 'queued'
        UNION ALL
        SELECT (SELECT min(lane) FROM workflow_run WHERE status = 'queued' AND lane > lanes.lane)
        FROM lanes WHERE lane IS NOT NULL
    )
    SELECT lane, flow.workspace_id, workspace.concurrency,
        CASE WHEN lane > 0 AND coalesce(flow.concurrency_override, flow.concurrency) IS NOT NULL THEN
            coalesce(flow.concurrency_override, flow.concurrency) - (
                SELECT count(*) FROM workflow_run AS run
                WHERE run.lane = lanes.lane AND started_at IS NOT NULL AND finished_at IS NULL)
        END
    FROM lanes
    JOIN designer_flow AS flow ON flow.id = abs(lane)
    JOIN accounts_workspace AS workspace ON workspace.id = flow.workspace_id
    ORDER BY lane > 0, (SELECT min(id) FROM workflow_run AS run WHERE status = 'queued' AND run.lane = lanes.lane)
"""


class Capacity(Struct):
    worker_id: int
    held: int
    suspects: int
    takes_runs: bool


class Haul(Struct):
    leases: list[Lease] = []
    envs: dict[int, Json] = {}
    started_at: str = ""
    signalled: list[int] = []
    """Runs that the worker already holds."""
    left_some: bool = False


@transaction.atomic
def claim(capacity: Capacity) -> Haul:
    """Claims take turns, so the counts that the limits are checked against hold until the commit."""
    lock = f", pg_advisory_xact_lock({_CLAIM_LOCK})" if IS_POSTGRESQL else ""
    ((limit, has_signals, has_due, *_),) = query(
        "SELECT worker_concurrency, EXISTS (SELECT 1 FROM runs_signal),"
        f" EXISTS (SELECT 1 FROM workflow_run WHERE due_at <= %s){lock} FROM accounts_installation",
        now(),
    )
    haul = Haul()
    parked = _sort_signals(capacity.worker_id, haul) if has_signals else []
    if not capacity.takes_runs:
        return haul

    # A run that has begun needs no slot; the margin only keeps a flood of due timers from filling the memory.
    room_for_due = min(BATCH, limit + limit // 10 + BATCH - capacity.held)
    ids = _due(parked, room_for_due, capacity.suspects) if room_for_due > 0 and (parked or has_due) else []
    lanes = query(_LANES)
    haul.left_some = bool(lanes or has_due)
    ids += _queued(lanes, min(BATCH, limit - capacity.held - len(ids)))
    if ids:
        haul.started_at = timestamp()
        haul.leases = _lease(ids, capacity.worker_id, haul.started_at)
        workspaces = among({lease.workspace_id for lease in haul.leases})
        envs = query(f"SELECT id, env FROM accounts_workspace WHERE id IN {workspaces}")
        haul.envs = {workspace_id: from_json(env) for workspace_id, env in envs}
    return haul


def _sort_signals(worker_id: int, haul: Haul) -> list[int]:
    """Gives the parked runs that have a signal."""
    rows = query(
        "SELECT DISTINCT run.id, run.worker_id, run.status FROM runs_signal JOIN workflow_run AS run ON run.id = run_id"
        " WHERE run.worker_id IS NULL OR run.worker_id = %s LIMIT 10000",
        worker_id,
    )
    haul.signalled = [run_id for run_id, holder, _ in rows if holder]
    if too_late := [run_id for run_id, _, status in rows if status in FINISHED]:
        query(f"DELETE FROM runs_signal WHERE run_id IN {among(too_late)}")
    return [run_id for run_id, holder, status in rows if not holder and status not in FINISHED]


def _due(signalled: list[int], room: int, suspects_held: int) -> list[int]:
    room_for_suspects = max(0, SUSPECTS_AT_ONCE - suspects_held)
    trusted = "" if room_for_suspects else f"AND crashes < {SUSPECT_AFTER}"
    columns = "SELECT id, crashes FROM workflow_run"
    found = dict(query(f"{columns} WHERE id IN {among(signalled[:room])} {trusted}"))
    found |= query(f"{columns} WHERE due_at <= %s {trusted} ORDER BY due_at LIMIT %s", now(), room - len(found))
    suspects = [run_id for run_id, crashes in found.items() if crashes >= SUSPECT_AFTER]
    return list(found.keys() - set(suspects[room_for_suspects:]))


def _queued(lanes: list[tuple[int, int, int, int | None]], room: int) -> list[int]:
    if room <= 0 or not lanes:
        return []
    held = dict(query("SELECT workspace_id, count(*) FROM workflow_run WHERE worker_id IS NOT NULL GROUP BY 1"))
    quotas: dict[int, int] = {}
    open_lanes: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for lane, workspace, workspace_limit, flow_room in lanes:
        quota = quotas[workspace] = min(room, workspace_limit - held.get(workspace, 0))
        if (flow_room is None or flow_room > 0) and len(open_lanes[workspace]) < quota:
            open_lanes[workspace].append((lane, min(quota, flow_room or quota)))

    neediest = sorted(filter(open_lanes.get, open_lanes), key=lambda workspace: held.get(workspace, 0))[:room]
    lines = {workspace: _oldest(open_lanes[workspace], quotas[workspace]) for workspace in neediest}
    turns = [(held.get(workspace, 0), line[-1], workspace) for workspace, line in lines.items() if line]
    heapify(turns)
    chosen: list[int] = []
    while turns and len(chosen) < room:
        count, _, workspace = heappop(turns)
        chosen.append(lines[workspace].pop())
        if lines[workspace]:
            heappush(turns, (count + 1, lines[workspace][-1], workspace))
    return chosen


def _oldest(lanes: list[tuple[int, int]], count: int) -> list[int]:
    """The next to go is last. Test runs go first: somebody is watching."""
    heads = " UNION ALL ".join(
        f"SELECT id, {lane > 0:d} AS is_real FROM (SELECT id FROM workflow_run"
        f" WHERE status = 'queued' AND lane = {lane:d} ORDER BY lane, id LIMIT {room:d}) AS head"
        for lane, room in lanes
    )
    return [run_id for run_id, _ in reversed(query(f"{heads} ORDER BY is_real, id LIMIT %s", count))]


def _lease(ids: list[int], worker_id: int, started_at: str) -> list[Lease]:
    # A person may have cancelled or paused a queued run since it was chosen.
    free = "worker_id IS NULL AND finished_at IS NULL AND (started_at IS NOT NULL OR status = 'queued')"
    rows = query(
        f"""
        UPDATE workflow_run
        SET worker_id = %s, epoch = epoch + 1, due_at = NULL, started_at = coalesce(started_at, %s),
            status = CASE status WHEN 'queued' THEN 'running' ELSE status END
        WHERE id IN (SELECT id FROM workflow_run WHERE id IN {among(ids)} AND {free} {SKIP_LOCKED})
        RETURNING {LEASE_COLUMNS}
        """,
        worker_id,
        started_at,
    )
    return [as_lease(row) for row in sorted(rows)]
