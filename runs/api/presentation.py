"""How a run is written in the API."""

from collections.abc import Iterable
from functools import cache

from django.db.models import F, OuterRef, QuerySet, Subquery
from msgspec import Raw

from designer.models import FlowVersion
from flowstudio.accounts.models import Member
from flowstudio.sdk import Json
from runs.models import WorkflowRun
from runs.store.controls import unknown_outcomes
from runs.store.new_runs import read_options
from runs.store.queues import queue_places


def shown_runs() -> QuerySet[WorkflowRun]:
    return _shown().all()


@cache
def _shown() -> QuerySet[WorkflowRun]:
    """Putting this together takes longer than the database does to answer it."""
    return WorkflowRun.objects.defer("input", "output", "terms", "taken").annotate(
        flow_name=F("flow__name"),
        version_number=F("version__number"),
        retried_as=Subquery(WorkflowRun.objects.filter(retry_of=OuterRef("pk")).values("pk")),
    )


def run_json(run_id: int) -> Json:
    return runs_json([run_id])[0]


def runs_json(run_ids: list[int]) -> list[Json]:
    runs = list(shown_runs().defer(None).filter(pk__in=run_ids))
    whole = {
        run.pk: summary | {"input": Raw(run.input), "output": Raw(run.output), "unknown": unknown_outcomes(run)}
        for run, summary in zip(runs, summaries(runs), strict=True)
    }
    return [whole[run_id] for run_id in run_ids]


def summaries(runs: list[WorkflowRun]) -> list[Json]:
    """Of rows from `shown_runs`. They leave out input and output, which may be large."""
    places = queue_places([run for run in runs if run.status == "queued"])
    retriers = {run.pk: read_options(run.options).retried_by for run in runs}
    names, nodes = _full_names(runs, retriers.values()), _nodes_of_failed(runs)
    return [
        {
            "id": run.pk,
            "number": run.number,
            "flow": run.flow_id,
            "flow_name": vars(run)["flow_name"],
            "version": vars(run)["version_number"],
            "status": run.status,
            "outcome": run.outcome or None,
            "test": run.test,
            "trigger": run.trigger,
            "requester": run.requester or None,
            "requester_name": names.get((run.workspace_id, run.requester)) or run.requester or None,
            "title": run.title,
            "error": Raw(run.error),
            "failed_at": nodes.get((run.version_id, run.failed_node)),
            "created_at": run.created_at,
            "started_at": run.started_at,
            "finished_at": run.finished_at,
            "parent": {"run": run.parent_id, "seq": run.parent_seq} if run.parent_id else None,
            "retry_of": run.retry_of_id,
            "retried_by": retriers[run.pk] or None,
            "retried_by_name": names.get((run.workspace_id, retriers[run.pk])) or retriers[run.pk] or None,
            "retried_as": vars(run)["retried_as"],
            "failed_items": run.failed_items,
            "dead_ends": Raw(run.dead_ends),
            "queue": places.get(run.pk),
        }
        for run in runs
    ]


def _full_names(runs: list[WorkflowRun], retriers: Iterable[str]) -> dict[tuple[int, str], str]:
    usernames = {*(run.requester for run in runs), *retriers} - {""}
    members = Member.objects.filter(workspace__in={run.workspace_id for run in runs}, user__username__in=usernames)
    rows = members.values_list("workspace", "user__username", "user__first_name")
    return {(workspace, username): name for workspace, username, name in rows}


def _nodes_of_failed(runs: list[WorkflowRun]) -> dict[tuple[int, str], Json]:
    """As the runs' own versions call them."""
    versions = FlowVersion.objects.filter(pk__in={run.version_id for run in runs if run.failed_node})
    return {
        (version.pk, node["id"]): {"name": node.get("name") or "", "type": node["type"]}
        for version in versions
        for node in version.content["nodes"]
    }
