"""Warns of a condition that is never the first to hold: `amount > 1000` tried after `amount > 0`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from designer.expressions import truthy
from designer.expressions.parser import parse
from designer.expressions.syntax import Binary, Literal, Series, Tree
from designer.graph.document import Edge
from designer.graph.outline import Outline
from designer.graph.problems import Fix, Problem, remove_edge, warning
from flowstudio.sdk import Failure, say

MOST_COMPARED = 50
"""Each edge is compared with this many earlier ones at the most, which keeps a huge fan quick."""

_ENDLESS = Decimal("Infinity")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


@dataclass(frozen=True, slots=True)
class _Range:
    """The numbers for which a comparison holds. An end is a number and -1, 0 or 1: just under, at, or just over it."""

    subject: Tree
    low: tuple[Decimal, int]
    high: tuple[Decimal, int]


_Claim = _Range | Tree


def no_shadowed_edges(flow: Outline) -> Iterator[Problem]:
    for node in flow.nodes.values():
        if node.route != "first" or sum(edge.when is not None for edge in flow.outgoing[node.id]) <= 1:
            continue
        claims = {edge.id: found for edge in flow.outgoing[node.id] if (found := _claims(edge.when)) is not None}
        shadows = defaultdict[str, list[Edge | None]](list)
        for edges in flow.edges_by_port(node).values():
            tried = [edge for edge in edges if edge.id in claims]
            for place, edge in enumerate(tried):
                earlier = tried[: min(place, MOST_COMPARED)]
                shadows[edge.id].append(next((e for e in earlier if _implies(claims[edge.id], claims[e.id])), None))
        for edge in flow.outgoing[node.id]:
            # An edge of several ports must be shadowed at each of them.
            if shadows[edge.id] and all(shadows[edge.id]) and (shadow := shadows[edge.id][0]):
                yield _problem(flow, edge, shadow, alike=_implies(claims[shadow.id], claims[edge.id]))


def always_holds(condition: str) -> bool:
    return _claims(condition) == []


def _problem(flow: Outline, edge: Edge, shadow: Edge, *, alike: bool) -> Problem:
    sentence = say(
        "{edge} is never taken. Whenever its condition holds, so does that of the edge to “{other}”, "
        "which is tried first.",
        edge=flow.edge_name(edge),
        other=flow.name(shadow.target),
    )
    earlier = Fix(say("Try it earlier"), [{"op": "move_edge", "id": edge.id, "before": shadow.id}])
    return warning("shadowed_edge", sentence, remove_edge(edge.id) if alike else earlier, edge=edge.id, field="when")


def _claims(condition: str | None) -> list[_Claim] | None:
    """What must all hold for the condition to. None if there is no condition, or it cannot be read."""
    if condition is None:
        return None
    try:
        tree = parse(condition)
    except Failure:
        return None
    parts = tree.operands if isinstance(tree, Series) and tree.operator == "&&" else [tree]
    return [_range(part) or part for part in parts if not (isinstance(part, Literal) and truthy(part.value))]


def _implies(known: list[_Claim], wanted: list[_Claim]) -> bool:
    return all(any(_within(claim, wider) for claim in known[:MOST_COMPARED]) for wider in wanted)


def _within(claim: _Claim, wider: _Claim) -> bool:
    if isinstance(claim, _Range) and isinstance(wider, _Range):
        return wider.low <= claim.low and claim.high <= wider.high and claim.subject == wider.subject
    return claim == wider


def _range(tree: Tree) -> _Range | None:
    if not isinstance(tree, Binary) or tree.operator not in _MIRRORED:
        return None
    subject, operator, bound = tree.left, tree.operator, _number(tree.right)
    if bound is None:
        subject, operator, bound = tree.right, _MIRRORED[tree.operator], _number(tree.left)
    if bound is None:
        return None
    low = (-_ENDLESS, 0) if "<" in operator else (bound, int(operator == ">"))
    high = (_ENDLESS, 0) if ">" in operator else (bound, -int(operator == "<"))
    return _Range(subject, low, high)


def _number(tree: Tree) -> Decimal | None:
    match tree:
        case Literal(value=int() | Decimal() as value) if not isinstance(value, bool):
            return Decimal(value)
        case Binary(operator="-", left=Literal(value=0), right=Literal() as right):
            size = _number(right)
            return None if size is None else size.copy_negate()
    return None
