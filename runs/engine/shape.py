"""Who can reach whom among the nodes of one scope. A set of nodes is an integer, a bit a node."""

from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from operator import and_, or_

from designer.graph.paths import reachable


class Shape:
    def __init__(self, nodes: list[str], edges: Iterable[tuple[str, str]], roots: list[str]) -> None:
        self.bits = {node: 1 << place for place, node in enumerate(nodes)}
        self.everything = (1 << len(nodes)) - 1
        self._roots = set(roots)
        self._after: dict[str, list[str]] = {node: [] for node in nodes}
        self._before: dict[str, list[str]] = {node: [] for node in nodes}
        for source, target in edges:
            self._after[source].append(target)
            self._before[target].append(source)
        self._feeders: dict[tuple[str, str], int] = {}

    @cached_property
    def reach(self) -> Mapping[str, int]:
        """For each node: itself and all that it leads to."""
        reach = dict(self.bits)
        changed = True
        while changed:
            changed = False
            for node in self._postorder:
                wider = reduce(or_, (reach[after] for after in self._after[node]), reach[node])
                changed |= wider != reach[node]
                reach[node] = wider
        return reach

    def feeders(self, source: str, join: str) -> int:
        """The nodes from which a branch can still come to `join` by way of `source`."""
        if (source, join) not in self._feeders:
            barred = _Members(self._dominators[join], self.bits)
            found = reachable([source], self._before, avoiding=barred)
            self._feeders[source, join] = sum(self.bits[node] for node in found)
        return self._feeders[source, join]

    @cached_property
    def _dominators(self) -> Mapping[str, int]:
        """For each node: itself and those that every way to it passes."""
        passed = {node: bit if node in self._roots else self.everything for node, bit in self.bits.items()}
        inner = [node for node in reversed(self._postorder) if node not in self._roots]
        changed = True
        while changed:
            changed = False
            for node in inner:
                fewer = reduce(and_, (passed[before] for before in self._before[node])) | self.bits[node]
                changed |= fewer != passed[node]
                passed[node] = fewer
        return passed

    @cached_property
    def _postorder(self) -> list[str]:
        """The nodes that can be reached, each after those that it leads to, cycles aside."""
        order: list[str] = []
        seen = set(self._roots)
        path = [(root, iter(self._after[root])) for root in self._roots]
        while path:
            onward = path[-1][1]
            unseen = next((after for after in onward if after not in seen), None)
            if unseen is None:
                order.append(path.pop()[0])
            else:
                seen.add(unseen)
                path.append((unseen, iter(self._after[unseen])))
        return order

    def cycle_through(self, node: str) -> list[str]:
        on_cycle = reachable(self._after[node], self._after) & reachable([node], self._before)
        return [other for other in self.bits if other in on_cycle]


class _Members:
    def __init__(self, nodes: int, bits: Mapping[str, int]) -> None:
        self._nodes, self._bits = nodes, bits

    def __contains__(self, node: object) -> bool:
        return bool(self._nodes & self._bits[str(node)])
