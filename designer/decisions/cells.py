"""A condition as it is typed into a cell: `> 5,000`, `100 to 500`, `EU, UK`, `not empty`."""

import re
from typing import Any

from designer.decisions.comparisons import ORDERINGS, Comparison, number_or_day
from designer.expressions import as_text
from flowstudio.sdk import Failure, Phrase, Value, say
from flowstudio.sdk.written import Unclear, bare_number, tidy_text

_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "<>", "“": '"', "”": '"', "、": ","})
_ANYTHING = frozenset({"", "-", "*", "any", "任意"})

_NOT = re.compile(r"(?:not |<>|!=|不是) *(.*)", re.IGNORECASE)
_ORDERING = re.compile(r"([<>]=?) *(.*)")
_RANGE = re.compile(r"(.+?)(?: to | - |\.\.|~|–|到|至)(.+)|([1-9][\d,.]*|0)-([1-9][\d,.]*)", re.IGNORECASE)
_PART = re.compile(r"(contains|starts with|ends with) (.+)", re.IGNORECASE)
# A comma parts two items, unless it groups thousands.
_ITEM = re.compile(r' *"([^"]*)" *|((?:[^;,]|(?<=\d),(?=\d{3}(?!\d)))+)')
_NUMBER_OR_LIST = re.compile(r"[1-9]\d\d(?:,[1-9]\d\d)+")
_THOUSANDS_OR_DECIMALS = re.compile(r"-?[1-9]\d{0,2}\.\d\d0")
_IN_WORDS = re.compile(
    r"(?:over|under|above|below|(?:more|less|greater|fewer) than|at least|at most|up to|between"
    r"|不?(?:[大小高低]于|超过)\w*?) ?\W?\d.*"
    r"|\W?\d[\d,.]*[%元]? ?(?:\+|(?:or|and) (?:more|less|over|under|above|below|up)|[及或]?以[上下内])",
    re.IGNORECASE,
)
"""A comparison in words. As a text it would never hold, and a later row would decide."""


def read_cell(cell: Value) -> list[Comparison]:
    """All must come out as they are `wanted`; with none, the cell takes anything. Raises `Failure`."""
    text = tidy_text(as_text(cell)).translate(_SIGNS)
    if text.casefold() in _ANYTHING:
        return []
    if "${" in text:
        raise _unfit(say("To compare with a value of the run, make the difference a column of its own."))
    negated = _NOT.fullmatch(text)
    comparisons = _comparisons(negated[1] if negated else text)
    if not negated:
        return comparisons
    if text.startswith("N") and comparisons[0].op in {"==", "in"}:  # As the status “Not started” does.
        phrase = say(
            "For this very text, put it in quotes. For anything but “{rest}”, write “<> {rest}”.", rest=negated[1]
        )
        raise _unfit(phrase)
    if len(comparisons) > 1 or comparisons[0].op in ORDERINGS:
        raise _unfit(say("Write it without “not”, using < or >."))
    return [Comparison(comparisons[0].op, comparisons[0].operand, wanted=False)]


def _comparisons(text: str) -> list[Comparison]:
    if text.casefold() in ("empty", "空"):
        return [Comparison("is_empty")]
    if found := _ORDERING.fullmatch(text):
        if (bound := _bound(found[2])) is None:
            raise _unfit(say("After {sign} comes one number or date. For two, write “100 to 500”.", sign=found[1]))
        return [Comparison(found[1], bound)]
    if found := _PART.fullmatch(text):
        return [Comparison(found[1].lower().replace(" ", "_"), found[2].strip('"'))]
    if found := _RANGE.fullmatch(text):
        low, high = (_bound(end) for end in found.groups() if end)
        if low is not None and high is not None:
            if isinstance(low, str) != isinstance(high, str) or low > high:
                raise _unfit(say("A range goes from the smaller to the larger. If it is a text, put it in quotes."))
            return [Comparison(">=", low), Comparison("<=", high)]
    if text.startswith(("=>", "=<")):
        raise _unfit(say("Write >= for “at least” and <= for “at most”."))
    items = [quoted if not plain else _item(plain.strip()) for quoted, plain in _ITEM.findall(text.lstrip("="))]
    if not items:
        raise _unfit(say("Something to compare with is missing."))
    return [Comparison("in", items) if len(items) > 1 else Comparison("==", items[0])]


def _item(text: str) -> Value:
    if re.fullmatch(r"0\d+|\+\d+", text):
        return text
    if text.startswith(("<", ">")):
        raise _unfit(say("A list can hold only plain values. Give each comparison a row of its own."))
    if _IN_WORDS.fullmatch(text):
        raise _unfit(say("Write it with signs, as in “>= 100” or “100 to 500”. If it is a text, put it in quotes."))
    if _NUMBER_OR_LIST.fullmatch(text):
        raise _unfit(say("For several numbers, write a space after each comma. For one, leave the commas out."))
    bound = _bound(text)
    return text if bound is None else bound


def _bound(text: str) -> Any:
    text = text.strip()
    if _THOUSANDS_OR_DECIMALS.fullmatch(bare_number(text)):
        phrase = say("In “{text}”, write thousands without a point, or decimals without a last zero.", text=text)
        raise _unfit(phrase)
    try:
        return number_or_day(text)
    except Unclear as unclear:
        raise _unfit(unclear.advice) from None


def _unfit(advice: Phrase) -> Failure:
    return Failure("bad_config", advice)
