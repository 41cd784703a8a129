"""Reads finished runs for replaying and comparing."""

from flowstudio.sdk import from_json
from runs.debugger.tape import Tape
from runs.debugger.trace import Trace
from runs.engine.scribe import Terms
from runs.models import WorkflowRun
from runs.store import logs
from runs.store.new_runs import read_options
from runs.store.plans import plan_of
from runs.store.sql import query


def trace_of(run: WorkflowRun) -> Trace:
    return Trace(plan_of(run.version_id), logs.entries(run.pk))


def tape_of(run_id: int) -> Tape:
    columns = 'SELECT version_id, "input", options, retry_of_id FROM workflow_run WHERE id = %s'
    ((version_id, given, written_options, retry_of_id),) = query(columns, run_id)
    options = read_options(written_options)
    recording = logs.recording_of(retry_of_id, options.settled) if retry_of_id else None
    terms = Terms(from_json(given), options.step_budget, recording=recording)
    return Tape(plan_of(version_id), terms, logs.entries(run_id))
