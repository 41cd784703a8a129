"""Functions on numbers."""

import decimal
from collections.abc import Iterable
from decimal import Decimal
from functools import reduce

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.declaration import Group
from designer.expressions.numbers import RESULTS, Number, calculate, divide, number_in, rounded, tidy
from designer.expressions.times import as_time
from designer.expressions.values import as_number
from flowstudio.sdk import Failure, Value, say

group = Group(say("Numbers"), cost=35)


@group(say("A number rounded to some decimal places. Halves go away from zero."), "round(2.675, 2)", "2.68")
def round_(number: Number, places: int = 0) -> Number:
    return rounded(number, places)


@group(say("A number rounded away from zero."), "round_up(2.01, 1)", "2.1")
def round_up(number: Number, places: int = 0) -> Number:
    return rounded(number, places, decimal.ROUND_UP)


@group(say("A number rounded towards zero."), "round_down(2.99, 1)", "2.9")
def round_down(number: Number, places: int = 0) -> Number:
    return rounded(number, places, decimal.ROUND_DOWN)


@group(say("The nearest whole number at or below a number."), "floor(-2.5)", "-3")
def floor(number: Number) -> Number:
    return rounded(number, 0, decimal.ROUND_FLOOR)


@group(say("The nearest whole number at or above a number."), "ceiling(2.1)", "3")
def ceiling(number: Number) -> Number:
    return rounded(number, 0, decimal.ROUND_CEILING)


@group(say("A number without its sign."), "abs(-12.5)", "12.5")
def abs_(number: Number) -> Number:
    return tidy(Decimal(number).copy_abs())


@group(say("A number raised to a power."), "power(1.05, 2)", "1.1025", cost=2500)
def power(number: Number, exponent: Number) -> Number:
    if exponent < 0:
        return calculate(divide, 1, power(number, abs_(exponent)))
    return tidy(RESULTS.power(RESULTS.plus(number), RESULTS.plus(exponent))) if exponent else 1


@group(say("The square root of a number."), "sqrt(144)", "12", cost=200)
def sqrt(number: Number) -> Number:
    return tidy(RESULTS.sqrt(RESULTS.plus(number)))


@group(say("The sum of numbers, or of lists of them. Empty values are left out."), "sum([19.99, 5, 0.01])", "25")
def sum_(evaluation: Evaluation, *numbers: Value) -> Number:
    return add_up(map(as_number, _cells(evaluation, numbers)))


@group(say("The average of numbers, or of lists of them. Empty values are left out."), "average([2, 4, 9])", "5")
def average(evaluation: Evaluation, *numbers: Value) -> Number:
    cells = _at_least_one(_cells(evaluation, numbers))
    return calculate(divide, add_up(map(as_number, cells)), len(cells))


@group(say("The middle one of numbers put in order."), "median([9, 1, 4])", "4")
def median(evaluation: Evaluation, *numbers: Value) -> Number:
    cells = _at_least_one(_cells(evaluation, numbers))
    evaluation.spend(len(cells) * len(cells).bit_length())
    ordered, middle = sorted(map(as_number, cells)), len(cells) // 2
    return calculate(divide, add_up((ordered[middle], ordered[~middle])), 2)


@group(say("The smallest of some numbers, or the earliest of some dates."), "min(8, 3, 5)", "3")
def min_(evaluation: Evaluation, *values: Value) -> Value:
    return min(_ranked(evaluation, values))[1]


@group(say("The largest of some numbers, or the latest of some dates."), "max([8, 3, 5])", "8")
def max_(evaluation: Evaluation, *values: Value) -> Value:
    return max(_ranked(evaluation, values))[1]


def add_up(numbers: Iterable[Number]) -> Number:
    return tidy(reduce(RESULTS.add, numbers, Decimal(0)))


def _cells(evaluation: Evaluation, arguments: Iterable[Value]) -> list[Value]:
    """The arguments with lists spread out and blanks left out, as a spreadsheet reads ranges."""
    cells: list[Value] = []
    for argument in arguments:
        spread = argument if isinstance(argument, list) else [argument]
        evaluation.spend(8 * len(spread))
        cells += [cell for cell in spread if cell is not None and cell != ""]
    return cells


def _at_least_one(cells: list[Value]) -> list[Value]:
    if not cells:
        raise Failure("type_error", say("There are no values to work with. Check for an empty list first."))
    return cells


def _ranked(evaluation: Evaluation, arguments: Iterable[Value]) -> Iterable[tuple[float | Number, Value]]:
    cells = _at_least_one(_cells(evaluation, arguments))
    if isinstance(cells[0], str) and number_in(cells[0]) is None:
        evaluation.spend(15 * len(cells))
        return ((as_time(cell).timestamp(), cell) for cell in cells)
    return ((number, number) for number in map(as_number, cells))
