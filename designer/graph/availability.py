"""Which variables and outputs a branch can have, and which it surely has, at each moment of each step."""

from collections import defaultdict
from functools import cached_property, reduce
from operator import and_, or_

from designer.graph.analysis import EVERYTHING, in_order, on_every_path, on_some_path
from designer.graph.document import Node
from designer.graph.formulas import Moment
from designer.graph.outline import ERROR_PORT, Outline

Point = tuple[str, Moment]
Fact = tuple[str, str]
"""("variable", its name) or ("output", a node's id)."""


class Availability:
    """Only for a flow that has a start node."""

    def __init__(self, flow: Outline) -> None:
        self._flow = flow
        self._bits: dict[Fact, int] = {}
        self._gives = defaultdict[Point, int](int)
        self._links = defaultdict[Point, list[Point]](list)
        for node in flow.nodes.values():
            self._add(node)
        self.names = flow.inputs | {name for kind, name in self._bits if kind == "variable"}
        self._start: Point = (flow.starts[0].id, "begun")
        self._possible = on_some_path(self._links, self._gives.__getitem__)

    def is_given(self, fact: Fact) -> bool:
        """Whether any node of the flow gives it."""
        return fact in self._bits

    def can_have(self, point: Point, fact: Fact) -> bool:
        return bool(self._possible[point] & self._bits.get(fact, 0))

    def surely_has(self, point: Point, fact: Fact) -> bool:
        return self.can_have(point, fact) and bool(self._certain.get(point, EVERYTHING) & self._bits[fact])

    def _add(self, node: Node) -> None:
        """Link the moments of the node's step: begun to done or failed, through the body and passed if it is a loop."""
        flow, links = self._flow, self._links
        output = self._bit(("output", node.id))
        names = () if node.disabled else flow.variables(node)
        self._gives[node.id, "done"] = reduce(or_, (self._bit(("variable", name)) for name in names), output)
        for edge in flow.outgoing[node.id]:
            links[node.id, "failed" if edge.port == ERROR_PORT else "done"].append((edge.target, "begun"))
        if (node.id, "failed") in links:
            self._gives[node.id, "failed"] = output
            links[node.id, "begun"].append((node.id, "failed"))

        body: list[Point] = [(first, "begun") for first in flow.first_nodes(node.id)]
        if flow.is_loop(node.id):
            links[node.id, "begun"] += body or [(node.id, "passed")]
        if node.type == "repeat":  # the only loop whose passes hand their variables on
            links[node.id, "passed"] += [(node.id, "done"), *body]
        else:
            links[node.id, "begun"].append((node.id, "done"))
        if node.parent and flow.is_loop(node.parent) and not links.get((node.id, "done")) and flow.ports(node):
            links[node.id, "done"].append((node.parent, "passed"))

    def _bit(self, fact: Fact) -> int:
        return self._bits.setdefault(fact, 1 << len(self._bits))

    @cached_property
    def _certain(self) -> dict[Point, int]:
        """What is on every path, and what a branch that was sent out alongside will bring to the join."""
        promised = self._promised()
        return on_every_path(self._start, self._links, lambda point: self._gives[point] | promised.get(point, 0))

    def _promised(self) -> dict[Point, int]:
        """For each fork, what its branches give whichever way they turn. An edge that points back adds no doubt."""
        ahead: dict[Point, int] = {}
        promised = {}
        for point in reversed(in_order([self._start], self._links)):
            ways = self._ways(point)
            each_way = [reduce(or_, (ahead.get(target, EVERYTHING) for target in way)) for way in ways]
            ahead[point] = self._gives[point] | (reduce(and_, each_way) if ways else 0)
            if any(len(way) > 1 for way in ways):
                promised[point] = ahead[point]
        return promised

    def _ways(self, point: Point) -> list[list[Point]]:
        """The alternatives from a point, each being the points that are then surely all visited."""
        node_id, moment = point
        flow = self._flow
        if moment == "begun" and flow.is_loop(node_id):
            return [[target for target in self._links[point] if target[1] != "failed"]]
        ways: list[list[Point]] = []
        if moment in ("done", "failed"):
            for port, edges in flow.edges_by_port(flow.nodes[node_id]).items():
                if (port == ERROR_PORT) == (moment == "failed"):
                    ways += [[(edge.target, "begun")] for edge in edges if edge.when is not None]
                    ways.append([(edge.target, "begun") for edge in edges if edge.when is None])
        return list(filter(None, ways)) or [[target] for target in self._links.get(point, ())]
