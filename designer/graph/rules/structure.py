"""The start, ids, types, ports and loop borders: whether the parts fit together."""

from collections import Counter
from collections.abc import Iterator

from designer.graph.analysis import components
from designer.graph.document import Edge, Node
from designer.graph.ids import unused
from designer.graph.limits import MOST_NESTED_LOOPS
from designer.graph.outline import ERROR_PORT, Outline
from designer.graph.problems import (
    Fix,
    Problem,
    error,
    nearest,
    remove_edge,
    remove_node,
    set_edge,
    set_node,
    suggesting,
    warning,
)
from flowstudio.sdk import say


def one_start(flow: Outline) -> Iterator[Problem]:
    if not flow.starts:
        edit = {"op": "add_node", "node": {"id": unused("start", flow.nodes), "type": "start"}}
        yield error("no_start", say("The flow needs a Start node."), Fix(say("Add a Start node"), [edit]))
    for extra in flow.starts[1:]:
        sentence = say("A flow begins in one place, but “{name}” is another Start node.", name=flow.name(extra.id))
        yield error("several_starts", sentence, remove_node(extra.id), node=extra.id)


def unique_ids(flow: Outline) -> Iterator[Problem]:
    document = flow.document
    for node_id in _repeated([node.id for node in document.nodes]):
        yield error("duplicate_id", say("Two nodes have the id “{id}”.", id=node_id), node=node_id, field="id")
    for edge_id in _repeated([edge.id for edge in document.edges]):
        yield error("duplicate_id", say("Two edges have the id “{id}”.", id=edge_id), edge=edge_id, field="id")
    for note_id in _repeated([note.id for note in document.notes]):
        yield error("duplicate_id", say("Two notes have the id “{id}”.", id=note_id), field="notes")


def known_types(flow: Outline) -> Iterator[Problem]:
    for node in flow.nodes.values():
        if node.type not in flow.types:
            guess = nearest(node.type, flow.types)
            sentence = say(
                "“{name}” is of the type “{type}”, which is not installed.", name=flow.name(node.id), type=node.type
            )
            fix = set_node(say("Change it to “{guess}”", guess=guess), node.id, type=guess) if guess else None
            yield error("unknown_type", suggesting(sentence, guess), fix, node=node.id, field="type")


def disabled_nodes(flow: Outline) -> Iterator[Problem]:
    for node in flow.nodes.values():
        if not node.disabled:
            continue
        name, fix = flow.name(node.id), set_node(say("Switch it on"), node.id, disabled=None)
        if node.type == "start":
            sentence = say("“{name}” cannot be switched off: every run begins there.", name=name)
            yield error("cannot_disable", sentence, fix, node=node.id, field="disabled")
        elif flow.ports(node).keys() - {"out"}:
            sentence = say("“{name}” cannot be switched off: it chooses which way the run goes.", name=name)
            yield error("cannot_disable", sentence, fix, node=node.id, field="disabled")
        else:
            sentence = say("“{name}” is switched off. Runs pass through it and it does nothing.", name=name)
            yield warning("disabled_node", sentence, fix, node=node.id, field="disabled")


def sound_edges(flow: Outline) -> Iterator[Problem]:
    for edge in flow.document.edges:
        ends = {"from": edge.source, "to": edge.target}
        if lost := {key: end for key, end in ends.items() if end not in flow.nodes}:
            for key, end in lost.items():
                sentence = say("An edge is attached to “{id}”, but there is no such node.", id=end)
                yield error("unknown_node", sentence, remove_edge(edge.id), edge=edge.id, field=key)
            continue
        source = flow.nodes[edge.source]
        if source.type in flow.types:
            yield from _known_port(flow, edge, source)
        if source.parent != flow.nodes[edge.target].parent:
            sentence = say(
                "{edge} crosses the border of a loop. Connect to the loop itself.", edge=flow.edge_name(edge)
            )
            yield error("crosses_loop", sentence, remove_edge(edge.id), edge=edge.id)


def sound_loops(flow: Outline) -> Iterator[Problem]:
    parents = {node.id: [node.parent] for node in flow.nodes.values() if node.parent is not None}
    circling = {node_id for group in components(parents) if len(group) > 1 for node_id in group}
    for node_id, (parent,) in parents.items():
        name = flow.name(node_id)
        if parent not in flow.nodes:
            code, sentence = (
                "unknown_node",
                say("“{name}” is inside “{id}”, but there is no such loop.", name=name, id=parent),
            )
        elif parent == node_id or node_id in circling:
            code, sentence = "bad_parent", say("“{name}” is inside itself.", name=name)
        elif not flow.is_loop(parent):
            code, sentence = (
                "bad_parent",
                say("“{name}” is inside “{parent}”, which is not a loop.", name=name, parent=flow.name(parent)),
            )
        elif flow.nodes[node_id].type in ("start", "end"):
            code, sentence = (
                "bad_parent",
                say("“{name}” cannot be inside a loop. Each pass begins and ends by itself.", name=name),
            )
        elif len({loop.id for loop in flow.loops_round(node_id)}) > MOST_NESTED_LOOPS:
            code, sentence = (
                "bad_parent",
                say("“{name}” is inside more than {most} loops.", name=name, most=MOST_NESTED_LOOPS),
            )
        else:
            continue
        yield error(code, sentence, set_node(say("Move it out"), node_id, parent=None), node=node_id, field="parent")


def _known_port(flow: Outline, edge: Edge, source: Node) -> Iterator[Problem]:
    ports = flow.ports(source)
    if edge.port == ERROR_PORT or edge.port in ports or (edge.port is None and ports):
        return
    name, fix = flow.name(source.id), remove_edge(edge.id)
    if edge.port is None or not ports:
        sentence = say("Nothing can follow “{name}”: it ends its branch.", name=name)
    else:
        known = [*ports, ERROR_PORT]
        sentence = say(
            "“{name}” has no way out called “{port}”. It has: {ports}.",
            name=name,
            port=edge.port,
            ports=", ".join(known),
        )
        if guess := nearest(edge.port, known):
            fix = set_edge(say("Change it to “{guess}”", guess=guess), edge.id, port=guess)
    yield error("unknown_port", sentence, fix, edge=edge.id, field="port")


def _repeated(ids: list[str]) -> list[str]:
    return [part_id for part_id, times in Counter(ids).items() if times > 1]
