"""Refuses a branch that can go back to its fork while its sibling waits where they meet.

The fork would then send the sibling out again, and the join would pair an old answer with a new one.
"""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice

from designer.graph.analysis import on_every_path, on_some_path, reverse
from designer.graph.document import Edge, Node
from designer.graph.outline import Outline
from designer.graph.problems import Problem, error
from flowstudio.sdk import say

MOST_REPORTED = 20
"""In a tangle nearly every node is such a fork, and each costs a walk of the whole cycle."""

Point = str | int
"""A node's id, or the number of one of the fork's edges."""

_FORK = -1


def branches_stay_in_their_fork(flow: Outline) -> Iterator[Problem]:
    return islice(_problems(flow), MOST_REPORTED)


def _problems(flow: Outline) -> Iterator[Problem]:
    joins = {node.id for node in flow.nodes.values() if len(flow.incoming[node.id]) > 1 and not _exempt(node)}
    # Only the nodes that lead to a join matter, which leaves out a shared way to an end.
    leads_to_join = on_some_path(reverse(flow.targets), lambda node_id: node_id in joins)
    targets = {node_id: [t for t in ends if leads_to_join[t]] for node_id, ends in flow.targets.items()}
    for cycle in map(frozenset, flow.cycles):
        for fork in sorted(cycle):
            for edges in flow.choices(flow.nodes[fork]):
                branches = [edge for edge in edges if edge.target != fork and leads_to_join[edge.target]]
                if len(branches) > 1 and (found := _escape(fork, _region(flow, targets, branches, cycle), joins)):
                    yield _problem(flow, branches[found[0]], found[1])
                    break


def _exempt(node: Node) -> bool:
    return node.join == "each" or (node.type in ("end", "fail") and node.join in (None, "auto"))


def _region(
    flow: Outline, targets: dict[str, list[str]], branches: list[Edge], cycle: frozenset[str]
) -> dict[Point, list[Point]]:
    """What the branches reach. If they all funnel through one node, nothing past it is a meeting, so it stops there."""
    fork = branches[0].source
    links: dict[Point, list[Point]] = {number: [edge.target] for number, edge in enumerate(branches)}
    links[_FORK] = list(range(len(branches)))
    arrivals = Counter(edge.target for edge in branches)
    frontier = dict.fromkeys(arrivals)
    complete = deque(node_id for node_id in frontier if arrivals[node_id] == len(flow.incoming[node_id]))
    in_step = True  # so far no node was passed before all of its edges had arrived
    while frontier:
        if in_step and len(frontier) == 1:
            (funnel,) = frontier
            links[funnel] = [fork] if funnel in cycle else []
            break
        in_step = in_step and bool(complete)
        node_id = complete.popleft() if in_step else next(reversed(frontier))
        del frontier[node_id]
        links[node_id] = list(targets[node_id])
        for target in targets[node_id]:
            if target != fork and target not in links:
                frontier[target] = None
                arrivals[target] += 1
                if arrivals[target] == len(flow.incoming[target]):
                    complete.append(target)
    return links


def _escape(fork: str, links: dict[Point, list[Point]], joins: set[str]) -> tuple[int, str] | None:
    """A branch, and a meeting that it can reach but need not pass on its way back to the fork."""
    bits = {point: 1 << number for number, point in enumerate(links) if point != _FORK}

    def bit(point: Point) -> int:
        return bits.get(point, 0)

    passed = on_every_path(_FORK, links, bit)
    meetings = sum(bits[point] for point in bits if point in joins and passed[point] == bits[point])
    if not meetings:
        return None
    backwards = reverse(links)
    ahead = on_some_path(backwards, bit)
    on_the_way_back = on_every_path(fork, backwards, bit)
    for branch in range(len(links[_FORK])):
        if branch in on_the_way_back and (avoided := meetings & ahead[branch] & ~on_the_way_back[branch]):
            return branch, next(str(point) for point in bits if bits[point] & avoided)
    return None


def _problem(flow: Outline, branch: Edge, meeting: str) -> Problem:
    sentence = say(
        "The branches from “{fork}” meet at “{meeting}”, but the one through “{branch}” can go back to “{fork}” "
        "before that. Let them meet first, and decide after whether to go back.",
        fork=flow.name(branch.source),
        meeting=flow.name(meeting),
        branch=flow.name(branch.target),
    )
    return error("leaves_fork", sentence, node=branch.source)
