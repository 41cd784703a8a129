"""Outputs that stand in for their nodes in test runs. They are kept beside the draft: no version or file has them."""

from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Sum
from django.db.models.functions import Length
from django.shortcuts import get_object_or_404
from msgspec import Raw, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer import drafts
from designer.api.base import FlowBaseView
from designer.models import Flow
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.models import Member
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, from_json, say
from flowstudio.sdk.registry import node_types
from runs.access import runs_for, runs_hidden_from
from runs.debugger.api.limits import checked_text
from runs.debugger.models import Pin
from runs.debugger.records import trace_of
from runs.engine.plan import Plan
from runs.models import WorkflowRun

MOST_PINNED = 1_000_000
"""Bytes of JSON in all of a flow's pins. Each test run carries a copy."""


class NewPin(Struct, forbid_unknown_fields=True):
    node: str
    output: Any = None
    port: str | None = None
    run: int | None = None
    """Take the output and the port from this run: of step `seq`, or else of the node's last step that succeeded."""
    seq: int | None = None


class PinsView(FlowBaseView):
    needs = {"GET": Ability.READ, "POST": Ability.EDIT, "DELETE": Ability.EDIT}

    def get(self, _request: Request, flow_id: int) -> Response:
        """List the pinned outputs of a flow's nodes."""
        return Response(
            {"results": [_pin_json(pin) for pin in pins_for(self.member, self.flow(flow_id))], "next": None}
        )

    def post(self, _request: Request, flow_id: int) -> Response:
        """Pin a node's output for test runs, in place of any earlier pin."""
        flow, body = self.flow(flow_id), self.body(NewPin)
        ports = _ports_to_pin(flow, body.node)
        port, output, run = body.port or ports[0], body.output, None
        if body.run is not None:
            port, output, run = self._recorded(flow, body)
        if port not in ports:
            raise ApiError(400, "unknown_port", say("The node has no port “{port}”.", port=port))
        text = checked_text(output, MOST_PINNED)
        _make_room(flow, body.node, len(text))
        fields = {"port": port, "output": text, "run": run}
        return Response(_pin_json(flow.pins.update_or_create(node=body.node, defaults=fields)[0]), status=201)

    def delete(self, request: Request, flow_id: int) -> Response:
        """Take the pin off a node."""
        self.flow(flow_id).pins.filter(node=drafts.column(request.query_params.get("node"))).delete()
        return Response(status=204)

    def _recorded(self, flow: Flow, wish: NewPin) -> tuple[str, Any, WorkflowRun]:
        run = get_object_or_404(runs_for(self.member).filter(flow=flow), pk=wish.run)
        for seq, step in reversed(trace_of(run).by_seq.items()):
            if (step.node.id, step.status) == (wish.node, "succeeded") and wish.seq in {None, seq}:
                return step.facts.get("port", "out"), step.facts["output"], run
        raise ApiError(400, "no_output", say("The node gave no output in run {number}.", number=run.number))


def pins_for(member: Member, flow: Flow) -> list[Pin]:
    """One that was taken from a run is hidden along with it."""
    is_hidden = Exists(runs_hidden_from(member).filter(pk=OuterRef("run")))
    sources = Prefetch("run", WorkflowRun.objects.only("number", "root_id"))
    return list(flow.pins.filter(~is_hidden).prefetch_related(sources).order_by("pk"))


def stand_ins(pinned: list[Pin], draft: Plan) -> dict[str, tuple[str, Any]]:
    """For a test run. A deleted node keeps its pin, since deleting can be undone."""
    pins = {pin.node: (pin.port, from_json(pin.output)) for pin in pinned if pin.node in draft.nodes}
    for node_id, (port, _) in pins.items():
        node = draft.nodes[node_id]
        if port not in node.type.ports_of(node.spec.config):
            phrase = say("“{name}” is pinned to a port that it no longer has. Pin it again.", name=node.name)
            raise ApiError(400, "unknown_port", phrase)
    return pins


def no_such_node() -> ApiError:
    return ApiError(400, "unknown_node", say("The draft has no such node."))


def _ports_to_pin(flow: Flow, node_id: str) -> list[str]:
    node = next((node for node in drafts.read(flow)["nodes"] if node["id"] == node_id), None)
    if node is None or node["type"] not in node_types() or "\0" in node_id:
        raise no_such_node()
    ports = node_types()[node["type"]].ports_of(node.get("config") or {})
    if node["type"] == "start" or not ports:
        raise ApiError(400, "cannot_pin", say("A node that starts or ends the flow cannot be pinned."))
    return [port for port in ports if "\0" not in port]


def _make_room(flow: Flow, node_id: str, size: int) -> None:
    """The pins of deleted nodes give way."""
    others = flow.pins.exclude(node=node_id)

    def fits() -> bool:
        return size + int(others.aggregate(size=Sum(Length("output"), default=0))["size"]) <= MOST_PINNED

    if not fits():
        others.exclude(node__in=flow.nodes.values("text_id")).delete()
    if not fits():
        phrase = say("A flow's pins can hold up to {size} MB in all. Take one off first.", size=MOST_PINNED // 10**6)
        raise ApiError(400, "too_large", phrase)


def _pin_json(pin: Pin) -> Json:
    return {"node": pin.node, "port": pin.port, "output": Raw(pin.output), "run_number": pin.run and pin.run.number}
