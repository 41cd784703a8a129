"""Which names a formula cannot have empty, known before it runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from designer.expressions.functions import FUNCTIONS
from designer.expressions.syntax import (
    Binary,
    Call,
    Choice,
    ListOf,
    Literal,
    Name,
    NamedRow,
    Not,
    ObjectOf,
    Path,
    Series,
    Text,
    Tree,
)


@dataclass(slots=True)
class Needs:
    """Variables by name, whether they are written `tip` or `input.tip`."""

    needed: set[str] = field(default_factory=set)
    """The formula fails if one of these is empty when it is reached."""
    tested: set[str] = field(default_factory=set)
    """It asks whether these are empty."""


def needs_of(formula: Tree) -> Needs:
    needs, row_names = Needs(tested=_names([formula])), set()
    waiting = [formula]
    while waiting:
        tree = waiting.pop()
        parts = _parts(tree)
        waiting += parts
        match tree:
            case Binary("==" | "!="):
                needs.tested |= _names(parts if Literal(None) in parts else [])
            case Binary("in", _, whole):
                needs.needed |= _names([whole])
            case Binary():
                needs.needed |= _names(parts)
            case Not() | Series("&&" | "||"):
                needs.tested |= _names(parts)
            case Choice() | Call("if"):
                needs.tested |= _names(parts[:1])
            case Call(name):
                given = list(zip(parts, FUNCTIONS[name].each_parameter(), strict=False))
                needs.needed |= _names([part for part, parameter in given if parameter.refuses_empty])
                needs.tested |= _names([part for part, parameter in given if parameter.guarded])
            case NamedRow(name):
                row_names.add(name)
    needs.needed -= row_names
    return needs


def _names(trees: Sequence[Tree]) -> set[str]:
    return {name for tree in trees for name in _name(tree)}


def _name(tree: Tree) -> Iterator[str]:
    match tree:
        case Name(name) | Path(Name("input"), [Literal(str(name))]):
            yield name


def _parts(tree: Tree) -> list[Tree]:
    match tree:
        case Binary(_, left, right):
            return [left, right]
        case ListOf(parts) | Call(_, parts) | Series(_, parts):
            return parts
        case Not(part) | NamedRow(_, part):
            return [part]
        case Path(start, keys):
            return [start, *keys]
        case ObjectOf(fields):
            return list(fields.values())
        case Choice(condition, then, otherwise):
            return [condition, then, otherwise]
        case Text(pieces):
            return [piece for piece in pieces if isinstance(piece, Tree)]
    return []
