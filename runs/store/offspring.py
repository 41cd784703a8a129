"""The runs that a run gives rise to: its children, and the flow that handles its failure."""

import logging

from django.db.models import Max

from designer.access import check_call
from designer.models import Flow
from flowstudio.sdk import Failure, Json, from_json, say, to_json_text
from runs.driver.world import MAX_DEPTH, ChildRequest, too_deep
from runs.models import FINISHED, WorkflowRun
from runs.store import breakers
from runs.store.leases import Lease
from runs.store.new_runs import NewRun, Options, with_input
from runs.store.plans import plan_of

logger = logging.getLogger(__name__)

MAX_DESCENDANTS = 100_000


def children_of(parent: Lease, requests: list[ChildRequest]) -> list[NewRun | Failure]:
    root_id = parent.root_id or parent.id
    born = WorkflowRun.objects.filter(root_id=root_id).aggregate(born=Max("ordinal", default=0))["born"]
    flows = {key: _published(parent.workspace_id, key) for key in {request.flow for request in requests}}
    caller = _flow(parent)
    children: list[NewRun | Failure] = []
    for ordinal, request in enumerate(requests, born + 1):
        try:
            children.append(_child(parent, request, caller, flows[request.flow], root_id, ordinal))
        except Failure as failure:
            children.append(failure)
    return children


def failure_handler(run: Lease, error: Json) -> NewRun | None:
    if run.test or run.parent_id or run.options.handles_failure or not (key := _handler_key(run)):
        return None
    failed, handler = _flow(run), _published(run.workspace_id, key)
    if handler is None or not failed.may_use(handler):
        logger.warning("Run %s failed, and the flow named to handle that is not published, or is limited.", run.id)
        return None
    facts = {
        "flow": failed.name,
        "message": error["message"],
        "code": error["code"],
        "node": error.get("node"),
        "run_id": run.id,
        "run_number": run.number,
        "run_input": from_json(run.input),
    }
    if not handler.may_use(failed):
        facts |= {"message": str(say("The flow is limited to groups. They can see why it failed.")), "run_input": {}}
    try:
        given = with_input(facts)
    except Failure:
        given = with_input(facts | {"run_input": {}})
    assert handler.published_id
    return NewRun(
        workspace_id=run.workspace_id,
        flow_id=handler.pk,
        version_id=handler.published_id,
        trigger="failure",
        requester=run.requester,
        options=to_json_text(Options(handles_failure=True)),
        **given,
    )


def _handler_key(run: Lease) -> str | None:
    try:
        return plan_of(run.version_id).limits.on_failure
    except Failure:  # The run failed because its flow cannot be compiled here.
        return None


def _flow(run: Lease) -> Flow:
    return Flow.objects.only("name", "limited").get(pk=run.flow_id)


def _published(workspace_id: int, key: str) -> Flow | None:
    flows = Flow.objects.filter(workspace=workspace_id, key=key, deleted_at=None, published__isnull=False)
    return flows.only("key", "name", "published", "limited").first() if key.isprintable() else None


def _child(parent: Lease, request: ChildRequest, caller: Flow, flow: Flow | None, root_id: int, ordinal: int) -> NewRun:
    inherited = parent.options
    if inherited.depth >= MAX_DEPTH:
        raise too_deep()
    if ordinal > MAX_DESCENDANTS:
        raise Failure("too_many_steps", say("One run may start at most {most} others.", most=MAX_DESCENDANTS))
    if flow is None:
        raise Failure("unknown_flow", say("There is no published flow with the key “{key}”.", key=request.flow))
    check_call(caller, flow, plan_of(parent.version_id).nodes[request.node].spec.config)
    guarded = request.cooldown is not None and not parent.test
    if guarded and (refusal := breakers.refusal(parent.flow_id, request.node, request.cooldown or 0)):
        raise refusal

    flow_id, version_id = flow.pk, flow.published_id
    assert version_id
    earlier = _newest_try(request.retries) if request.retries else None
    if earlier and earlier.flow_id != flow_id:
        earlier = None
    options = Options(
        sends_all=inherited.sends_all or request.node in inherited.really_send,
        step_budget=request.step_budget,
        depth=inherited.depth + 1,
        settled=inherited.settled,
        newest=inherited.newest,
    )
    return NewRun(
        workspace_id=parent.workspace_id,
        flow_id=flow_id,
        version_id=earlier.version_id if earlier and not inherited.newest else version_id,
        trigger="subflow",
        requester=parent.requester,
        test=parent.test,
        options=to_json_text(options),
        parent_id=parent.id,
        parent_seq=request.seq,
        root_id=root_id,
        ordinal=ordinal,
        retry_of_id=earlier.pk if earlier else None,
        **with_input(request.input),
    )


def _newest_try(run_id: int) -> WorkflowRun:
    """A person may have retried the child by itself in the meantime."""
    runs = WorkflowRun.objects.only("flow", "version", "status")
    run = runs.get(pk=run_id)
    while retry := runs.filter(retry_of=run).first():
        run = retry
    if run.status not in FINISHED:
        raise Failure("still_running", say("The other flow's earlier run is still going. Retry when it has ended."))
    return run
