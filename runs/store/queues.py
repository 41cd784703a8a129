"""Why a run is queued, and at what place."""

from collections import defaultdict

from django.db.models.functions import Now

from designer.models import Flow
from flowstudio.accounts.models import Installation
from flowstudio.sdk import Json
from runs.models import Worker, WorkflowRun


def queue_places(runs: list[WorkflowRun]) -> dict[int, Json]:
    """The place is among the flow's queued runs, from 1."""
    lanes = defaultdict(list)
    for run in runs:
        if run.lane:
            lanes[run.lane].append(run.pk)
    places: dict[int, Json] = {}
    for lane, ids in lanes.items():
        reason, limit = hindrance(lane) or ("worker", None)
        queued = WorkflowRun.objects.filter(status="queued", lane=lane)
        ahead = queued.filter(pk__lt=min(ids)).count()
        line = queued.filter(pk__range=(min(ids), max(ids))).order_by("pk").values_list("pk", flat=True)
        places |= {pk: {"reason": reason, "place": place, "limit": limit} for place, pk in enumerate(line, ahead + 1)}
    return places


def hindrance(lane: int) -> tuple[str, int | None] | None:
    """What keeps the lane's next run from starting, and that limit. `None` if it only needs a worker's attention."""
    flow = Flow.objects.select_related("workspace").defer("head", "workspace__env").get(pk=abs(lane))
    limit = flow.concurrency_override or flow.concurrency
    active = WorkflowRun.objects.filter(lane=lane, started_at__isnull=False, finished_at=None)
    if lane > 0 and limit and active.count() >= limit:
        return "flow", limit
    workers = Worker.objects.filter(expires_at__gt=Now()).count()
    if not workers:
        return "no_worker", None
    held = WorkflowRun.objects.filter(worker_id__isnull=False)
    if held.filter(workspace=flow.workspace).count() >= flow.workspace.concurrency:
        return "workspace", flow.workspace.concurrency
    limit = Installation.load().worker_concurrency
    return ("worker", limit) if held.count() >= limit * workers else None
