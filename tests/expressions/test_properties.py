"""Seeded searches for a formula or a value that the language gets wrong."""

import math
import operator
import random
import re
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from fractions import Fraction

import pytest

from designer.expressions import compile_expression, compile_template, compile_url, explain, truthy
from designer.expressions.functions import FUNCTIONS
from designer.expressions.parser import parse
from designer.expressions.syntax import Binary, Choice, Name, Not, Series
from flowstudio.sdk import Failure, from_json, to_json, to_json_text
from tests.expressions.support import Values, evaluate

LEVELS = [["?"], ["||"], ["&&"], ["not"], ["==", "!=", "in"], ["+", "-"], ["*", "/", "%"], ["??"], ["!"]]
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod}
AWKWARD = [
    *(None, True, False, 0, -1, 3, 10**49, -(10**300), Decimal("0.5"), Decimal("-1e-300"), Decimal("1e300")),
    *(
        Decimal("-0"),
        "",
        " ",
        "a",
        "7",
        "-0.50",
        "٣",
        "ß\x00😀",
        "{",
        "0.0%",
        "yyyy",
        "hh",
        "days",
        "month",
    ),
    *("2027-01-31", "0001-01-01T00:00+23:59", "9999-12-31 23:59:59", "Asia/Tokyo", "../x", "[1e999999999999999999999]"),
    *([], [None], [1, "a", [2]], [Decimal("1.5"), 2], ["2027-01-31", "x"], [{"a": 1}, {"a": None}], {}, {"a": [1]}),
]
PIECES = [*"()[]{}.,:?!-+*/%<>'\"\\$ =", "${", "??", "==", "&&", "=>", " in ", "not ", "a", "row", "1", "2.5", "null"]


def written(rng, depth):
    """A random tree, its text with only the brackets that it needs, and how tightly that text binds."""
    if depth == 0 or rng.random() < 0.15:
        name = rng.choice("abc")
        return Name(name), name, len(LEVELS)
    level = rng.randrange(len(LEVELS))
    sign = rng.choice(LEVELS[level])

    def operand(weakest):
        tree, text, binds = written(rng, depth - 1)
        return tree, text if binds >= weakest else f"({text})"

    if sign in ("not", "!"):
        tree, text = operand(level)
        return Not(tree), f"{sign} {text}", level
    if sign == "?":
        trees, texts = zip(operand(1), operand(0), operand(0), strict=True)
        return Choice(*trees), "{} ? {} : {}".format(*texts), level
    if sign in ("||", "&&", "??"):
        trees, texts = zip(*(operand(level + 1) for _ in range(rng.randint(2, 3))), strict=True)
        return Series(sign, list(trees)), f" {sign} ".join(texts), level
    (left, left_text), (right, right_text) = operand(level), operand(level + 1)
    return Binary(sign, left, right), f"{left_text} {sign} {right_text}", level


def some_number(rng):
    return Decimal(rng.randint(-(10**12), 10**12) // 10 ** rng.randrange(12)).scaleb(-rng.randrange(7))


def test_any_tree_is_read_back_from_its_text():
    rng = random.Random(1)
    for _ in range(1500):
        tree, text, _ = written(rng, 4)
        assert parse(text) == tree, text


def test_testing_a_condition_agrees_with_evaluating_it():
    rng = random.Random(2)
    compared = 0
    for _ in range(1500):
        expression = compile_expression(written(rng, 3)[1])
        values = Values({name: rng.choice([0, 1, 2, 3, "2", None, [1]]) for name in "abc"})
        try:
            expected = truthy(expression.evaluate(values))
        except Failure as failure:
            with pytest.raises(Failure, match=re.escape(str(failure))):
                expression.test(values)
        else:
            assert expression.test(values)[0] is expected
            compared += 1
    assert compared > 300


def test_arithmetic_agrees_with_fractions():
    rng = random.Random(3)
    for _ in range(1000):
        a, b, places = some_number(rng), some_number(rng) or 1, rng.randint(-3, 5)
        for sign, exactly in ARITHMETIC.items():
            assert Fraction(evaluate(f"{a:f} {sign} b", b=b)) == exactly(Fraction(a), Fraction(b)), (a, sign, b)
        quotient = Fraction(a) / Fraction(b)
        assert abs(Fraction(evaluate("a / b", a=a, b=b)) - quotient) <= abs(quotient) / 10**49
        scale = Fraction(10) ** places
        halves_up = math.floor(abs(Fraction(a)) * scale + Fraction(1, 2)) / scale
        assert Fraction(evaluate("round(a, places)", a=a, places=places)) == (halves_up if a > 0 else -halves_up)
        assert evaluate("number(format_number(a, '#,##0.######')) == a and text(a) == a", a=a)


@pytest.mark.parametrize("compile_", [compile_expression, compile_template, compile_url])
def test_any_text_gives_a_value_or_a_failure_that_points_into_it(compile_):
    rng = random.Random(4)
    for _ in range(4000):
        text = rng.choice(["", "${"]) + "".join(rng.choices([*PIECES, "map(", "len("], k=rng.randint(1, 7)))
        try:
            to_json(compile_(text).evaluate(Values({"a": [1]})))
        except Failure as failure:
            assert 0 <= failure.details["position"] <= len(text), text  # noqa: PT017 - either outcome is right


def calls():
    for function in FUNCTIONS.values():
        yield from (f"{function.name}({', '.join('abcd'[:count])})" for count in range(5) if function.takes(count))
    yield from (f"a {sign} b" for sign in ("+", "-", "*", "/", "%", "<", "==", "in"))
    yield from ("a[b]", "-a", "sort(a, row)", "group(a, row)")


def test_no_value_makes_anything_but_a_failure_or_is_changed():
    rng, pristine = random.Random(5), deepcopy(AWKWARD)
    for source in calls():
        expression = compile_expression(source)
        for _ in range(250):
            values = Values({name: rng.choice(AWKWARD) for name in "abcd"})
            with suppress(Failure):
                to_json_text(expression.evaluate(values))
                str(explain(expression.test(values)[1]))
    assert repr(AWKWARD) == repr(pristine)


def test_any_json_is_a_formula_for_itself():
    rng = random.Random(6)

    def some_value(depth):
        text = "".join(rng.choices("a\"'\\\n\x00é😀${}", k=rng.randrange(6)))
        members = [some_value(depth - 1) for _ in range(rng.randrange(3))] if depth else []
        fields = {f"{text}{place}": member for place, member in enumerate(members)}
        return rng.choice([None, True, some_number(rng), text, members, fields])

    for _ in range(300):
        text = to_json_text(some_value(3))
        assert evaluate(text) == from_json(text), text
