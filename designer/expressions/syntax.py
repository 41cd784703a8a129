"""A parsed formula."""

from dataclasses import dataclass, field

from flowstudio.sdk import Failure, Phrase, Value, say

_QUOTED_LENGTH = 60
_QUOTED_FORMULA_LENGTH = 200


@dataclass(slots=True)
class Tree:
    source: str = field(default="", kw_only=True, compare=False)
    position: int = field(default=0, kw_only=True, compare=False)
    """Where `source` begins in the text that was parsed, counted in characters from 0."""

    @property
    def quoted(self) -> str:
        """For a phrase's `formula`, which the browser shows with nodes by name."""
        return shorten(self.source, _QUOTED_FORMULA_LENGTH)

    def blame(self, failure: Failure) -> Failure:
        """The same failure, naming this part of the formula unless it already names a part within."""
        if "position" in failure.details:
            return failure
        phrase = say("In {formula}: {problem}", formula=self.quoted, problem=failure.phrase)
        return Failure(failure.code, phrase, position=self.position)


@dataclass(slots=True)
class Literal(Tree):
    value: Value


@dataclass(slots=True)
class Name(Tree):
    name: str


@dataclass(slots=True)
class Path(Tree):
    """`a.b[c]`: the keys are a literal "b" and the name c."""

    start: Tree
    keys: list[Tree]


@dataclass(slots=True)
class ListOf(Tree):
    items: list[Tree]


@dataclass(slots=True)
class ObjectOf(Tree):
    fields: dict[str, Tree]


@dataclass(slots=True)
class Call(Tree):
    name: str
    arguments: list[Tree]


@dataclass(slots=True)
class NamedRow(Tree):
    """`line => line.qty`"""

    name: str
    body: Tree


@dataclass(slots=True)
class Not(Tree):
    operand: Tree


@dataclass(slots=True)
class Binary(Tree):
    """Arithmetic or a comparison."""

    operator: str
    left: Tree
    right: Tree


@dataclass(slots=True)
class Series(Tree):
    """Operands joined by `&&`, `||` or `??`, which stop at the first that settles the matter."""

    operator: str
    operands: list[Tree]


@dataclass(slots=True)
class Choice(Tree):
    condition: Tree
    then: Tree
    otherwise: Tree


@dataclass(slots=True)
class Text(Tree):
    """Text with values written into it."""

    parts: list[str | Tree]
    is_url: bool = False


def bad_expression(phrase: Phrase, position: int) -> Failure:
    return Failure("bad_expression", phrase, position=position)


def shorten(text: str, length: int = _QUOTED_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
