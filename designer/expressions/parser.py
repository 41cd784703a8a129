"""Reads a formula into a tree, by precedence climbing."""

from collections.abc import Callable
from typing import TypeVar

from designer.expressions.limits import MAX_DEPTH, MAX_SOURCE_LENGTH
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
    Tree,
    bad_expression,
    shorten,
)
from designer.expressions.tokens import KEYWORDS, Token, is_name, number_of, text_of, token_at
from flowstudio.sdk import Failure, Value, say

CHOICE, OR, AND, NOT, COMPARISON, SUM, PRODUCT, FALLBACK, SIGN = range(9)
_STRENGTH = {
    "?": CHOICE,
    "||": OR,
    "&&": AND,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in"), COMPARISON),
    **dict.fromkeys("+-", SUM),
    **dict.fromkeys("*/%", PRODUCT),
    "??": FALLBACK,
}
_SPELLINGS = {"or": "||", "and": "&&"}
_CONSTANTS: dict[str, Value] = {"true": True, "false": False, "null": None}
_Item = TypeVar("_Item")


def parse(source: str) -> Tree:
    """A bare formula, with or without `${…}` round it."""
    first = token_at(source, 0)
    if first.source == "${":
        tree, end = parse_embedded(source, first.start)
        if source[end:].strip():
            raise _needless_braces(first)
        return tree
    if first.kind == "end":
        raise bad_expression(say("The formula is empty."), 0)
    parser = _Parser(source, 0)
    tree = parser.expression()
    if parser.token.kind != "end":
        raise parser.unexpected()
    return tree


def parse_embedded(text: str, opening: int) -> tuple[Tree, int]:
    """The formula in the `${…}` that begins at `opening`, and where the text goes on."""
    parser = _Parser(text, opening + len("${"))
    tree = parser.expression()
    parser.require("}")
    return tree, parser.token.end


class _Parser:
    def __init__(self, source: str, start: int) -> None:
        self.source = source
        self.start = self.read_to = start
        self.token = token_at(source, start)
        self.depth = 0

    def expression(self, weakest: int = CHOICE) -> Tree:
        """Goes on for as long as the operators bind at least as tightly as `weakest`."""
        outer_depth, start = self.depth, self.token.start
        self.descend()
        tree = self.operand()
        while _STRENGTH.get(self.operator(), -1) >= weakest:
            tree = self.placed(self.operation(tree), start)
            self.descend()
        self.depth = outer_depth
        return tree

    def operation(self, left: Tree) -> Tree:
        operator = self.operator()
        strength = _STRENGTH[operator]
        if strength in (OR, AND, FALLBACK):
            operands = [left]
            while self.operator() == operator:
                self.advance()
                operands.append(self.expression(strength + 1))
            return Series(operator, operands)
        self.advance()
        if strength == CHOICE:
            then = self.expression()
            self.expect(":")
            return Choice(left, then, self.expression())
        right = self.expression(strength + 1)
        if strength == COMPARISON and self.operator() in ("<", "<=", ">", ">="):
            raise bad_expression(say("Compare two values at a time, as in 1 < x and x < 5."), self.token.start)
        return Binary(operator, left, right)

    def operand(self) -> Tree:
        start = self.token.start
        if self.accept("not"):
            return self.placed(Not(self.expression(NOT)), start)
        if self.accept("!"):
            return self.placed(Not(self.expression(SIGN)), start)
        if self.accept("-"):
            return self.placed(_negative(self.expression(SIGN)), start)
        tree = self.atom()
        keys = []
        while self.token.source in (".", "["):
            keys.append(self.key())
        return self.placed(Path(tree, keys), start) if keys else tree

    def key(self) -> Tree:
        if self.accept("["):
            key = self.expression()
            self.expect("]")
            return key
        self.advance()
        if self.token.kind != "word":
            raise bad_expression(say("A field's name should follow the dot."), self.token.start)
        return Literal(self.advance().source)

    def atom(self) -> Tree:
        token = self.token
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        tree: Tree
        if self.accept("["):
            tree = ListOf(self.separated(self.expression, "]"))
        elif self.accept("{"):
            tree = ObjectOf(dict(self.separated(self.field, "}")))
        elif token.kind == "number":
            tree = Literal(number_of(self.advance()))
        elif token.kind == "text":
            tree = Literal(text_of(self.advance()))
        elif token.source in _CONSTANTS:
            tree = Literal(_CONSTANTS[self.advance().source])
        elif token.kind == "word" and token.source not in KEYWORDS:
            name = self.advance().source
            tree = Call(name.lower(), self.separated(self.argument, ")")) if self.accept("(") else Name(name)
        else:
            raise self.no_value()
        return self.placed(tree, token.start)

    def argument(self) -> Tree:
        tree = self.expression()
        if isinstance(tree, Name) and is_name(tree.name) and self.accept("=>"):
            return self.placed(NamedRow(tree.name, self.expression()), tree.position)
        return tree

    def field(self) -> tuple[str, Tree]:
        if self.token.kind not in ("word", "text"):
            raise bad_expression(say("A field's name should be here."), self.token.start)
        name = self.advance()
        self.expect(":")
        return text_of(name) if name.kind == "text" else name.source, self.expression()

    def separated(self, item: Callable[[], _Item], closing: str) -> list[_Item]:
        items = []
        while self.token.source != closing:
            items.append(item())
            if not self.accept(","):
                break
        self.expect(closing)
        return items

    def operator(self) -> str:
        return _SPELLINGS.get(self.token.source, self.token.source)

    def advance(self) -> Token:
        token = self.token
        if token.end - self.start > MAX_SOURCE_LENGTH:
            phrase = say(
                "A formula can have up to {most} characters. Work it out in several steps.",
                most=f"{MAX_SOURCE_LENGTH:,}",
            )
            raise bad_expression(phrase, token.start)
        self.read_to = token.end
        self.token = token_at(self.source, token.end)
        return token

    def accept(self, source: str) -> bool:
        if found := self.token.source == source:
            self.advance()
        return found

    def require(self, sign: str) -> None:
        if self.token.source == sign:
            return
        if self.token.kind == "end" or self.token.source in (")", "]", "}"):
            raise bad_expression(say("A “{sign}” is missing here.", sign=sign), self.token.start)
        raise self.unexpected()

    def expect(self, sign: str) -> None:
        self.require(sign)
        self.advance()

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            phrase = say("A formula can be up to {most} levels deep. Work it out in several steps.", most=MAX_DEPTH)
            raise bad_expression(phrase, self.token.start)

    def placed(self, tree: Tree, start: int) -> Tree:
        tree.source, tree.position = self.source[start : self.read_to], start
        return tree

    def no_value(self) -> Failure:
        if self.token.source == "${":
            return _needless_braces(self.token)
        return bad_expression(say("A value is missing here."), self.token.start)

    def unexpected(self) -> Failure:
        token = self.token
        if token.source == "," and self.source[token.start - 1 : token.end + 1].replace(",", "").isdigit():
            return bad_expression(say("In a formula, write numbers without commas: 5000."), token.start)
        phrase = say("“{found}” was not expected here. Is a sign or a quote missing?", found=shorten(token.source))
        return bad_expression(phrase, token.start)


def _negative(tree: Tree) -> Tree:
    """A whole number stays a literal, so that `rows[-1]` is a fixed path."""
    if isinstance(tree, Literal) and type(tree.value) is int:
        return Literal(-tree.value)
    return Binary("-", Literal(0), tree)


def _needless_braces(opening: Token) -> Failure:
    return bad_expression(say("This is already a formula: leave out the “{sign}”.", sign="${…}"), opening.start)
