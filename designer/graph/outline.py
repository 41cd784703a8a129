"""A document indexed for the rules. It leaves out the links that are broken, so that no rule trips on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from designer.expressions.syntax import shorten
from designer.graph.analysis import components, in_order
from designer.graph.document import Document, Edge, Node
from designer.graph.inputs import names_of
from designer.graph.limits import MOST_NESTED_LOOPS
from designer.graph.settings import is_blank
from flowstudio.sdk import Field, NodeType, Phrase, Value, say

ERROR_PORT = "error"
LONGEST_NAME = 40
"""Of a node, where a problem quotes it."""


class Outline:
    def __init__(self, document: Document, types: Mapping[str, NodeType]) -> None:
        self.document = document
        self.types = types
        self.nodes: dict[str, Node] = {}
        for node in document.nodes:
            self.nodes.setdefault(node.id, node)
        self.starts = [node for node in self.nodes.values() if node.type == "start"]
        self._unnamed = Counter(node.type for node in self.nodes.values() if not node.name)
        self.edge_ids = {edge.id for edge in document.edges}

        self.outgoing: dict[str, list[Edge]] = {node_id: [] for node_id in self.nodes}
        self.incoming: dict[str, list[Edge]] = {node_id: [] for node_id in self.nodes}
        for edge in document.edges:
            if edge.source in self.nodes and edge.target in self.nodes:
                self.outgoing[edge.source].append(edge)
                self.incoming[edge.target].append(edge)
        self.targets = {node_id: [edge.target for edge in edges] for node_id, edges in self.outgoing.items()}

        self.bodies = defaultdict[str, list[str]](list)
        for node in self.nodes.values():
            if node.parent is not None and self.is_loop(node.parent):
                self.bodies[node.parent].append(node.id)

    def is_loop(self, node_id: str) -> bool:
        node_type = self.types.get(self.nodes[node_id].type) if node_id in self.nodes else None
        return node_type is not None and node_type.container

    def first_nodes(self, loop_id: str) -> list[str]:
        return [node_id for node_id in self.bodies.get(loop_id, ()) if not self.incoming[node_id]]

    def loops_round(self, node_id: str) -> Iterator[Node]:
        """Innermost first. It stops past the limit, so a loop inside itself does no harm."""
        for _ in range(MOST_NESTED_LOOPS + 1):
            parent = self.nodes[node_id].parent
            if parent is None or parent not in self.bodies:
                return
            yield self.nodes[parent]
            node_id = parent

    def name(self, node_id: str) -> str | Phrase:
        """The node's name; failing that its type's title, if that tells it from the others; failing that its id."""
        node = self.nodes.get(node_id)
        if node is None:
            return node_id
        if not node.name and node.type in self.types and self._unnamed[node.type] == 1:
            return Phrase(self.types[node.type].title, {})
        return shorten(node.name or node.id, LONGEST_NAME)

    def edge_name(self, edge: Edge) -> Phrase:
        return say(
            "The edge from “{source}” to “{target}”", source=self.name(edge.source), target=self.name(edge.target)
        )

    def settings(self, node: Node) -> Iterator[tuple[Field, Value]]:
        """The settings that the node's type declares and that are filled in."""
        for field in self.types[node.type].fields_in_use(node.config) if node.type in self.types else ():
            value = node.config.get(field.name)
            if not is_blank(field, value):
                yield field, value

    def variables(self, node: Node) -> dict[str, str]:
        """The names that a step of the node sets, each with the field that sets it."""
        names = {} if node.save_as is None else {node.save_as: "save_as"}
        for field, value in self.settings(node):
            if field.kind == "variables" and isinstance(value, dict):
                names |= dict.fromkeys(value, field.name)
            if field.kind == "fields":
                names |= dict.fromkeys(names_of(value), field.name)
        return names

    def ports(self, node: Node) -> Mapping[str, str]:
        return self.types[node.type].ports_of(node.config) if node.type in self.types else {"out": "next"}

    def outcomes(self, node: Node) -> Mapping[str, str]:
        """The ports that a step can leave by, as the node is set up."""
        needs = self.types[node.type].port_needs if node.type in self.types else {}
        given = {field.name for field, _ in self.settings(node)} if needs else set()
        ports = self.ports(node).items()
        return {port: label for port, label in ports if port not in needs or not given.isdisjoint(needs[port])}

    def edges_by_port(self, node: Node) -> dict[str, list[Edge]]:
        """Every port of the node, `error` too, with its edges in the order in which they are tried."""
        edges = self.outgoing[node.id]
        by_port = {port: [edge for edge in edges if edge.port in (None, port)] for port in self.ports(node)}
        return by_port | {ERROR_PORT: [edge for edge in edges if edge.port == ERROR_PORT]}

    def choices(self, node: Node) -> Iterator[list[Edge]]:
        """Each largest set of edges that one step of the node can take together."""
        for edges in self.edges_by_port(node).values():
            conditional = [edge for edge in edges if edge.when is not None]
            if plain := [edge for edge in edges if edge.when is None]:
                yield plain
            if node.route == "all" and conditional:
                yield conditional
            else:
                yield from ([edge] for edge in conditional)

    @cached_property
    def inputs(self) -> set[str]:
        """The names of the declared inputs."""
        return {name for start in self.starts for name in names_of(start.config.get("inputs"))}

    @cached_property
    def asking(self) -> dict[str, Node]:
        """The nodes that wait for a person's answer."""
        return {node.id: node for node in self.nodes.values() if node.type in ("approval", "form")}

    @cached_property
    def reached(self) -> set[str]:
        """The nodes that a run can get to."""
        onward = {node_id: targets + self.first_nodes(node_id) for node_id, targets in self.targets.items()}
        return set(in_order((start.id for start in self.starts), onward))

    @cached_property
    def cycles(self) -> list[list[str]]:
        return [group for group in components(self.targets) if len(group) > 1 or group[0] in self.targets[group[0]]]
