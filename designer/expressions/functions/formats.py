"""Functions that write numbers and dates as text and read them back, by a spreadsheet's patterns."""

import re
from datetime import tzinfo
from decimal import Decimal

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions import date_patterns
from designer.expressions.functions.declaration import Group
from designer.expressions.numbers import RESULTS, Number, number_in, rounded, tidy
from designer.expressions.times import Moment, as_moment
from designer.expressions.values import as_number, written, wrong_kind
from flowstudio.sdk import Value, say

group = Group(say("Formats"), cost=100)

_LONGEST = 200
"""Of a pattern, and of a text that is read as a number or a date."""
_NUMBER_PATTERN = re.compile(r"(?P<before>[^#0]*+)(?P<whole>[#0][#0,]*+)(?:\.(?P<fraction>0*#*))?(?P<after>[^#0]*)")
_TYPED_NUMBER = re.compile(
    r"(?P<sign>[-+]?)[$€£¥]?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][-+]?\d{1,3})?) ?(?P<share>%?)"
)


@group(say("The number that a text stands for, with any commas, currency sign or %."), 'number("$1,250.50")', "1250.5")
def number(value: Value) -> Number:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and len(value) <= _LONGEST and (typed := _TYPED_NUMBER.fullmatch(value.strip())):
        exact = RESULTS.create_decimal(typed["sign"] + typed["digits"].replace(",", ""))
        return tidy(RESULTS.divide(exact, 100) if typed["share"] else exact)
    return as_number(value)


@group(say("Any value as text. A pattern formats a number or a date."), "text(12.50)", '"12.5"', cost=20)
def text(evaluation: Evaluation, value: Value, pattern: str = "") -> str:
    if not pattern:
        return written(evaluation, value)
    evaluation.spend(group.cost)
    if (amount := number_in(value)) is not None:
        return format_number(amount, pattern)
    return format_date(evaluation, as_moment(value), pattern)


@group(
    say("A number written by a pattern: 0 is a digit, # a digit if needed, a comma groups thousands."),
    'format_number(1250.5, "$#,##0.00")',
    '"$1,250.50"',
)
def format_number(number: Number, pattern: str = "#,##0.##") -> str:
    parts = _NUMBER_PATTERN.fullmatch(_short(pattern))
    if parts is None:
        raise wrong_kind(say("a number pattern such as #,##0.00"), pattern)
    decimals = parts["fraction"] or ""
    amount = Decimal(rounded(RESULTS.multiply(number, 100) if "%" in pattern else number, len(decimals)))
    whole, _, fraction = f"{amount.copy_abs():f}".partition(".")
    whole, fraction = whole.zfill(parts["whole"].count("0")), fraction.ljust(decimals.count("0"), "0")
    if "," in parts["whole"]:
        whole = ",".join(whole[max(end - 3, 0) : end] for end in range(len(whole) % 3 or 3, len(whole) + 1, 3))
    return f"{'-' if amount < 0 else ''}{parts['before']}{whole}{fraction and '.'}{fraction}{parts['after']}"


@group(
    say("A date written by a pattern of yyyy, mm, mmm, dd, ddd, hh, mm, ss and AM/PM."),
    'format_date("2027-01-04T09:30:00Z", "d mmm yyyy hh:mm", "Europe/Paris")',
    '"4 Jan 2027 10:30"',
)
def format_date(evaluation: Evaluation, date: Moment, pattern: str = "yyyy-mm-dd", zone: tzinfo | None = None) -> str:
    evaluation.spend(10 * len(pattern))
    return date_patterns.write(date.seen_from(zone).time, _short(pattern))


@group(
    say("The date that a text stands for, read by a pattern. A time is in UTC unless you name its zone."),
    'parse_date("31/01/2027", "dd/mm/yyyy")',
    '"2027-01-31"',
)
def parse_date(evaluation: Evaluation, text: str, pattern: str, zone: tzinfo | None = None) -> str:
    evaluation.spend(15 * len(pattern))
    moment = date_patterns.read(text.strip(), _short(pattern), zone)
    if moment is None:
        raise wrong_kind(say("a date written as {pattern}", pattern=pattern), text)
    return str(moment)


def _short(pattern: str) -> str:
    if len(pattern) > _LONGEST:
        raise wrong_kind(say("a pattern of up to {most} characters", most=_LONGEST), pattern)
    return pattern
