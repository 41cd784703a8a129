"""What formulas read, and whether it will be there."""

from collections.abc import Iterator

from designer.expressions import RESERVED
from designer.graph.availability import Availability
from designer.graph.formulas import Formula, compile_formulas
from designer.graph.outline import Outline
from designer.graph.problems import Problem, about, error, nearest, suggesting, warning
from designer.graph.rules import optional_inputs
from flowstudio.sdk import Phrase, say


def values(flow: Outline) -> Iterator[Problem]:
    formulas, problems = compile_formulas(flow)
    yield from problems
    for formula in formulas:
        for node_id in sorted(formula.expression.nodes - flow.nodes.keys()):
            sentence = say("It reads the node “{id}”, but there is no such node.", id=node_id)
            yield error("unknown_node", about(formula.subject, sentence), **formula.place)
    if flow.starts:
        available = Availability(flow)
        yield from _lost_updates(flow, available)
        live = [each for each in formulas if each.node in flow.reached and not flow.nodes[each.node].disabled]
        for formula in live:
            for doubt in (*_doubtful_variables(flow, available, formula), *_doubtful_outputs(flow, available, formula)):
                yield warning("maybe_missing", about(formula.subject, doubt), **formula.place)
        yield from optional_inputs.not_needed(flow, live)


def _lost_updates(flow: Outline, available: Availability) -> Iterator[Problem]:
    for node in flow.nodes.values():
        names = {} if node.disabled else flow.variables(node)
        loop = next((loop for loop in flow.loops_round(node.id) if loop.type == "for_each"), None) if names else None
        for name, field in names.items():
            if loop and (name in flow.inputs or available.can_have((loop.id, "begun"), ("variable", name))):
                sentence = say(
                    "“{name}” changes “{variable}” inside “{loop}”, but each pass works on its own copy, so the change "
                    "would be lost. Have the loop collect a value from each pass, and use sum() on its result.",
                    name=flow.name(node.id),
                    variable=name,
                    loop=flow.name(loop.id),
                )
                yield error("lost_update", sentence, node=node.id, field=field)


def _doubtful_variables(flow: Outline, available: Availability, formula: Formula) -> Iterator[Phrase]:
    point = formula.node, formula.moment
    for name in sorted(formula.expression.variables - formula.expression.guarded_variables - formula.set_above):
        fact = "variable", name
        if name in ("item", "index") and formula.moment != "passed" and flow.nodes[formula.node].parent is None:
            yield say("“{variable}” exists only inside a loop.", variable=name)
        elif name in RESERVED or name in flow.inputs or available.surely_has(point, fact):
            continue
        elif available.can_have(point, fact):
            yield say("“{variable}” is not set on every way here, so it may be missing.", variable=name)
        elif available.is_given(fact):
            yield say("“{variable}” is set elsewhere in the flow, but it does not reach here.", variable=name)
        elif flow.inputs:  # with none declared, the flow lives on whatever its callers send
            sentence = say("“{variable}” is not an input, and no node sets it.", variable=name)
            yield suggesting(sentence, nearest(name, available.names))


def _doubtful_outputs(flow: Outline, available: Availability, formula: Formula) -> Iterator[Phrase]:
    point = formula.node, formula.moment
    for node_id in sorted(formula.expression.nodes - formula.expression.guarded_nodes):
        fact = "output", node_id
        if node_id not in flow.nodes or available.surely_has(point, fact) or _is_inside(flow, formula, node_id):
            continue
        if available.can_have(point, fact):
            yield say("“{name}” does not run on every way here, so its result may be missing.", name=flow.name(node_id))
        else:
            yield say("The result of “{name}” does not reach here.", name=flow.name(node_id))


def _is_inside(flow: Outline, formula: Formula, loop_id: str) -> bool:
    """There `nodes.LOOP.item` has a value before the loop has a result."""
    if formula.moment == "passed" and formula.node == loop_id:
        return True
    return flow.is_loop(loop_id) and any(loop.id == loop_id for loop in flow.loops_round(formula.node))
