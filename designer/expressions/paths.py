"""Reading names and paths such as `order.lines[0].qty`."""

from dataclasses import dataclass, field
from itertools import takewhile

from designer.expressions.evaluation import MISSING, Evaluation, Missing, Run
from designer.expressions.numbers import number_in
from designer.expressions.syntax import Literal, Tree, bad_expression, shorten
from designer.expressions.values import as_text, wrong_kind
from flowstudio.sdk import Failure, Phrase, Value, say, to_json_text

NODE_PARTS = ("output", "failed", "item", "index")
Key = str | int


@dataclass(slots=True)
class References:
    """What a formula may read, known before it runs."""

    variables: set[str] = field(default_factory=set)
    nodes: set[str] = field(default_factory=set)
    guarded_variables: set[str] = field(default_factory=set)
    guarded_nodes: set[str] = field(default_factory=set)
    env: set[str] | None = field(default_factory=set)

    def note(self, name: str, keys: list[Key], *, guarded: bool) -> None:
        if name == "nodes":
            self.nodes.add(str(keys[0]))
            if guarded:
                self.guarded_nodes.add(str(keys[0]))
            return
        self.variables.add(name)
        if guarded:
            self.guarded_variables.add(name)
        if name == "env":
            self.env = self.env | {str(keys[0])} if keys and self.env is not None else None


def fixed_keys(keys: list[Tree]) -> list[Key]:
    """The first keys of a path, as far as they are written out and need no working out."""
    literals = takewhile(lambda key: isinstance(key, Literal) and type(key.value) in (str, int), keys)
    return [key.value for key in literals]  # type: ignore[attr-defined]


def member(value: "Value | Missing", key: Key) -> "Value | Missing":
    if type(value) is dict:
        return value.get(key if type(key) is str else str(key), MISSING)
    if type(value) is list or type(value) is str:
        if key == "length":
            return len(value)
        place = number_in(key)
        if type(place) is int and -len(value) <= place < len(value):
            return value[place]
    return MISSING


def read_name(name: str, keys: list[Key], tree: Tree, *, guarded: bool) -> Run:
    """Read from the context, and note the value read. Where `guarded`, what is missing counts as null."""
    if name == "nodes" and (len(keys) < 2 or keys[1] not in NODE_PARTS):
        raise bad_expression(say("Name a node and what to read from it, as in nodes.lookup.output."), tree.position)
    node, inner_keys = ((str(keys[0]), str(keys[1])), keys[2:]) if name == "nodes" else (None, keys)
    path = name + "".join(map(_write_key, keys))

    def read(evaluation: Evaluation) -> Value:
        context = evaluation.context
        value = start = context.node(*node) if node else context.variable(name)
        for key in inner_keys:
            value = member(value, key)
        if value is not MISSING:
            context.reads[path] = value
            return value
        if guarded:
            return None
        raise _missing(tree, start, inner_keys, is_node=node is not None)

    return read


def read_row(level: int, keys: list[Key], tree: Tree, *, guarded: bool) -> Run:
    def read(evaluation: Evaluation) -> Value:
        value: Value | Missing = evaluation.rows[level]
        for key in keys:
            value = member(value, key)
        if value is not MISSING:
            return value
        if guarded:
            return None
        raise _missing(tree, evaluation.rows[level], keys)

    return read


def read_within(start: Run, keys: list[Run], tree: Tree, *, guarded: bool) -> Run:
    """Follow keys that are worked out as the formula runs."""

    def read(evaluation: Evaluation) -> Value:
        value = start(evaluation)
        for run in keys:
            key = _as_key(evaluation, run(evaluation), tree)
            found = member(value, key)
            if found is MISSING:
                if guarded:
                    return None
                raise _missing(tree, value, [key])
            value = found
        return value

    return read


def _as_key(evaluation: Evaluation, value: Value, tree: Tree) -> Key:
    if not isinstance(value, str) and number_in(value) is None:
        raise tree.blame(wrong_kind(say("a field's name or a place in a list"), value))
    key = as_text(value)
    evaluation.spend_on_text(len(key))
    return key


def _write_key(key: Key) -> str:
    return f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{to_json_text(key)}]"


def _missing(tree: Tree, start: "Value | Missing", keys: list[Key], *, is_node: bool = False) -> Failure:
    if start is not MISSING:
        reason = _dead_end(start, keys)
    elif is_node:
        reason = say("That node has not run on the way here.")
    else:
        reason = say("The run's input does not have it, and no earlier step set it.")
    phrase = say("{formula} is missing. {reason}", formula=tree.quoted, reason=reason)
    return Failure("missing_value", phrase, position=tree.position)


def _dead_end(value: Value, keys: list[Key]) -> Phrase:
    """Why a path stops at the first key that leads nowhere."""
    for key in keys:
        found = member(value, key)
        if found is MISSING:
            break
        value = found
    name = shorten(str(key))
    if isinstance(value, dict) and value:
        known = shorten(", ".join(shorten(field) for field, _ in zip(value, range(20), strict=False)), 120)
        return say("There is no field “{name}”, only: {known}.", name=name, known=known)
    if isinstance(value, list) and number_in(key) is not None:
        return say("The list's length is {length}, and its first place is 0.", length=len(value))
    if isinstance(value, list):
        return say("A list has no fields. To get “{name}” from each of its rows, use map.", name=name)
    if value is None:
        return say("The value that should hold “{name}” is empty.", name=name)
    return say("There is no field “{name}”.", name=name)
