"""What the signs between two values mean."""

import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeAlias

from designer.expressions.evaluation import Evaluation
from designer.expressions.numbers import LIMIT, RESULTS, Number, calculate, divide, number_in, remainder
from designer.expressions.values import as_number, as_text, describe, wrong_kind
from flowstudio.sdk import Failure, Value, say

Operator: TypeAlias = Callable[[Evaluation, Value, Value], Value]

_SHORT_TEXT = 200
"""Comparing texts up to this long is part of an operator's own cost."""
_COMPARISON_COST = 10
_DECIMAL_COST = 15
_NUMBERS = (int, Decimal)


def equal(evaluation: Evaluation, left: Value, right: Value) -> bool:
    if type(left) is str and type(right) is str:
        if len(left) > _SHORT_TEXT:
            evaluation.spend_on_text(len(left))
        return left == right
    if type(left) in _NUMBERS or type(right) in _NUMBERS:
        number = number_in(left)
        return number is not None and number == number_in(right)
    if type(left) is list and type(right) is list:
        return len(left) == len(right) and _all_equal(evaluation, left, right)
    if type(left) is dict and type(right) is dict:
        evaluation.spend_on_text(sum(map(len, left)))
        evaluation.spend(len(left))
        return left.keys() == right.keys() and _all_equal(evaluation, [*left.values()], [right[key] for key in left])
    return left is right


def _all_equal(evaluation: Evaluation, left: list[Value], right: list[Value]) -> bool:
    evaluation.spend(_COMPARISON_COST * (len(left) + 2))
    return all(equal(evaluation, one, other) for one, other in zip(left, right, strict=True))


def is_in(evaluation: Evaluation, part: Value, whole: Value) -> bool:
    if isinstance(whole, list):
        for member in whole:
            evaluation.spend(_COMPARISON_COST)
            if equal(evaluation, part, member):
                return True
        return False
    if not isinstance(whole, str | dict):
        raise wrong_kind(say("a list, a text or a record to look in"), whole)
    if type(part) not in (str, *_NUMBERS):
        raise wrong_kind(say("a text to look for"), part)
    text = as_text(part)
    evaluation.spend_on_text(len(whole if isinstance(whole, str) else text))
    return text in whole


def _ordering(holds: Callable[[Any, Any], bool]) -> Operator:
    def compare(evaluation: Evaluation, left: Value, right: Value) -> bool:
        if type(left) is int and type(right) is int:
            return holds(left, right)
        evaluation.spend(_COMPARISON_COST)
        one, other = number_in(left), number_in(right)
        if one is not None and other is not None:
            return holds(one, other)
        if type(left) is str and type(right) is str:
            evaluation.spend_on_text(len(left))
            return holds(left, right)
        phrase = say("There is no way to compare {left} with {right}.", left=describe(left), right=describe(right))
        raise Failure("type_error", phrase)

    return compare


def _arithmetic(
    exactly: Callable[[Number, Number], Decimal], on_whole_numbers: Callable[[int, int], int] | None = None
) -> Operator:
    def apply(evaluation: Evaluation, left: Value, right: Value) -> Number:
        if on_whole_numbers and type(left) is int and type(right) is int:
            result = on_whole_numbers(left, right)
            if -LIMIT < result < LIMIT:
                return result
        evaluation.spend(_DECIMAL_COST)
        return calculate(exactly, as_number(left), as_number(right))

    return apply


_add_numbers = _arithmetic(RESULTS.add, operator.add)


def add(evaluation: Evaluation, left: Value, right: Value) -> Value:
    if type(left) in _NUMBERS and type(right) in _NUMBERS:
        return _add_numbers(evaluation, left, right)
    if type(left) is list and type(right) is list:
        evaluation.spend(len(left) + len(right))
        return left + right
    if type(left) not in (str, *_NUMBERS) or type(right) not in (str, *_NUMBERS):
        phrase = say("There is no way to add {left} and {right}.", left=describe(left), right=describe(right))
        raise Failure("type_error", phrase)
    if type(left) is not type(right) and number_in(left) is not None and number_in(right) is not None:
        return _add_numbers(evaluation, left, right)
    one, other = as_text(left), as_text(right)
    evaluation.spend(_DECIMAL_COST)
    evaluation.spend_on_text(len(one) + len(other))
    return one + other


COMPARISONS: dict[str, Operator] = {
    "==": equal,
    "!=": lambda evaluation, left, right: not equal(evaluation, left, right),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "in": is_in,
}
OPERATORS: dict[str, Operator] = {
    **COMPARISONS,
    "+": add,
    "-": _arithmetic(RESULTS.subtract, operator.sub),
    "*": _arithmetic(RESULTS.multiply, operator.mul),
    "/": _arithmetic(divide),
    "%": _arithmetic(remainder),
}
