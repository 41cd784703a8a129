"""Trying a draft: whole, again from one of its nodes, or one node alone."""

from collections.abc import Iterable
from typing import Any, Literal

from django.db import transaction
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer import drafts
from designer.api.base import FlowBaseView
from designer.graph.excerpt import lone_node
from designer.models import Flow
from designer.versions import freeze, freeze_draft
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.described import replies
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import from_json, say, to_json_text
from runs.access import runs_for
from runs.api.base import RunResponse
from runs.api.replies import Run
from runs.api.starting import applicant_of
from runs.debugger.api.pausing import NodeIds
from runs.debugger.api.pins import no_such_node, pins_for, stand_ins
from runs.debugger.models import Rerun
from runs.models import FINISHED, WorkflowRun
from runs.store import admission, origins
from runs.store.new_runs import Again, Options, lane_of, read_options
from runs.store.plans import plan_of
from runs.store.queues import hindrance
from runs.wakeups import wake_workers


class TestRun(Struct, forbid_unknown_fields=True):
    input: Any = None
    really_send: NodeIds = []
    breakpoints: NodeIds = []
    pins: bool = True
    again: Again | None = None


class NodeTest(Struct, forbid_unknown_fields=True):
    node: str
    values: dict[str, Any] = {}
    """Variables by name, with `input`, `item` and `index`."""
    nodes: dict[str, dict[Literal["output", "item", "index", "failed"], Any]] = {}
    really_send: NodeIds = []


class TryingView(FlowBaseView):
    needs = {"POST": Ability.EDIT}

    def try_out(
        self,
        flow: Flow,
        version_id: int,
        given: Any,
        trigger: str,
        options: Options,
        sources: Iterable[WorkflowRun] = (),
    ) -> Response:
        """`sources` are the runs whose data it begins with."""
        _, limit_reached = hindrance(lane_of(flow.pk, test=True)) or ("", None)
        if limit_reached:
            raise admission.busy()
        fields = {"trigger": trigger, "test": True, "options": to_json_text(options)}
        applicant = applicant_of(self.member, flow, version_id, given, waits=True, **fields)
        with transaction.atomic():
            run_id = admission.admit_one(applicant)
            for source in sources:
                origins.hand_down(source.root_id or source.pk, run_id)
            if options.again:
                Rerun.objects.create(run_id=run_id, earlier_id=options.again.run)
        wake_workers()
        return RunResponse(run_id, status=201)


class TestRunView(TryingView):
    @replies(Run)
    def post(self, _request: Request, flow_id: int) -> Response:
        """Start a test run of the draft."""
        flow, body = self.flow(flow_id), self.body(TestRun)
        version_id, given = freeze_draft(flow).pk, body.input
        draft = plan_of(version_id)
        options = Options(really_send=body.really_send, breakpoints=body.breakpoints, again=body.again)
        sources: list[WorkflowRun] = []
        if body.pins:
            pinned = pins_for(self.member, flow)
            options.pins = stand_ins(pinned, draft)
            sources += {pin.run for pin in pinned if pin.run}
        if body.again:
            earlier = self._earlier(flow, body.again.run)
            if body.again.node not in draft.nodes:
                raise no_such_node()
            if given is not None:
                raise ApiError(400, "bad_request", say("A run that is gone over again keeps its input."))
            given, options.settled = from_json(earlier.input), read_options(earlier.options).settled
            sources.append(earlier)
        return self.try_out(flow, version_id, given, "test", options, sources)

    def _earlier(self, flow: Flow, run_id: int) -> WorkflowRun:
        run = get_object_or_404(runs_for(self.member).filter(flow=flow).exclude(trigger="node"), pk=run_id)
        if run.status not in FINISHED:
            raise ApiError(409, "still_running", say("That run has not ended. Let it finish, or cancel it."))
        return run


class NodeTestView(TryingView):
    @replies(Run)
    def post(self, _request: Request, flow_id: int) -> Response:
        """Start a test run of one node of the draft, with the values given."""
        flow, body = self.flow(flow_id), self.body(NodeTest)
        content = drafts.read(flow)
        if not any(node["id"] == body.node and node["type"] != "start" for node in content["nodes"]):
            raise no_such_node()
        excerpt, errors = lone_node(content, body.node)
        if excerpt is None:
            raise drafts.refusal("invalid_flow", say("The node has errors. Mend them, then test it."), errors)
        given = {name: value for name, value in body.values.items() if name != "nodes"}
        given |= {"nodes": body.nodes} if body.nodes else {}
        options = Options(really_send=body.really_send, alone=True)
        return self.try_out(flow, freeze(flow, excerpt).pk, given, "node", options)
