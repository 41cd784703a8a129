"""Which edges a step takes, and why."""

from designer.expressions import Context
from flowstudio.sdk import Failure, Json
from runs.engine.plan import Edge, Node


def route(node: Node, port: str, context: Context) -> list[Json]:
    """A verdict for each edge out of the node. Raises `Failure` for a condition that cannot be evaluated."""
    verdicts: list[Json] = []
    plain: list[Json] = []
    conditions = held = False
    for edge in node.outgoing:
        verdict: Json = {"id": edge.id, "taken": False}
        verdicts.append(verdict)
        if not _belongs(edge, port):
            verdict["why"] = {"reason": "other_port"}
        elif edge.when is None:
            plain.append(verdict)
        elif held and node.spec.route == "first":
            verdict["why"] = {"reason": "earlier"}
        else:
            try:
                holds, checks = edge.when.test(context)
            except Failure as failure:
                failure.details["edge"] = edge.id
                raise
            verdict["taken"] = holds
            verdict["why"] = {"reason": "holds" if holds else "fails", "checks": checks}
            conditions, held = True, held or holds
    for verdict in plain:
        verdict["taken"] = not held
        if conditions:
            verdict["why"] = {"reason": "not_needed" if held else "otherwise"}
    return verdicts


def _belongs(edge: Edge, port: str) -> bool:
    return edge.port == port or (edge.port is None and port != "error")
