"""A spreadsheet's date patterns, such as `dd/mm/yyyy hh:mm`. Case does not matter, and quoted text stays as it is."""

import re
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from designer.expressions.times import Moment

# Not `calendar`'s names, which follow the machine's locale.
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
_CODES = re.compile(r"""("[^"]*"|'[^']*'|am/pm|y+|m+|d+|h+|s+)""", re.IGNORECASE | re.ASCII)
_UNITS = {"y": "year", "m": "month", "d": "day", "h": "hour", "s": "second", "a": "half"}
_DIGITS = {2: re.compile(r"[0-9]{1,2}"), 4: re.compile(r"[0-9]{4}")}


class _Code(NamedTuple):
    unit: str
    width: int

    @property
    def names(self) -> list[str]:
        """What it is written as, from 1 on, if not as a number."""
        if self.unit == "half":
            return ["AM", "PM"]
        names = {"month": _MONTHS, "weekday": _WEEKDAYS}.get(self.unit, []) if self.width > 2 else []
        return [name[:3] for name in names] if self.width == 3 else names


def write(time: datetime, pattern: str) -> str:
    parts = _parse(pattern)
    has_half = any(isinstance(part, _Code) and part.unit == "half" for part in parts)
    derived = {
        "weekday": time.isoweekday(),
        "half": time.hour // 12 + 1,
        "hour": (time.hour % 12 or 12) if has_half else time.hour,
    }

    def written(code: _Code) -> str:
        number = derived[code.unit] if code.unit in derived else getattr(time, code.unit)
        if names := code.names:
            return str(names[number - 1])
        if code.unit == "year":
            return f"{number:04}" if code.width > 2 else f"{number % 100:02}"
        return str(number).zfill(min(code.width, 2))

    return "".join(part if isinstance(part, str) else written(part) for part in parts)


def read(text: str, pattern: str, zone: tzinfo | None) -> Moment | None:
    found: dict[str, int] = {}
    at = 0
    for part in _parse(pattern):
        if isinstance(part, str):
            if not text.startswith(part, at):
                return None
            at += len(part)
        elif taken := _take(part, text, at):
            found[part.unit], at = taken
        else:
            return None
    if at < len(text) or "year" not in found:
        return None
    is_date = "hour" not in found
    found.pop("weekday", None)
    if half := found.pop("half", None):
        found["hour"] = found.get("hour", 0) % 12 + 12 * (half - 1)
    try:
        return Moment(datetime(**{"month": 1, "day": 1, **found}, tzinfo=zone or UTC), is_date)
    except ValueError:
        return None


def _take(code: _Code, text: str, at: int) -> tuple[int, int] | None:
    """The number that the text has at this place, and where it goes on."""
    if names := code.names:
        matches = (number for number, name in enumerate(names) if text[at : at + len(name)].lower() == name.lower())
        return next(((number + 1, at + len(names[number])) for number in matches), None)
    is_year = code.unit == "year"
    digits = _DIGITS[4 if is_year and code.width > 2 else 2].match(text, at)
    if digits is None:
        return None
    return int(digits[0]) + (2000 if is_year and code.width <= 2 else 0), digits.end()


def _parse(pattern: str) -> list[str | _Code]:
    pieces = _CODES.split(pattern)
    letters = ["", *(piece[0].lower() for piece in pieces[1::2] if piece[0] not in "\"'"), ""]
    parts: list[str | _Code] = []
    seen = 0
    for place, piece in enumerate(pieces):
        if place % 2 == 0:
            parts.append(piece)
        elif piece[0] in "\"'":
            parts.append(piece[1:-1])
        else:
            seen += 1
            parts.append(_code(piece, before=letters[seen - 1], after=letters[seen + 1]))
    return parts


def _code(piece: str, before: str, after: str) -> _Code:
    unit, width = _UNITS[piece[0].lower()], len(piece)
    if unit == "month" and width <= 2 and (before == "h" or after == "s"):
        return _Code("minute", width)
    return _Code("weekday" if unit == "day" and width > 2 else unit, width)
