"""Functions on lists. A `RowFormula` argument is worked out for each row, which it knows as `row`."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC
from decimal import Decimal
from itertools import compress
from typing import Any

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.declaration import Group, RowFormula
from designer.expressions.functions.numbers import sum_
from designer.expressions.numbers import Number, number_in
from designer.expressions.times import as_time
from designer.expressions.values import is_blank, truthy, written, wrong_kind
from flowstudio.sdk import Failure, Value, say
from flowstudio.sdk.written import read_number

group = Group(say("Lists"), cost=25)
_ACCENTS = re.compile("[\u0300-\u036f]")


@group(say("The rows of a list for which a condition holds."), "filter([4, 12, 30], row > 10)", "[12, 30]")
def filter_(list_: list[Value], condition: RowFormula) -> Value:
    return list(compress(list_, map(truthy, condition(list_))))


@group(say("A list of what a formula gives for each row."), "map([{qty: 2}, {qty: 3}], row.qty * 10)", "[20, 30]")
def map_(list_: list[Value], formula: RowFormula) -> Value:
    return list(formula(list_))


@group(
    say("The sum of what a formula gives for each row."),
    "total([{qty: 2, price: 5}, {qty: 1, price: 8}], row.qty * row.price)",
    "18",
)
def total(evaluation: Evaluation, list_: list[Value], formula: RowFormula | None = None) -> Number:
    return sum_(evaluation, list(_results(list_, formula)))


@group(say("How many rows a list has, or how many of them meet a condition."), "count([4, 12, 30], row > 10)", "2")
def count(list_: list[Value], condition: RowFormula | None = None) -> int:
    return sum(map(truthy, condition(list_))) if condition else len(list_)


@group(
    say("The first row for which a condition holds; empty if there is none."),
    'find([{id: 1, city: "Oslo"}, {id: 2, city: "Lima"}], row.id == 2).city',
    '"Lima"',
)
def find(list_: list[Value], condition: RowFormula) -> Value:
    return next(compress(list_, map(truthy, condition(list_))), None)


@group(say("Whether a condition holds for at least one row."), "any([4, 12], row > 10)", "true")
def any_(list_: list[Value], condition: RowFormula) -> bool:
    return any(map(truthy, condition(list_)))


@group(say("Whether a condition holds for every row."), "all([4, 12], row > 10)", "false")
def all_(list_: list[Value], condition: RowFormula) -> bool:
    return all(map(truthy, condition(list_)))


@group(
    say("The rows in rising order: numbers, then text whatever its case, then empty values."),
    'sort([{city: "Oslo"}, {city: "Lima"}], row.city)',
    '[{city: "Lima"}, {city: "Oslo"}]',
)
def sort(evaluation: Evaluation, list_: list[Value], by: RowFormula | None = None) -> Value:
    return in_order(evaluation, list_, _results(list_, by), descending=False)


@group(say("The rows in falling order. Empty values still come last."), "sort_descending([4, 30, 12])", "[30, 12, 4]")
def sort_descending(evaluation: Evaluation, list_: list[Value], by: RowFormula | None = None) -> Value:
    return in_order(evaluation, list_, _results(list_, by), descending=True)


@group(
    say("The rows gathered by a value. Each group has that value as its key, and its rows."),
    "group([4, 12, 30], row > 10)",
    "[{key: false, rows: [4]}, {key: true, rows: [12, 30]}]",
)
def group_(evaluation: Evaluation, list_: list[Value], by: RowFormula) -> Value:
    return [{"key": key, "rows": rows} for key, rows in _groups(evaluation, list_, by)]


@group(say("The list with only the first of each set of equal rows."), 'unique(["a", "b", "a"])', '["a", "b"]')
def unique(evaluation: Evaluation, list_: list[Value], by: RowFormula | None = None) -> Value:
    return [rows[0] for _key, rows in _groups(evaluation, list_, by)]


@group(say("The first row of a list, or a list of its first few."), "first([4, 12, 30], 2)", "[4, 12]")
def first(evaluation: Evaluation, list_: list[Value], count: int | None = None) -> Value:
    if count is None:
        return list_[0] if list_ else None
    return _copied(evaluation, list_[: max(count, 0)])


@group(say("The last row of a list, or a list of its last few."), "last([4, 12, 30])", "30")
def last(evaluation: Evaluation, list_: list[Value], count: int | None = None) -> Value:
    if count is None:
        return list_[-1] if list_ else None
    return _copied(evaluation, list_[-count:] if count > 0 else [])


@group(say("The list without its first few rows."), "skip([4, 12, 30], 1)", "[12, 30]")
def skip(evaluation: Evaluation, list_: list[Value], count: int) -> Value:
    return _copied(evaluation, list_[max(count, 0) :])


@group(say("The list from its last row to its first."), "reverse([1, 2, 3])", "[3, 2, 1]")
def reverse(evaluation: Evaluation, list_: list[Value]) -> Value:
    return _copied(evaluation, list_[::-1])


@group(say("One list made from a list of lists."), "flatten([[1, 2], [3]])", "[1, 2, 3]")
def flatten(evaluation: Evaluation, list_: list[Value]) -> Value:
    rows: list[Value] = []
    for part in list_:
        members = part if isinstance(part, list) else [part]
        evaluation.spend(3 + len(members))
        rows += members
    return rows


@group(say("The whole numbers from one number up to, but without, another."), "range(1, 4)", "[1, 2, 3]")
def range_(evaluation: Evaluation, from_: int, below: int) -> Value:
    evaluation.spend(2 * max(below - from_, 0))
    return list(range(from_, below))


def _results(rows: list[Value], formula: RowFormula | None) -> Iterable[Value]:
    return formula(rows) if formula else rows


def _copied(evaluation: Evaluation, rows: list[Value]) -> list[Value]:
    evaluation.spend(len(rows) // 4)
    return rows


def in_order(evaluation: Evaluation, rows: list[Value], by: Iterable[Value], *, descending: bool) -> list[Value]:
    """`by` has a value for each row."""

    def rank(value: Value) -> tuple[int, Any]:
        if is_blank(value):
            return (-1 if descending else 4, 0)
        if (number := number_in(value)) is not None:
            return (0, number)
        if isinstance(value, str):
            evaluation.spend_on_text(len(value))
            return _rank_of_text(evaluation, value)
        if isinstance(value, list):
            evaluation.spend(per_row * len(value))
            return (3, [rank(part) for part in value])
        if isinstance(value, bool):
            return (2, value)
        raise wrong_kind(say("a field to sort by, such as row.name"), value)

    per_row = 8 + len(rows).bit_length()
    evaluation.spend(per_row * len(rows))
    ranks = [rank(value) for value in by]
    return [rows[place] for place in sorted(range(len(rows)), key=ranks.__getitem__, reverse=descending)]


def _rank_of_text(evaluation: Evaluation, text: str) -> tuple[int, Any]:
    """ "12,000" goes by its size, a time by its moment whatever its zone, and É with E."""
    if not text[0].isalpha():
        evaluation.spend(50)
        if (number := read_number(text)) is not None:
            return (0, number)
        with suppress(Failure, OverflowError):
            return (1, as_time(text).astimezone(UTC).isoformat())
    letters = text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return (1, letters.strip().casefold())


def _groups(evaluation: Evaluation, rows: list[Value], by: RowFormula | None) -> Iterable[tuple[Value, list[Value]]]:
    """Keys are told apart by their text, as numbers chosen to share a hash would make this quadratic."""
    groups: dict[tuple[type, str], tuple[Value, list[Value]]] = {}
    evaluation.spend(25 * len(rows))
    for row, key in zip(rows, _results(rows, by), strict=True):
        kind = str if type(key) in (int, Decimal) else type(key)
        groups.setdefault((kind, written(evaluation, key)), (key, []))[1].append(row)
    return groups.values()
