"""Values from a run of a flow, for the designer to offer."""

from collections import defaultdict
from itertools import islice

from rest_framework.request import Request
from rest_framework.response import Response

from designer.api.base import FlowBaseView
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, Value, from_json
from runs.access import open_to
from runs.engine.journal import restore
from runs.store import logs

MOST_ENTRIES = 20_000
MOST_ITEMS = 50
MOST_FIELDS = 200
LONGEST_TEXT = 500


class SamplesView(FlowBaseView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request, flow_id: int) -> Response:
        """Give shortened values from one `run` of a flow, or else from its last."""
        whole_runs = self.flow(flow_id).runs.filter(open_to(self.member), log_length__gt=1).exclude(trigger="node")
        runs, wanted = whole_runs.order_by("-pk").only("flow", "number", "input"), self.query_number("run", 0)
        chosen = runs.filter(pk=wanted).first() if wanted else None
        run = chosen or runs.first()
        if run is None:
            return Response(
                {"run": None, "number": None, "input": {}, "variables": {}, "nodes": {}, "shortened": False}
            )
        variables, nodes = _fold(run.pk)
        given = from_json(run.input)
        short = {
            "input": _short(given),
            "variables": {name: _short(value) for name, value in variables.items()},
            "nodes": {node: _short(parts) for node, parts in nodes.items()},
        }
        whole = {"input": given, "variables": variables, "nodes": nodes}
        return Response({"run": run.pk, "number": chosen and chosen.number, **short, "shortened": short != whole})


def _fold(run_id: int) -> tuple[Json, dict[str, Json]]:
    """A node's first visit stands for all, which spares loading every pass's large values."""
    load = logs.large_values(run_id)
    variables: Json = {}
    nodes: dict[str, Json] = defaultdict(dict)
    node_of: dict[int, str] = {}
    for entry in map(from_json, islice(logs.lines(run_id), MOST_ENTRIES)):
        if entry["kind"] == "pass" and entry.get("index") == 0:
            nodes[node_of[entry["loop"]]] |= {"index": 0, "item": restore(entry, load).get("item")}
        elif entry["kind"] == "step":
            node = node_of.setdefault(entry["seq"], entry.get("node", ""))
            if "output" in entry and "output" not in nodes[node]:
                output, sets = restore(entry, load)["output"], entry.get("sets") or {}
                nodes[node]["output"] = output
                variables |= output if sets is True else sets
    return variables, nodes


def _short(value: Value, depth: int = 8) -> Value:
    match value:
        case str():
            return value[:LONGEST_TEXT]
        case list():
            return [_short(item, depth - 1) for item in value[: MOST_ITEMS if depth else 0]]
        case dict():
            return {key: _short(value[key], depth - 1) for key in islice(value, MOST_FIELDS if depth else 0)}
        case _:
            return value
