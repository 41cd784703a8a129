"""An input that may be left out, where a formula cannot do without it."""

from collections.abc import Iterator

from designer.graph.document import Node
from designer.graph.formulas import Formula
from designer.graph.outline import Outline
from designer.graph.problems import Fix, Problem, about, set_node, warning
from flowstudio.sdk import Json, say


def not_needed(flow: Outline, formulas: list[Formula]) -> Iterator[Problem]:
    """Silent about one that a node sets or a condition asks about, since the flow may have seen to it."""
    start = flow.starts[0]
    optional = {entry["name"]: entry for entry in _declared(start) if _may_be_empty(entry)}
    readers = [each for each in formulas if not each.expression.variables.isdisjoint(("input", *optional))]
    if not optional or not readers:
        return
    seen_to = {name for node in flow.nodes.values() for name in flow.variables(node)}
    for formula in readers:
        if "edge" in formula.place or flow.nodes[formula.node].type == "condition":
            seen_to |= formula.expression.needs.tested
    for formula in readers:
        needs = formula.expression.needs
        for name in sorted(needs.needed.intersection(optional) - needs.tested - seen_to - formula.set_above):
            label = str(optional[name].get("label") or name)
            sentence = say(
                "“{input}” may be left out, and the run would then fail here. "
                "In “{start}”, give it a default or make it required.",
                input=label,
                start=flow.name(start.id),
            )
            yield warning("maybe_empty", about(formula.subject, sentence), _require(start, name), **formula.place)


def _declared(start: Node) -> list[Json]:
    inputs = start.config.get("inputs")
    return [entry for entry in inputs if isinstance(entry, dict)] if isinstance(inputs, list) else []


def _may_be_empty(entry: Json) -> bool:
    return isinstance(entry.get("name"), str) and not entry.get("required") and entry.get("default") is None


def _require(start: Node, name: str) -> Fix:
    inputs = [entry | {"required": True} if entry.get("name") == name else entry for entry in _declared(start)]
    return set_node(say("Make it required"), start.id, config=start.config | {"inputs": inputs})
