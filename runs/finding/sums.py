"""Counts a flow's runs by when they began and how they went: from the tallies where those will do."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Floor

from runs.finding.models import TALLY_PERIOD, Block, Tally
from runs.finding.search import NO_ENDED_RUN, Search
from runs.finding.times import Milliseconds
from runs.models import WorkflowRun

MOST_TRIES = 3
_NO_RETRY = Q(retry_of=None) & ~Q(trigger="retry")
"""A child's retry has its usual trigger, and retention clears `retry_of`."""


class Way(NamedTuple):
    interval: float
    """Counted from 0."""
    status: str
    outcome: str
    failed_node: str
    taken: str
    runs: int
    timed: int
    """Those that are no retries, which do only the work that was left. `total_ms` is of these."""
    total_ms: float | None


def period_start(time: datetime) -> datetime:
    return time - timedelta(seconds=time.timestamp() // 1 % TALLY_PERIOD.total_seconds(), microseconds=time.microsecond)


def ways(search: Search, since: datetime, interval: timedelta, *, tallies_will_do: bool) -> list[Way]:
    """Runs mostly go the same few ways, so the database counts each and only those are taken apart."""
    place = Floor((Milliseconds("created_at") - since.timestamp() * 1000) / (interval.total_seconds() * 1000))

    def count(rows: QuerySet[Any], runs: Count | Sum, timed: Count | Sum, total: Sum) -> Iterator[Way]:
        grouped = rows.filter(*search.conditions).values_list(place, *Way._fields[1:5])
        return map(Way._make, grouped.annotate(n=runs, whole=timed, ms=total))

    def read(stretches: Search) -> list[Way]:
        took = Sum(Milliseconds("finished_at") - Milliseconds("started_at"), filter=_NO_RETRY)
        parts = (WorkflowRun.objects.filter(stretch) for stretch in stretches.stretches())
        return [way for part in parts for way in count(part, Count("pk"), Count("pk", filter=_NO_RETRY), took)]

    if not (tallies_will_do and all(time == period_start(time) for time in (since, search.until) if time)):
        return read(search)
    # A block that is sealed between the two readings would be counted twice, or not at all.
    for _ in range(MOST_TRIES):
        before = _state_of_blocks()
        untallied = read(replace(search, clues=[NO_ENDED_RUN]))
        tallied = list(count(Tally.objects.all(), Sum("runs"), Sum("timed"), Sum("total_ms")))
        if _state_of_blocks() == before:
            return untallied + tallied
    return read(search)


def _state_of_blocks() -> dict[str, Any]:
    return Block.objects.aggregate(Count("pk"), Max("sealed_at"))
