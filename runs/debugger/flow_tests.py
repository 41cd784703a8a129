"""Runs saved as tests of their flow. One passes while the draft would repeat it."""

from dataclasses import dataclass

from django.dispatch import receiver

from designer import drafts
from designer.models import Flow
from designer.signals import about_to_publish
from flowstudio.accounts.api import ApiError
from flowstudio.sdk import from_json, say
from runs.debugger.models import FlowTest
from runs.debugger.records import Trial, try_draft
from runs.engine.plan import Edge, Plan
from runs.models import FINISHED, WorkflowRun

# Tests are replayed while the caller waits, so they are few and short.
MOST_TESTS = 50
LONGEST_LOG = 2_000


@dataclass(slots=True)
class Report:
    trials: list[Trial]
    uncovered: list[Edge]
    """The draft's edges that no test takes."""

    @property
    def failures(self) -> int:
        return sum(trial.verdict != "same" for trial in self.trials)


def save(run: WorkflowRun) -> bool:
    """False if it was a test already."""
    if run.status not in FINISHED or run.started_at is None:
        raise ApiError(409, "not_finished", say("Only a run that began and has ended can be a test."))
    if run.trigger == "node":
        raise ApiError(400, "bad_request", say("A test of one node cannot be a test of the whole flow."))
    if run.log_length > LONGEST_LOG:
        raise ApiError(400, "too_large", say("A test may have at most {most} log entries.", most=LONGEST_LOG))
    if FlowTest.objects.filter(flow=run.flow_id).exclude(run=run).count() >= MOST_TESTS:
        raise ApiError(409, "too_many_tests", say("A flow may have at most {most} tests.", most=MOST_TESTS))
    return FlowTest.objects.get_or_create(flow_id=run.flow_id, run=run)[1]


def run_all(flow: Flow) -> Report:
    draft = drafts.load(flow)
    if draft.checked is None:
        raise drafts.refusal("invalid_flow", say("The flow has errors. Mend them, then run it."), draft.problems)
    plan, env = Plan(draft.checked), from_json(flow.workspace.env)
    trials = list(try_draft(plan, env, list(flow.tests.order_by("run").values_list("run", flat=True))))
    covered = {edge for trial in trials for edge in trial.taken}
    return Report(trials, [edge for edge in plan.edges.values() if edge not in covered])


@receiver(about_to_publish)
def insist_that_they_pass(flow: Flow, **_details: object) -> None:
    if flow.tests.exists() and (failures := run_all(flow).failures):
        phrase = say(
            "Tests that this draft does not pass: {count}. See why under Publish in the designer.", count=failures
        )
        raise ApiError(409, "tests_fail", phrase)
