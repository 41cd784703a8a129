"""Makes each block once its runs are all there, and again when its loose runs have ended or some are deleted."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from operator import attrgetter
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from flowstudio.duties import duty
from flowstudio.sdk import from_json, to_json_text
from runs.finding import marks
from runs.finding.models import BLOCK_SIZE, TALLY_PERIOD, Block, Tally, block_of, ids_of
from runs.finding.sieves import WORD_BYTES, sieve_of
from runs.finding.times import Milliseconds
from runs.models import FINISHED, WorkflowRun

SECONDS_AT_A_STRETCH = 2
LATEST_COMMIT = timedelta(minutes=10)
"""An id that is missing this long after a higher one was stored belongs to no transaction that is still open."""
SOONEST_LOOK, LATEST_LOOK = timedelta(seconds=10), timedelta(hours=1)
_WAY = ("workspace_id", "flow_id", "version_id", "test", "trigger", "status", "outcome", "failed_node", "taken")


@duty(every=3)
def seal_blocks() -> None:
    until = time.monotonic() + SECONDS_AT_A_STRETCH
    for number in _wanting():
        seal(number)
        if time.monotonic() > until:
            return


def forget(run_ids: Iterable[int]) -> None:
    """Call it once the deletion of these runs is committed."""
    Block.objects.filter(pk__in=set(map(block_of, run_ids))).delete()


def seal(number: int) -> None:
    # As numbers, because making a `datetime` of each would take longer than all the rest.
    times = {name: Milliseconds(f"{name}_at") for name in ("created", "started", "finished")}
    columns = dict.fromkeys(("id", "number", "terms", "retry_of", *_WAY, *marks.COLUMNS, *times))
    runs = list(_runs_of(number).annotate(**times).values_list(*columns, named=True))
    ended = [run for run in runs if run.status in FINISHED]
    loose = [run.id for run in runs if run.status not in FINISHED]
    ways = set(map(attrgetter(*marks.COLUMNS), ended))
    numbers = (marks.number(run.number) for run in ended)
    sieve = sieve_of(marks.of_terms(run.terms for run in ended).union(marks.of_ways(ways), numbers))
    block = Block(number, sieve, len(sieve) // WORD_BYTES, to_json_text(loose), sealed_at=timezone.now())
    if runs:
        block.earliest = _moment(min(run.created for run in runs) - 1)
        block.latest = _moment(max(run.created for run in runs) + 1)
    if loose:
        block.look_again_at = block.sealed_at + SOONEST_LOOK
    with suppress(IntegrityError), transaction.atomic():  # Another worker was quicker, or a flow has been purged.
        Block.objects.filter(pk=number).delete()
        block.save(force_insert=True)
        Tally.objects.bulk_create(_tallies(block, ended))
    if _runs_of(number).count() != len(runs):
        Block.objects.filter(pk=number).delete()


def _tallies(block: Block, ended: list[Any]) -> Iterator[Tally]:
    counts, timed = Counter[tuple[Any, ...]](), Counter[tuple[Any, ...]]()
    totals: dict[tuple[Any, ...], float] = defaultdict(float)
    way_of, period_ms = attrgetter(*_WAY), TALLY_PERIOD.total_seconds() * 1000
    for run in ended:
        key = run.created // period_ms, way_of(run)
        counts[key] += 1
        if not (run.retry_of or run.trigger == "retry"):
            timed[key] += 1
            totals[key] += run.finished - (run.started or run.finished)
    for (period, way), count in counts.items():
        fields = dict(zip(_WAY, way, strict=True), created_at=_moment(period * period_ms))
        yield Tally(block=block, runs=count, timed=timed[period, way], total_ms=totals[period, way], **fields)


def _wanting() -> Iterator[int]:
    """The newest first: they are searched most."""
    full = block_of(WorkflowRun.objects.aggregate(last=Max("pk", default=1))["last"])
    if not full:
        return
    if Block.objects.count() < full:
        sealed = set(Block.objects.values_list("pk", flat=True))
        yield from (number for number in reversed(range(full)) if number not in sealed and _is_whole(number))
    now = timezone.now()
    for block in Block.objects.filter(look_again_at__lte=now).defer("sieve")[:100]:
        still_going = _runs_of(block.pk).filter(finished_at=None).count()
        if still_going <= len(from_json(block.loose)) * 0.9:
            yield block.pk
        else:
            Block.objects.filter(pk=block.pk).update(look_again_at=now + min(now - block.sealed_at, LATEST_LOOK))


def _is_whole(number: int) -> bool:
    later = WorkflowRun.objects.filter(pk__gt=ids_of(number)[1]).order_by("pk").values_list("created_at", flat=True)
    next_began = later.first() or timezone.now()
    return next_began < timezone.now() - LATEST_COMMIT or _runs_of(number).count() == BLOCK_SIZE


def _runs_of(number: int) -> QuerySet[WorkflowRun]:
    return WorkflowRun.objects.filter(pk__range=ids_of(number))


def _moment(milliseconds: float) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
