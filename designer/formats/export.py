"""A draft as a file whose bytes depend only on what it says, not on the order in which it was edited."""

from collections.abc import Iterable

from designer.formats.files import write_json
from designer.formats.yaml_writer import write_yaml
from designer.graph.document import Edge, Node, Note, Part, Settings
from designer.graph.rules.ranges import FORMAT
from designer.graph.secrets import without_secrets
from flowstudio.sdk import Json
from flowstudio.sdk.registry import node_types

_HEAD = ("format", "key", "name", "description", "settings", "nodes", "edges", "notes")
WRITERS = {"yaml": write_yaml, "json": write_json}


def export(content: Json, key: str, form: str) -> str:
    """The key goes along, so that flows which call each other still do in another workspace."""
    flow = _in_order({"format": FORMAT} | content | {"key": key}, _HEAD)
    flow["nodes"] = [_node(node) for node in flow["nodes"]]
    flow["edges"] = [_in_order(edge, _keys_of(Edge)) for edge in flow["edges"]]
    if "notes" in flow:
        flow["notes"] = [_placed(_in_order(note, _keys_of(Note))) for note in flow["notes"]]
    if isinstance(flow.get("settings"), dict):
        flow["settings"] = _in_order(flow["settings"], _keys_of(Settings))
    return WRITERS[form](flow)


def _node(node: Json) -> Json:
    """Within a setting the order is the author's, and can matter."""
    node = _placed(_in_order(node, _keys_of(Node)))
    if "config" in node and (node_type := node_types().get(node["type"])):
        node["config"] = _in_order(node["config"], [field.name for field in node_type.fields])
    if "config" in node:
        node["config"] = {setting: without_secrets(value) for setting, value in node["config"].items()}
    return node


def _placed(part: Json) -> Json:
    return part | {"position": _in_order(part["position"], "xy")} if "position" in part else part


def _in_order(part: Json, keys: Iterable[str]) -> Json:
    """Keys that hold null say nothing. Unknown ones are kept, after the others."""
    return {key: part[key] for key in dict.fromkeys([*keys, *sorted(part)]) if part.get(key) is not None}


def _keys_of(part: type[Part]) -> tuple[str, ...]:
    return part.__struct_encode_fields__
