"""A node type's one declaration: the palette, the form, validation and the engine all read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from flowstudio.sdk.context import Context
from flowstudio.sdk.outcomes import Outcome
from flowstudio.sdk.values import Json, Value

Kind = Literal[
    # May hold `${…}`.
    "text",
    "long_text",
    "url",  # values written into its path or query are escaped
    "sql",  # the node gets the text and its values apart: see `marks`
    "html",  # likewise
    "several",  # one value or a list; the node gets a flat list with no null in it
    "number",
    "duration",  # seconds
    "time",  # ISO 8601
    "date",  # a day, as 2027-03-31
    "value",  # anything
    "pairs",  # name to value
    "variables",  # name to value, worked out in order; each becomes a variable
    "rows",  # a list of records, whose settings are the field's `columns`
    "fields",  # like "inputs", but a default may hold `${…}`; the `values` of the output become variables
    "people",  # a list of usernames, and of {group}, {manager_of} or {role}
    "decisions",  # a decision table; the node gets what it decides
    # A bare expression.
    "expression",
    "condition",
    # Taken as written.
    "boolean",
    "choice",
    "inputs",
    "ports",  # a list of `{id, label, help?}`; each becomes a port of the node
    "python",
    "column",  # the name of a column
    "credential",  # a credential's name
    "flow",  # a flow's key
    "knowledge",  # a knowledge base's name
]
_SYNTAX: dict[str, Literal["expression", "literal"]] = {
    "expression": "expression",
    "condition": "expression",
    **dict.fromkeys(
        ("boolean", "choice", "inputs", "ports", "python", "column", "credential", "flow", "knowledge"), "literal"
    ),
}

Family = Literal["flow", "people", "logic", "connect", "language", "data", "finish"]

Effect = Literal["reads", "repeatable", "writes"]
"""What a step does outside: nothing; something that is the same if done twice; something that is not."""


def only_reads(_settings: Json) -> Effect:
    """The `effect` of a node that changes nothing outside, whatever its settings."""
    return "reads"


@dataclass(frozen=True, slots=True)
class Field:
    """One setting of a node."""

    name: str
    kind: Kind
    label: str
    help: str = ""
    required: bool = False
    default: Value = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """Value to label. For a credential, the kinds that will do."""
    minimum: int | None = None
    maximum: int | None = None
    never_empty: bool = False
    """A text that fails the step if something was written, and it comes out blank."""
    advanced: bool = False
    """Folded away in the form until it is set."""
    per_pass: bool = False
    """Worked out at the end of each pass of a loop, not when the step starts."""
    shown_when: Mapping[str, Sequence[str | bool]] = field(default_factory=dict)
    """It counts only while each named choice or switch has one of these values."""
    columns: Sequence["Field"] = ()
    """The settings of each row, for the kind `rows`."""
    of: str = ""
    """The setting that holds a list: this one names a column of it, or is a condition on each `item` of it."""

    @property
    def syntax(self) -> Literal["template", "expression", "literal"]:
        return _SYNTAX.get(self.kind, "template")


@dataclass(frozen=True, slots=True, kw_only=True)
class NodeType:
    """A kind of node. It has `decide` or `perform`; both get the settings with their values filled in."""

    type: str
    title: str
    help: str
    family: Family
    icon: str
    """A Lucide icon's name."""
    summary: str = ""
    """The line on the node's card; `{name}` stands for a setting."""
    fields: Sequence[Field] = ()
    one_of: Sequence[str] = ()
    """Settings of which exactly one must be given."""
    ports: Mapping[str, str] = field(default_factory=lambda: {"out": "next"})
    """Port to label, without `error`. Empty for a node that ends its branch."""
    ports_required: bool = False
    """Its ports are opposites, so an edge must say which it leaves by."""
    port_needs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a port, the settings of which one must be given for a step ever to leave by it."""
    outputs: Mapping[str, str] = field(default_factory=dict)
    """The output's fields, with labels, where they are known before a run."""
    container: bool = False
    chinese: Mapping[str, str] = field(default_factory=dict)
    """A plug-in's English texts, each with its Simplified Chinese."""

    decide: Callable[[Json, int], Outcome] | None = None
    """Pure and quick, run inside the engine. It also gets the time, in milliseconds since 1970."""
    perform: Callable[[Json, Context], Any] | None = None
    """Reaches outside, once its step is committed, and gives a value or a `Leave`. A plug-in's need not be async."""
    effect: Callable[[Json], Effect] = lambda _settings: "writes"
    timeout: int = 30
    """Seconds for one attempt at `perform`, unless the node says otherwise."""
    pretend: Value = None
    """The output in a test run that holds the step back. The run goes on by the first port."""

    def ports_of(self, config: Json) -> Mapping[str, str]:
        """A node's ports: those added in its settings come before the type's last. A draft's may be malformed."""
        setting = next((each for each in self.fields if each.kind == "ports"), None)
        entries = setting and config.get(setting.name, setting.default)
        if not isinstance(entries, list):
            return self.ports
        added = {
            entry["id"]: str(entry.get("label") or entry["id"])
            for entry in entries
            if isinstance(entry, dict) and isinstance(entry.get("id"), str) and entry["id"] not in self.ports
        }
        own = list(self.ports.items())
        return dict([*own[:-1], *added.items(), *own[-1:]])

    def fields_in_use(self, config: Json) -> list[Field]:
        chosen = {
            each.name: each.default if config.get(each.name) is None else config[each.name] for each in self.fields
        }
        return [each for each in self.fields if all(chosen[name] in values for name, values in each.shown_when.items())]
