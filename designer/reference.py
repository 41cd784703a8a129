"""Writes docs/nodes.md from the declarations: `python -m designer.reference > docs/nodes.md`."""

import sys
from collections.abc import Iterable, Iterator
from typing import get_args

from flowstudio.sdk import Field, NodeType, to_json_text
from flowstudio.sdk.declaration import Family
from flowstudio.sdk.registry import built_in_types

INTRODUCTION = """\
# Nodes

<!-- Made from the declarations in runs/nodes: python -m designer.reference > docs/nodes.md -->

A node's settings go under its `config`. One of the kind `expression` or `condition` is a bare
[formula](expressions.md). One of the kind `boolean`, `choice`, `inputs`, `ports`, `python`, `column`, `credential`,
`flow` or `knowledge` is taken as written. Any other may hold `${…}`. The keys that every node has, such as `retry` and
`join`, are in [Flows](flows.md).
"""


def reference() -> str:
    families = get_args(Family)
    in_order = sorted(built_in_types().values(), key=lambda node_type: families.index(node_type.family))
    return "\n".join([INTRODUCTION, *(line for node_type in in_order for line in _section(node_type))])


def _section(node_type: NodeType) -> Iterator[str]:
    yield f"## {node_type.title} (`{node_type.type}`)\n"
    yield f"{node_type.help}\n"
    yield "| Setting | In the designer | Kind | Notes |\n|---|---|---|---|"
    for field in node_type.fields:
        yield f"| `{field.name}` | {field.label} | {field.kind} | {' '.join(_notes(field))} |"
        for column in field.columns:
            yield f"| `{field.name}[].{column.name}` | {column.label} | {column.kind} | {' '.join(_notes(column))} |"
    yield ""
    if facts := " ".join(_facts(node_type)):
        yield f"{facts}\n"


def _notes(field: Field) -> Iterator[str]:
    if field.required:
        yield "Required."
    if field.help:
        yield field.help
    if field.choices and field.kind == "credential":
        yield f"Of the kind {_names(field.choices)}."
    elif field.choices:
        yield f"One of {_names(field.choices)}."
    if field.default not in (None, {}):
        yield f"Default `{field.default if isinstance(field.default, str) else to_json_text(field.default)}`."
    if field.minimum is not None:
        yield f"At least {field.minimum:,}."
    if field.maximum is not None:
        yield f"At most {field.maximum:,}."


def _facts(node_type: NodeType) -> Iterator[str]:
    if node_type.one_of:
        yield f"Give exactly one of {_names(node_type.one_of)}."
    if node_type.container:
        yield "Its body is the nodes that name it as their `parent`."
    if node_type.ports.keys() - {"out"}:
        added = "".join(f", and one for each of `{field.name}`" for field in node_type.fields if field.kind == "ports")
        yield f"Ports: {_names(node_type.ports)}{added}."
    if node_type.outputs:
        yield f"Its output has {_names(node_type.outputs)}."
    if node_type.perform:
        yield f"An attempt times out after {node_type.timeout} s, unless the node has its own `timeout`."


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    sys.stdout.write(reference())
