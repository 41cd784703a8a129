"""Counts what runs use, in the transaction that logs it.

The measures are `runs`, `steps`, `tokens`, `calls:TYPE` for each node type, `ended:STATUS`, `worked_ms` of the runs
that ended, and `within:MS`: those whose working time was at most that, and more than the bound before it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import timezone

from runs.driver.world import Progress
from runs.operations.models import Usage
from runs.store.leases import Lease
from runs.store.sql import query, table

STRIPES = 16
TIME_BOUNDS_MS = (10, 100, 1_000, 10_000, 60_000, 600_000)

WITHIN = [f"within:{bound}" for bound in (*TIME_BOUNDS_MS, "any")]
_COLUMNS = {
    "flow_id": "bigint",
    "day": "date",
    "measure": "text",
    "stripe": "int",
    "workspace_id": "bigint",
    "amount": "bigint",
}
_NAMES = ", ".join(_COLUMNS)
# The order keeps two workers on one stripe from deadlocking. Without a WHERE, SQLite takes ON for a join's.
_ADD = f"""
    INSERT INTO operations_usage ({_NAMES}) SELECT {_NAMES} FROM {table(**_COLUMNS)} WHERE TRUE ORDER BY 1, 3, 4
    ON CONFLICT (flow_id, day, measure, stripe) DO UPDATE SET amount = operations_usage.amount + excluded.amount
"""


def record(commits: Iterable[tuple[Lease, Progress]]) -> None:
    """One statement for a whole group commit. Call it last: the rows stay locked until the commit."""
    counts: dict[tuple[int, int, int | None], dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for lease, progress in commits:
        count = counts[lease.workspace_id, lease.flow_id, lease.worker_id]
        for measure, amount in progress.usage.items():
            count[measure] += amount
        if progress.lines and progress.last_n == len(progress.lines):
            count["runs"] += 1
        if progress.ending:
            count[f"ended:{progress.status}"] += 1
            count["worked_ms"] += progress.worked_ms
            count[WITHIN[bisect_left(TIME_BOUNDS_MS, progress.worked_ms)]] += 1
    day = today()
    rows = [
        dict(zip(_COLUMNS, (flow_id, day, measure, _stripe(worker_id), workspace_id, amount), strict=True))
        for (workspace_id, flow_id, worker_id), count in counts.items()
        for measure, amount in count.items()
    ]
    if rows:
        query(_ADD, rows)


def _stripe(worker_id: int | None) -> int:
    """A run that is cancelled in the queue has no worker."""
    return -1 if worker_id is None else worker_id % STRIPES


def today() -> date:
    return timezone.now().date()


def summed(rows: QuerySet[Usage], by: str) -> defaultdict[Any, Counter[str]]:
    """The measures for each value of the column `by`."""
    sums = defaultdict[object, Counter[str]](Counter)
    for key, measure, amount in rows.values_list(by, "measure").annotate(Sum("amount")):
        sums[key][measure] = amount
    return sums


def first_open_day() -> date:
    """The days before it are over in every process, so their sums no longer change."""
    return today() - timedelta(days=1)


def of_kind(counts: Counter[str], kind: str) -> dict[str, int]:
    """Of `calls`, the count for each node type; of `ended`, for each status."""
    return {name.partition(":")[2]: count for name, count in counts.most_common() if name.startswith(f"{kind}:")}
