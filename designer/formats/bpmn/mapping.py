"""Builds the flow from a process: its nodes, its edges, and its one start."""

from collections import Counter, defaultdict

from designer.formats.bpmn import elements, layout
from designer.formats.bpmn.diagram import Diagram, Part
from designer.formats.bpmn.joins import JOINS, remarks_on_joins
from designer.formats.bpmn.splits import remarks_on, split_at
from designer.formats.faults import bad_file
from designer.graph.ids import unused
from designer.graph.limits import MOST_NESTED_LOOPS, too_large
from designer.graph.rules.ranges import FORMAT
from flowstudio.sdk import Failure, Json, Phrase, say


def as_flow(diagram: Diagram, name: str) -> tuple[Json, list[Phrase]]:
    process = diagram.process
    built = _Builder(process)
    built.add_level(process, parent=None, depth=0)
    flow: Json = {"format": FORMAT, "name": name}
    if description := process.text_of("}documentation"):
        flow["description"] = description
    flow |= {"nodes": list(built.nodes.values()), "edges": built.edges}
    notes = [{"id": note.id, "text": note.text_of("}text")} for note in diagram.annotations]
    flow |= {"notes": notes} if notes else {}
    if excess := too_large(flow):
        raise Failure("too_large", excess)

    built.set_joins()
    layout.place(built.nodes, built.edges, diagram.centres)
    return flow, [
        *diagram.remarks,
        *{str(remark): remark for remark in built.remarks}.values(),
        *remarks_on_joins(built.nodes, built.edges),
    ]


class _Builder:
    def __init__(self, process: Part) -> None:
        self.nodes: dict[str, Json] = {}
        self.edges: list[Json] = []
        self.remarks: list[Phrase] = []
        self._kinds: dict[str, str] = {}
        self._ids = {element.get("id", "").strip() for element in process.xml.iter()}
        self._note_code(process)

    def add_level(self, holder: Part, parent: str | None, depth: int) -> None:
        parts, first_edge = holder.nodes, len(self.edges)
        for part in parts:
            self._add_node(part, parent, depth)
        leaving: dict[str, list[Part]] = defaultdict(list)
        ids = {part.id for part in parts}
        for flow in holder.flows:
            if not {flow["sourceRef"], flow["targetRef"]} <= ids:
                raise bad_file(say("The sequence flow “{id}” is not attached at both ends.", id=flow.title))
            leaving[flow["sourceRef"]].append(flow)
        for part in parts:
            self._add_edges(part, leaving[part.id], parent)
        self._attach_events(parts, ids)
        self._begin(parts, {edge["to"] for edge in self.edges[first_edge:]}, parent)
        for part in parts:
            if self.nodes[part.id]["type"] == "repeat":
                self.add_level(part, part.id, depth + 1)

    def set_joins(self) -> None:
        for node, ways_in in Counter(edge["to"] for edge in self.edges).items():
            if ways_in > 1:
                self.nodes[node]["join"] = JOINS.get(self._kinds.get(node, ""), "each")

    def _add_node(self, part: Part, parent: str | None, depth: int) -> None:
        if not part.id or part.id in self.nodes:
            raise bad_file(
                say("Each element needs an id of its own, and “{name}” has none.", name=part.title or part.kind)
            )
        node = elements.node_for(part, nested=parent is not None)
        if node["type"] == "repeat" and depth == MOST_NESTED_LOOPS:
            node = elements.placeholder(part, "subprocess")
        name = part.name or elements.UNNAMED.get(part.kind)
        self._kinds[part.id] = part.kind
        self._put({"id": part.id, "type": node["type"], "name": name, "config": node.get("config"), "parent": parent})
        if part.kind == "manualTask" and node["type"] == "set":
            self.remarks.append(say("“{name}” is a manual task. Runs pass it without waiting.", name=part.title))
        if part.kind == "startEvent" and parent is None and elements.causes(part):
            sentence = say("“{name}” began by a message, a time or a signal. Give the flow a trigger.", name=part.title)
            self.remarks.append(sentence)
        if node["type"] == "start" and elements.gathers_data(part):
            self.remarks.append(say("The form of “{name}” was left out. Give the start its inputs.", name=part.title))
        if node["type"] not in {"placeholder", "form"} and part.text_of("}documentation"):
            self.remarks.append(say("What the diagram documents of its elements was left out."))
        if part.nodes and node["type"] == "placeholder":
            self.remarks.append(say("What is inside “{name}” was left out.", name=part.title))

    def _add_edges(self, source: Part, flows: list[Part], parent: str | None) -> None:
        node, split = self.nodes[source.id], split_at(source, flows)
        port = "done" if node["type"] == "form" else None
        for flow, when in zip(flows, split.whens, strict=True):
            self._connect(source.id, flow["targetRef"], id=flow.id, port=port, when=when, label=flow.name)
            self._note_code(flow)
        if split.takes_all:
            node["route"] = "all"
        if split.may_stall:
            stop = {"type": "fail", "name": "No condition holds", "parent": parent}
            self._connect(source.id, self._invent(f"{source.id}-none", stop), port=port)
        elif port and not flows:
            self._connect(source.id, self._invent(f"{source.id}-done", {"type": "set", "parent": parent}), port=port)
        self.remarks += remarks_on(source, flows)

    def _attach_events(self, parts: list[Part], ids: set[str]) -> None:
        """Boundary events hang on their activity, and links lead on to their namesake."""
        catching = {elements.link_of(part): part.id for part in parts if part.kind == "intermediateCatchEvent"}
        for part in parts:
            if part.kind == "boundaryEvent" and part.reference("attachedToRef") in ids:
                self._connect(part.reference("attachedToRef"), part.id, port="error")
            elif part.kind == "intermediateThrowEvent" and (link := elements.link_of(part)) is not None:
                if link in catching:
                    self._connect(part.id, catching[link])
                else:
                    self.nodes[part.id] |= elements.placeholder(part, "event")

    def _begin(self, parts: list[Part], led_to: set[str], parent: str | None) -> None:
        """Without a start event, BPMN begins at all that nothing leads to. With several, it begins at just one."""
        starts = [part for part in parts if part.kind == "startEvent"]
        loose = [part for part in parts if part.id not in led_to and part.kind != "startEvent"]
        for part in loose if starts else ():
            if parent:  # A loop's body would begin there too.
                self.nodes[part.id] |= elements.placeholder(part, "other")
            self.remarks.append(say("Nothing leads to “{name}”.", name=part.title))
        if len(starts) > 1:
            for part in starts:
                self.nodes[part.id] |= elements.placeholder(part, "start")
        if parent is None and not any(self.nodes[part.id]["type"] == "start" for part in starts):
            start = self._invent("start", {"type": "start"})
            for part in starts or loose:
                self._connect(start, part.id)

    def _note_code(self, part: Part) -> None:
        if elements.has_code(part):
            self.remarks.append(say("The listeners of “{name}” were left out.", name=part.title))

    def _invent(self, wanted_id: str, node: Json) -> str:
        node_id = unused(wanted_id, self._ids)
        self._ids.add(node_id)
        self._put({"id": node_id, **node})
        return node_id

    def _put(self, node: Json) -> None:
        self.nodes[node["id"]] = _filled(node)

    def _connect(self, source: str, target: str, **keys: str | None) -> None:
        self.edges.append(_filled({"id": None, "from": source, "to": target} | keys))


def _filled(keys: Json) -> Json:
    return {key: value for key, value in keys.items() if value}
