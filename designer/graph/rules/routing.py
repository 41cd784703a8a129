"""Warnings about where runs go: nodes that none reaches, and places that one cannot leave."""

from collections.abc import Iterator

from designer.graph.document import Node
from designer.graph.ids import unused
from designer.graph.outline import ERROR_PORT, Outline
from designer.graph.problems import Fix, Problem, warning
from designer.graph.rules.shadows import always_holds
from flowstudio.sdk import Json, Phrase, say

BESIDE = {"x": 320, "y": 160}
"""Where a new End goes, from the node that leads to it."""


def all_reached(flow: Outline) -> Iterator[Problem]:
    for node in flow.nodes.values():
        # For a loop that is not reached, one warning is enough.
        if flow.starts and node.id not in flow.reached and (node.parent is None or node.parent in flow.reached):
            sentence = say("Nothing leads from the start to “{name}”, so it never runs.", name=flow.name(node.id))
            yield warning("unreachable", sentence, node=node.id)


def a_way_forward(flow: Outline) -> Iterator[Problem]:
    """Inside a loop a dead end is how to filter, so it gets no warning."""
    for node in flow.nodes.values():
        if node.parent is not None or all(edge.port == ERROR_PORT for edge in flow.outgoing[node.id]):
            continue
        name, ports, edges = flow.name(node.id), flow.outcomes(node), flow.edges_by_port(node)
        for port, label in ports.items():
            if any(edge.when is None or always_holds(edge.when) for edge in edges[port]):
                continue
            if edges[port]:
                sentence = say("If none of the conditions after “{name}” holds, the run has nowhere to go.", name=name)
            elif node.id in flow.asking:  # an error, which another rule reports
                continue
            elif any(edges[other] for other in ports) and not any(e.when for e in flow.outgoing[node.id]):
                sentence = say(
                    "If “{name}” answers “{port}”, the run has nowhere to go.", name=name, port=Phrase(label, {})
                )
            else:
                continue
            yield warning("no_otherwise", sentence, end_there(flow, node, port), node=node.id)
            break


def cycles_have_exits(flow: Outline) -> Iterator[Problem]:
    for cycle in flow.cycles:
        members = set(cycle)
        if not any(_can_leave(flow, flow.nodes[node_id], members) for node_id in cycle):
            sentence = say(
                "The run keeps coming back to “{name}”, with no way out. It fails after {most} visits.",
                name=flow.name(cycle[0]),
                most=flow.document.settings.max_visits,
            )
            yield warning("cycle_without_exit", sentence, node=cycle[0])


def _can_leave(flow: Outline, node: Node, cycle: set[str]) -> bool:
    """Whether a step of the node can end without sending a branch round again."""
    by_port = flow.edges_by_port(node)
    for port in (*flow.outcomes(node), ERROR_PORT):
        edges = by_port[port]
        otherwise = [edge for edge in edges if edge.when is None]
        if any(edge.when is not None and edge.target not in cycle for edge in edges):
            return True
        if (otherwise or port != ERROR_PORT) and not any(edge.target in cycle for edge in otherwise):
            return True
    return False


def end_there(flow: Outline, node: Node, port: str) -> Fix:
    """A loop cannot hold an End, so there the branch ends at a node that does nothing."""
    end: Json = {"id": unused(f"{node.id}-{port}-end", flow.nodes), "type": "end"}
    if node.parent:
        end |= {"type": "set", "parent": node.parent}
    else:
        # An End's name is the outcome that people read. Without one they would read its id.
        name = flow.outcomes(node)[port] if node.id in flow.asking else "End"
        end["name"] = name[:1].upper() + name[1:]
    if node.position:
        end["position"] = {"x": node.position.x + BESIDE["x"], "y": node.position.y + BESIDE["y"]}
    edge = {"id": unused(f"to-{end['id']}", flow.edge_ids), "from": node.id, "to": end["id"]}
    edits: list[Json] = [
        {"op": "add_node", "node": end},
        {"op": "add_edge", "edge": edge if port == "out" else edge | {"port": port}},
    ]
    return Fix(say("Do nothing in that case") if node.parent else say("End the run in that case"), edits)
