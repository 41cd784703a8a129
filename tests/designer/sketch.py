"""Small flows in few words."""

from designer.graph.problems import Problem
from designer.graph.validation import check
from flowstudio.sdk import Json


def sketch(wires: str, **nodes: Json) -> Json:
    """`sketch("start > a; a > b if x > 1; a:error > end", a={"join": "all"})`.

    A node is a `set` unless it is called start, end or fail, or its details give a type.
    """
    edges = []
    for wire in filter(None, map(str.strip, wires.split(";"))):
        ends, _, when = wire.partition(" if ")
        source, target = ends.split(" > ")
        source, _, port = source.partition(":")
        edges.append({"from": source, "to": target} | {k: v for k, v in {"port": port, "when": when}.items() if v})
    ids = dict.fromkeys([*(end for edge in edges for end in (edge["from"], edge["to"])), *nodes])
    kinds = {node_id: node_id if node_id in ("start", "end", "fail") else "set" for node_id in ids}
    listed = [{"id": node_id, "type": kinds[node_id]} | nodes.get(node_id, {}) for node_id in ids]
    return {"name": "Sketch", "nodes": listed, "edges": edges}


def sets(parent: str | None = None, **values: object) -> Json:
    return {"config": {"values": values}} | ({"parent": parent} if parent else {})


def inputs(*names: str) -> Json:
    return {"config": {"inputs": [{"name": name, "type": "number", "required": True} for name in names]}}


def for_each(parent: str | None = None, **config: object) -> Json:
    return {"type": "for_each", "config": {"items": "[1, 2]"} | config} | ({"parent": parent} if parent else {})


def codes(flow: object) -> list[str]:
    return [problem.code for problem in check(flow)[1]]


def only(code: str, flow: object) -> Problem:
    (found,) = [problem for problem in check(flow)[1] if problem.code == code]
    return found
