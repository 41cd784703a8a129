"""Reads plain data as a `Document`, leaving out what does not fit so that the rest can still be checked."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from designer.graph.document import Document, Edge, Node, Note, Part
from designer.graph.ids import key_from_name, with_edge_ids
from designer.graph.limits import too_large
from designer.graph.problems import Fix, Place, Problem, about, error, nearest, set_edge, set_node, suggesting
from flowstudio.sdk import Json, Phrase, say

P = TypeVar("P", bound=Part)

MALFORMED = "bad_document"
"""The code for a part that cannot even be drawn, such as a node with no id."""

_LISTS = ("nodes", "edges", "notes")


def read_document(raw: object) -> tuple[Document | None, list[Problem]]:
    """There is no document if the data is too large, or nothing like a flow."""
    if not isinstance(raw, dict):
        return None, [error(MALFORMED, say("This is not a flow. A flow has a name, nodes and edges."))]
    if excess := too_large(raw):
        return None, [error("too_large", excess)]

    problems: list[Problem] = []
    nodes, edges, notes = (_entries(raw, key, problems) for key in _LISTS)
    head = {key: value for key, value in raw.items() if key not in _LISTS}
    document = _Reader(say("The flow"), {}, problems).read(Document, head) or Document(name="")
    read_nodes = (_node_reader(node, number, problems).read(Node, node) for number, node in enumerate(nodes, 1))
    read_edges = (
        _Reader(say("Edge {number}", number=number), {"edge": str(edge["id"])}, problems).read(Edge, edge)
        for number, edge in enumerate(with_edge_ids(edges), 1)
    )
    read_notes = (
        _Reader(say("Note {number}", number=number), {}, problems).read(Note, {"id": f"note-{number}"} | note)
        for number, note in enumerate(notes, 1)
    )
    return msgspec.structs.replace(
        document,
        key=document.key or key_from_name(document.name),
        nodes=list(filter(None, read_nodes)),
        edges=list(filter(None, read_edges)),
        notes=list(filter(None, read_notes)),
    ), problems


def _entries(raw: Json, key: str, problems: list[Problem]) -> list[Json]:
    entries = [] if raw.get(key) is None else raw[key]
    usable = [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []
    if not isinstance(entries, list) or len(usable) < len(entries):
        sentence = say("“{key}” must be a list whose entries have keys and values.", key=key)
        problems.append(error(MALFORMED, sentence, field=key))
    return usable


def _node_reader(node: Json, number: int, problems: list[Problem]) -> "_Reader":
    node_id, name = node.get("id"), node.get("name")
    if not isinstance(node_id, str):
        return _Reader(say("Node {number}", number=number), {}, problems)
    subject = say("“{name}”", name=name if name and isinstance(name, str) else node_id)
    return _Reader(subject, {"node": node_id}, problems)


class _Reader:
    """Reads one part of the flow key by key, and notes each fault against that part."""

    def __init__(self, subject: Phrase, place: Place, problems: list[Problem]) -> None:
        self.subject = subject
        self.place = place
        self.problems = problems

    def read(self, part: type[P], raw: Json, within: str = "") -> P | None:
        fields = _fields(part)
        values = {}
        for key, value in raw.items():
            if key not in fields:
                self._unknown_key(key, raw, fields, within)
            elif value is not None and (read := self._value(fields[key], value, within + key)) is not None:
                values[fields[key].name] = read

        lacking = [key for key, field in fields.items() if field.required and field.name not in values]
        for path in (within + key for key in lacking if raw.get(key) is None):
            self._report("bad_config" if within else MALFORMED, say("“{key}” is missing.", key=path), path)
        return None if lacking else part(**values)

    def _value(self, field: msgspec.structs.FieldInfo, value: object, path: str) -> object:
        if type(value) is field.type:
            return value
        expected = _expected(field.type)
        if isinstance(expected, inspect.StructType) and isinstance(value, dict):
            return self.read(expected.cls, value, within=f"{path}.")  # type: ignore[type-var]
        try:
            return msgspec.convert(value, field.type)
        except msgspec.ValidationError:
            # The canvas relies on these; any other key can be wrong in a draft that is still drawn.
            drawn = path.startswith("position") or isinstance(expected, inspect.StrType | inspect.DictType)
            self._report(MALFORMED if drawn else "bad_config", _must_be(path, expected), path)
            return None

    def _unknown_key(self, key: str, raw: Json, known: Mapping[str, object], within: str) -> None:
        guess = nearest(key, [name for name in known if name not in raw])
        fix = None
        if not within:
            label = say("Change it to “{guess}”", guess=guess) if guess else say("Remove “{key}”", key=key)
            values = {key: None, guess: raw[key]} if guess else {key: None}
            if "node" in self.place:
                fix = set_node(label, self.place["node"], **values)
            elif "edge" in self.place:
                fix = set_edge(label, self.place["edge"], **values)
        sentence = suggesting(say("There is no setting called “{key}”.", key=within + key), guess)
        self._report("unknown_key", sentence, within + key, fix)

    def _report(self, code: str, sentence: Phrase, path: str, fix: Fix | None = None) -> None:
        place: Place = {**self.place, "field": path.partition(".")[0]}
        self.problems.append(error(code, about(self.subject, sentence), fix, **place))


@cache
def _fields(part: type[Part]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(part)}


@cache
def _expected(annotation: Any) -> inspect.Type:
    """The type of a field, without its `| None`."""
    expected = inspect.type_info(annotation)
    if isinstance(expected, inspect.UnionType):
        return next(member for member in expected.types if not isinstance(member, inspect.NoneType))
    return expected


def _must_be(key: str, expected: inspect.Type) -> Phrase:
    match expected:
        case inspect.StrType():
            return say("“{key}” must be text. Put it in quotes.", key=key)
        case inspect.BoolType():
            return say("“{key}” must be true or false.", key=key)
        case inspect.IntType():
            return say("“{key}” must be a whole number.", key=key)
        case inspect.FloatType():
            return say("“{key}” must be a number.", key=key)
        case inspect.ListType():
            return say("“{key}” must be a list of numbers.", key=key)
        case inspect.LiteralType(values=values):
            return say("“{key}” must be one of: {choices}.", key=key, choices=", ".join(map(str, values)))
    return say("“{key}” must have keys and values.", key=key)
