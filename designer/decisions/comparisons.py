"""What a condition asks of a value, and whether that holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import ge, gt, le, lt
from typing import Any

from designer.expressions import as_number, as_text
from designer.expressions.checks import abbreviate
from designer.expressions.numbers import calculate, divide, number_in
from designer.expressions.times import as_moment
from designer.expressions.values import is_blank
from flowstudio.sdk import Json, Value, to_json_text
from flowstudio.sdk.written import Unclear, read_date, read_number, read_yes_or_no, tidy_text

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {">": gt, ">=": ge, "<": lt, "<=": le}
_TIME_ON_A_DAY = re.compile(r"(\d{4}-\d\d-\d\d)[t ]\d\d:")


class Subject:
    """The value that a column is about. A long text is prepared once, however many rows look at it."""

    def __init__(self, value: Value) -> None:
        self.value = value
        self.is_empty = is_blank(value) or value in ([], {})

    @cached_property
    def text(self) -> str:
        return tidy_text(as_text(self.value)).casefold()

    @cached_property
    def meaning(self) -> Value:
        """The number or the day that it is, or that it spells as a cell might."""
        if not isinstance(self.value, str):
            return number_in(self.value)
        if time := _TIME_ON_A_DAY.match(self.text):
            return time[1]
        try:
            return number_or_day(self.text)
        except Unclear:
            return None

    def equals(self, operand: Value) -> bool:
        if isinstance(self.value, bool):
            return self.value is read_yes_or_no(as_text(operand))
        return operand == self.meaning or (isinstance(operand, str) and operand.casefold() == self.text)


@dataclass(frozen=True, slots=True)
class Comparison:
    op: str
    """As in a formula's checks, so that the same sentences explain it."""
    operand: Any = None
    wanted: bool = True

    def holds(self, subject: Subject) -> bool:
        match self.op:
            case "is_empty":
                return subject.is_empty
            case "==":
                return subject.equals(self.operand)
            case "in":
                return any(map(subject.equals, self.operand))
            case "contains":
                return self.operand.casefold() in subject.text
            case "starts_with":
                return subject.text.startswith(self.operand.casefold())
            case "ends_with":
                return subject.text.endswith(self.operand.casefold())
        if subject.is_empty:
            return False
        if isinstance(self.operand, str):  # A day stands for all of that day.
            return ORDERINGS[self.op](as_moment(subject.value).time.date(), date.fromisoformat(self.operand))
        return ORDERINGS[self.op](as_number(subject.value), self.operand)

    def as_check(self, formula: str, value: Value, holds: bool) -> Json:
        check = {"left": formula, "left_value": abbreviate(value), "op": self.op, "holds": holds}
        right = abbreviate(self.operand)
        return check if self.op == "is_empty" else check | {"right": to_json_text(right), "right_value": right}


def number_or_day(text: str) -> Value:
    """A day is text, in ISO 8601. Raises `Unclear`."""
    number = read_number(text.removesuffix("%"))
    if number is not None:
        return calculate(divide, number, 100) if text.endswith("%") else number
    day = read_date(text)
    return day if day and len(day) == len("2027-01-31") else None
