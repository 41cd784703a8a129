"""Refuses a branch that can go back to its fork while its sibling waits where they meet.

The fork would then send the sibling out again, and the join would pair an old answer with a new one.
"""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice

from designer.graph.analysis import depths, on_every_path, on_some_path, reverse
from designer.graph.document import Edge, Node
from designer.graph.outline import Outline
from designer.graph.problems import Problem, error
from flowstudio.sdk import say

MOST_REPORTED = 10
"""In a tangle nearly every node is such a fork, and each costs a walk of the whole cycle."""

Point = str | int
"""A node's id, or the number of one of the fork's edges."""

_FORK = -1


def branches_stay_in_their_fork(flow: Outline) -> Iterator[Problem]:
    if flow.cycles:
        yield from islice(_Search(flow).problems(), MOST_REPORTED)


class _Search:
    def __init__(self, flow: Outline) -> None:
        self.flow = flow
        self.joins = {node.id for node in flow.nodes.values() if len(flow.incoming[node.id]) > 1 and not _exempt(node)}
        # Only the nodes that lead to a join matter, which leaves out a shared way to an end.
        self.matters = on_some_path(reverse(flow.targets), self.joins.__contains__)
        self.depth = depths([start.id for start in flow.starts], flow.targets)

    def problems(self) -> Iterator[Problem]:
        for cycle in map(frozenset, self.flow.cycles):
            for fork in sorted(cycle):
                for edges in self.flow.choices(self.flow.nodes[fork]):
                    branches = [edge for edge in edges if edge.target != fork and self.matters[edge.target]]
                    if len(branches) > 1 and (found := self._escape(fork, self._region(fork, branches, cycle))):
                        yield self._problem(branches[found[0]], meeting=found[1])
                        break

    def _region(self, fork: str, branches: list[Edge], cycle: frozenset[str]) -> dict[Point, list[Point]]:
        """What the branches reach without passing the fork, nearest first.

        Once they all funnel through one node, and no edge from further on leads back in, nothing past that node can
        be a meeting. Stopping there keeps a long row of forks linear.
        """
        links: dict[Point, list[Point]] = {_FORK: list(range(len(branches)))}
        links |= {number: [edge.target] for number, edge in enumerate(branches)}
        seen = {fork, *(edge.target for edge in branches)}
        frontier = sorted((self.depth[node_id], node_id) for node_id in seen - {fork})
        walked = Counter(self.flow.targets[fork])
        unwalked_ways_in = 0
        while frontier:
            _, node_id = heappop(frontier)
            if not frontier and not unwalked_ways_in:
                links[node_id] = [fork] if node_id in cycle else []
                break
            targets = [target for target in self.flow.targets[node_id] if self.matters[target]]
            links[node_id] = [*targets]
            unwalked_ways_in += len(self.flow.incoming[node_id]) - walked[node_id] - sum(t in links for t in targets)
            walked.update(targets)
            for target in set(targets) - seen:
                seen.add(target)
                heappush(frontier, (self.depth[target], target))
        return links

    def _escape(self, fork: str, links: dict[Point, list[Point]]) -> tuple[int, str] | None:
        """A branch, and a meeting that it can reach but need not pass on its way back to the fork."""
        bits = {point: 1 << number for number, point in enumerate(links) if point != _FORK}

        def bit(point: Point) -> int:
            return bits.get(point, 0)

        # Two paths that share nothing lead to a node exactly if no other point is on every path to it.
        passed = on_every_path(_FORK, links, bit)
        meetings = sum(bits[point] for point in bits if point in self.joins and passed[point] == bits[point])
        if not meetings:
            return None
        backwards = reverse(links)
        ahead = on_some_path(backwards, bit)
        on_the_way_back = on_every_path(fork, backwards, bit)
        for branch in range(len(links[_FORK])):
            if branch in on_the_way_back and (avoided := meetings & ahead[branch] & ~on_the_way_back[branch]):
                return branch, next(str(point) for point in bits if bits[point] & avoided)
        return None

    def _problem(self, branch: Edge, meeting: str) -> Problem:
        sentence = say(
            "The branches from “{fork}” meet at “{meeting}”, but the one through “{branch}” can go back to “{fork}” "
            "before that. Let them meet first, and decide after whether to go back.",
            fork=self.flow.name(branch.source),
            meeting=self.flow.name(meeting),
            branch=self.flow.name(branch.target),
        )
        return error("leaves_fork", sentence, node=branch.source)


def _exempt(node: Node) -> bool:
    return node.join == "each" or (node.type in ("end", "fail") and node.join in (None, "auto"))
