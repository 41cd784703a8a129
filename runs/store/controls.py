"""What people do to runs: pause, resume, cancel and retry."""

from django.db import IntegrityError, transaction
from django.db.models import F
from msgspec.structs import replace

from flowstudio.accounts.errors import ApiError
from flowstudio.sdk import Json, Phrase, from_json, say, to_json_text
from runs.batches.models import BatchRow
from runs.models import FINISHED, WorkflowRun
from runs.store import admission, commits, origins, signals
from runs.store.leases import LEASE_COLUMNS, as_lease
from runs.store.new_runs import NewRun, Settlement, read_options
from runs.store.sql import query


def control(run: WorkflowRun, action: str, by: str) -> bool:
    """True if it is done. A run that has begun gets a signal instead, since only its holder writes its log."""
    if run.status in FINISHED:
        if (action, run.status) == ("cancel", "cancelled"):
            return True
        raise _conflict("finished", say("The run has already ended."))
    if action == "skip_waits" and not run.test:
        raise _conflict("not_a_test", say("Waits can be skipped only in a test run."))
    unbegun = WorkflowRun.objects.filter(pk=run.pk, started_at=None, finished_at=None, parent=None)
    if action == "cancel":
        done = withdraw(run.pk, None)
    else:
        status = {"pause": "paused", "resume": "queued"}.get(action, F("status"))
        done = bool(unbegun.update(status=status))
    if not done:
        signals.send(run.pk, action, {"by": by})
    return done


@transaction.atomic
def withdraw(run_id: int, error: Json | None) -> bool:
    """Cancel a run unless it has begun."""
    unbegun = "id = %s AND started_at IS NULL AND finished_at IS NULL AND parent_id IS NULL"
    rows = query(f"UPDATE workflow_run SET epoch = epoch + 1 WHERE {unbegun} RETURNING {LEASE_COLUMNS}", run_id)
    for lease in map(as_lease, rows):
        commits.write([commits.Commit(lease, commits.abrupt_end(lease, "cancelled", error))])
    return bool(rows)


def can_be_retried(run: WorkflowRun) -> bool:
    left_work = run.status in {"failed", "cancelled"} or (run.status == "succeeded" and run.failed_items > 0)
    return left_work and run.trigger != "node"


def unknown_outcomes(run: WorkflowRun) -> list[Json]:
    """The calls in doubt, in the run and its descendants."""
    if not can_be_retried(run):
        return []
    family = WorkflowRun.objects.filter(root_id=run.root_id or run.pk).exclude(unknown="[]").only("parent", "unknown")
    runs = [run, *(member for member in family if not run.root_id or _descends(member, run.pk))]
    return [{"run": member.pk, **call} for member in runs for call in from_json(member.unknown)]


def retry(run: WorkflowRun, version_id: int | None, settlements: list[Settlement], by: str) -> int:
    """Gives the new run's id. It uses `version_id` if given, and the run's own version otherwise."""
    if not can_be_retried(run):
        raise _conflict(
            "nothing_to_retry", say("Only a run that failed, was cancelled or has failed items can be retried.")
        )
    if retried := run.retries.values_list("pk", flat=True).first():
        raise _conflict("already_retried", say("This run has been retried already."), retried_as=retried)
    if WorkflowRun.objects.filter(root_id=run.pk, finished_at=None).exists():
        raise _conflict("still_running", say("Runs that this one started are still stopping. Try again in a moment."))
    unknown = unknown_outcomes(run)
    in_doubt = {(call["run"], call["seq"]) for call in unknown}
    settlements = [word for word in settlements if (word.run, word.seq) in in_doubt]
    if in_doubt - {(word.run, word.seq) for word in settlements}:
        phrase = say("A request of this run got no answer. Open the run and say whether it happened.")
        raise _conflict("outcome_unknown", phrase, unknown=unknown)

    options = read_options(run.options)
    options = replace(options, settled=options.settled + settlements, newest=version_id is not None, step_budget=None)
    again = NewRun(
        workspace_id=run.workspace_id,
        flow_id=run.flow_id,
        version_id=version_id or run.version_id,
        trigger="retry",
        input=run.input,
        title=run.title,
        terms=run.terms,
        requester=run.requester,
        test=run.test,
        options=to_json_text(replace(options, retried_by=by)),
        retry_of_id=run.pk,
    )
    try:
        with transaction.atomic():
            run_id = admission.admit_one(admission.Applicant(again, run.workspace.queue_limit, waits=False))
            origins.hand_down(run.root_id or run.pk, run_id)
            BatchRow.objects.filter(run=run).update(run=run_id)
            return run_id
    except IntegrityError:
        raise _conflict("already_retried", say("This run has been retried already.")) from None


def _descends(run: WorkflowRun, ancestor_id: int) -> bool:
    while run.parent and run.parent_id != ancestor_id:
        run = run.parent
    return run.parent_id == ancestor_id


def _conflict(code: str, phrase: Phrase, **details: object) -> ApiError:
    return ApiError(409, code, phrase, None, **details)
