"""Numbers, dates and yes-or-no as people write them. What could mean two things is refused, never guessed."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal

from flowstudio.sdk.phrases import Phrase, say

MOST_DIGITS = 50

_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE | re.ASCII)
# The whole part's groups are of three digits, or of two as in India. "5,000" is five thousand; "0,125" cannot be.
_GROUPED_NUMBER = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<gap>[,. '’])(?:\d\d,)*\d{3}(?:(?P=gap)\d{3})*|[+-]?\d+)"
    r"(?:(?!(?P=gap))[.,](?P<fraction>\d+))?",
    re.ASCII,
)
_CURRENCY = re.compile(r"^([+-]?)[$€£¥₹] ?| ?[$€£¥₹元]$")

_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})")
_DAY, _MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
_NAMED_MONTH = [re.compile(rf"{order},?[- ](?P<year>\d{{4}})") for order in (f"{_DAY}[- ]{_MONTH}", f"{_MONTH} {_DAY}")]
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905

_YES = frozenset({"true", "yes", "y", "on", "1", "是"})
_NO = frozenset({"false", "no", "n", "off", "0", "否"})


class Unclear(Exception):  # noqa: N818 - reads as a sentence where it is raised
    """The text has two meanings. `advice` names them."""

    def __init__(self, advice: Phrase) -> None:
        super().__init__(str(advice))
        self.advice = advice


def bare_number(text: str) -> str:
    """Without a currency sign, and with a plain minus in front if it is negative in an accountant's way."""
    text = tidy_text(text).replace("\N{MINUS SIGN}", "-")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    elif text.endswith("-"):
        text = f"-{text[:-1]}"
    return _CURRENCY.sub(r"\1", text, count=1)


def read_number(text: str) -> int | Decimal | None:
    text = bare_number(text)
    if not _PLAIN_NUMBER.fullmatch(text):
        grouped = _GROUPED_NUMBER.fullmatch(text)
        if not grouped:
            return None
        text = re.sub(r"[,. '’]", "", grouped["whole"]) + (f".{grouped['fraction']}" if grouped["fraction"] else "")
    number = Decimal(text)
    if len(number.as_tuple().digits) > MOST_DIGITS:
        return None
    return int(number) if number.as_tuple().exponent == 0 else number


def read_date(text: str) -> str | None:
    """The date in ISO 8601. A time of day is kept if the text is in that form already."""
    text = tidy_text(text)
    try:
        day = _year_month_day(text.casefold())
        if day:
            return date(*day).isoformat()
        return (datetime if len(text) > len("2000-01-01") else date).fromisoformat(text).isoformat()
    except ValueError:
        return None


def read_yes_or_no(text: str) -> bool | None:
    word = tidy_text(text).casefold()
    return word in _YES if word in _YES or word in _NO else None


def _year_month_day(text: str) -> tuple[int, int, int] | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2]), int(found[3])
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.groups())
        if first != second and max(first, second) <= len(_MONTHS):
            one, other = date(year, first, second).isoformat(), date(year, second, first).isoformat()
            raise Unclear(
                say("“{text}” could be {one} or {other}. Write the year first.", text=text, one=one, other=other)
            )
        return year, min(first, second), max(first, second)
    for pattern in _NAMED_MONTH:
        if found := pattern.fullmatch(text):
            for number, month in enumerate(_MONTHS, 1):
                if month.startswith(found["month"]):
                    return int(found["year"]), number, int(found["day"])
    return None


def tidy_text(text: str) -> str:
    """Full-width digits and unusual spaces, as input methods and spreadsheets write them, become plain ones."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").replace("\ufeff", "").split())
