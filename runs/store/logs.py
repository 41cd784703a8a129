"""Reads step logs."""

from collections.abc import Callable, Iterator
from functools import cache

from flowstudio.sdk import Json, from_json
from runs.engine.journal import restore
from runs.engine.recording import Recording
from runs.models import LargeValue, WorkflowRun
from runs.store.new_runs import Settlement
from runs.store.plans import plan_of
from runs.store.sql import query

_ROWS_AT_A_TIME = 100


def lines(run_id: int, after: int = 0) -> Iterator[str]:
    """The entries after number `after`, as JSON text, with their large values still aside."""
    chunks = 'SELECT "last", entries FROM step_log WHERE run_id = %s AND "last" > %s ORDER BY "last" LIMIT %s'
    while True:
        rows = query(chunks, run_id, after, _ROWS_AT_A_TIME)
        for last, entries in rows:
            yield from entries.split("\n")[after - last :]
            after = last
        if len(rows) < _ROWS_AT_A_TIME:
            return


def page(run_id: int, after: int, size: int) -> tuple[list[str], bool]:
    """Entries of about `size` characters in all, and whether more are stored."""
    taken: list[str] = []
    for line in lines(run_id, after):
        size -= len(line)
        if size < 0 and taken:
            return taken, True
        taken.append(line)
    return taken, False


def entries(run_id: int) -> Iterator[Json]:
    load = large_values(run_id)
    return (restore(from_json(line), load) for line in lines(run_id))


def large_values(run_id: int) -> Callable[[str], object]:
    return cache(lambda digest: from_json(LargeValue.objects.get(run=run_id, digest=digest).json))


def large_bytes(run_id: int) -> int:
    ((size,),) = query('SELECT coalesce(sum(length("json")), 0) FROM runs_largevalue WHERE run_id = %s', run_id)
    return int(size)


def recording_of(run_id: int, settled: list[Settlement]) -> Recording:
    """What a run and those that it retried did."""
    runs = WorkflowRun.objects.only("version", "retry_of")
    chain = [runs.get(pk=run_id)]
    while chain[-1].retry_of_id:
        chain.append(runs.get(pk=chain[-1].retry_of_id))
    recording = Recording()
    for run in reversed(chain):
        happened = {word.seq: word.happened for word in settled if word.run == run.pk}
        recording.add(plan_of(run.version_id), entries(run.pk), happened)
    return recording
