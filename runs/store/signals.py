"""News for a run from outside. Only a run's holder writes its log, so everyone else leaves a row for it."""

from collections import defaultdict
from collections.abc import Iterable

from flowstudio.sdk import Json, from_json, to_json_text
from runs.driver.world import Signal
from runs.store.sql import IN_LIST, query, table

Letter = tuple[int, str, Json]
"""A run's id, and the kind and details of a signal for it."""

_INSERT = f"""
    INSERT INTO runs_signal (run_id, kind, details)
    SELECT id, kind, details FROM {table(id="bigint", kind="text", details="text")}
"""


def send(run_id: int, kind: str, details: Json) -> None:
    send_all([(run_id, kind, details)])


def send_all(letters: Iterable[Letter]) -> None:
    if rows := [{"id": run_id, "kind": kind, "details": to_json_text(details)} for run_id, kind, details in letters]:
        query(_INSERT, rows)


def waiting_for(run_ids: list[int]) -> dict[int, list[Signal]]:
    signals = defaultdict(list)
    if run_ids:
        waiting = f"SELECT run_id, id, kind, details FROM runs_signal WHERE run_id {IN_LIST} ORDER BY id"
        for run_id, signal_id, kind, details in query(waiting, run_ids):
            signals[run_id].append(Signal(signal_id, kind, from_json(details)))
    return signals


def forget(signal_ids: list[int]) -> None:
    """Call it in the transaction that logs them."""
    if signal_ids:
        query(f"DELETE FROM runs_signal WHERE id {IN_LIST}", signal_ids)
