"""Cuts a formula into words, numbers, texts and signs."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

from designer.expressions.limits import DIGITS
from designer.expressions.numbers import Number, tidy
from designer.expressions.syntax import bad_expression
from flowstudio.sdk import Failure, say

KEYWORDS = frozenset({"true", "false", "null", "and", "or", "not", "in"})
RESERVED = KEYWORDS | {"input", "nodes", "item", "index", "env", "run"}
"""Words that cannot name a variable."""

_SPACE = re.compile(r"\s*")
_TOKEN = re.compile(
    r"""(?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)
      | (?P<text>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
      | (?P<sign>\$\{|=>|==|!=|<>|<=|>=|&&|\|\||\?\?|[-+*/%<>!?:.,=&|()\[\]{}])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", '"': '"', "'": "'", "/": "/"}
_HABITS = {"=": "==", "<>": "!=", "&": "+", "|": "||", "“": '"', "”": '"', "‘": "'", "’": "'", "。": ".", "×": "*"}
"""Signs from spreadsheets and input methods, with ours for each."""


class Token(NamedTuple):
    kind: Literal["word", "number", "text", "sign", "end"]
    source: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.source)


def is_name(text: str) -> bool:
    """Whether a formula can read a variable of this name."""
    return text.isidentifier() and text not in RESERVED


def token_at(source: str, position: int) -> Token:
    """The first token from `position` on. Reading one at a time leaves the text after a `${…}` alone."""
    start = _SPACE.match(source, position).end()  # type: ignore[union-attr]  # it matches nothing too
    if start == len(source):
        return Token("end", "", start)
    if found := _TOKEN.match(source, start):
        if found[0] in _HABITS:
            raise _stray(found[0], start)
        return Token(found.lastgroup, found[0], start)  # type: ignore[arg-type]  # the groups are the kinds
    if not source[start].isidentifier():
        raise _stray(source[start], start)
    end = start + 1
    while end < len(source) and ("_" + source[end]).isidentifier():
        end += 1
    return Token("word", source[start:end], start)


def number_of(token: Token) -> Number:
    number = Decimal(token.source)
    if len(number.as_tuple().digits) > DIGITS or abs(number.adjusted()) >= DIGITS:
        phrase = say("A number can have up to {digits} digits. Put a longer one in quotes, as text.", digits=DIGITS)
        raise bad_expression(phrase, token.start)
    return tidy(number)


def text_of(token: Token) -> str:
    """An unknown escape keeps its backslash, as in a Windows path."""

    def unescape(found: re.Match[str]) -> str:
        return chr(int(found[1][1:], 16)) if len(found[1]) > 1 else _ESCAPED.get(found[1], found[0])

    halves = _ESCAPE.sub(unescape, token.source[1:-1])
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _stray(sign: str, position: int) -> Failure:
    if sign in "\"'":
        return bad_expression(say("This text has no closing quote."), position)
    ours = _HABITS.get(sign, unicodedata.normalize("NFKC", sign))
    if ours != sign and ours.isascii():
        return bad_expression(say("Type {ours} in place of {sign}.", ours=ours, sign=sign), position)
    return bad_expression(say("“{sign}” has no meaning here. Put text in quotes.", sign=_visible(sign)), position)


def _visible(sign: str) -> str:
    return sign if sign.isprintable() else f"U+{ord(sign):04X}"
