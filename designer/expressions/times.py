"""Dates and times, which travel as ISO 8601 text."""

from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from designer.expressions.syntax import shorten
from designer.expressions.values import wrong_kind
from flowstudio.sdk import Failure, Value, say

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DATE_LENGTH = len("2027-01-31")
_LONGEST = len("2027-01-31T09:30:00.123456789+08:00:00")


class Moment(NamedTuple):
    time: datetime
    is_date: bool = False
    """A day with no time of day. It stays one, and is the same day in every zone."""

    def __str__(self) -> str:
        if self.is_date:
            return self.time.date().isoformat()
        return self.time.isoformat("T", "milliseconds" if self.time.microsecond else "seconds").replace("+00:00", "Z")

    def seen_from(self, zone: tzinfo | None) -> "Moment":
        if zone is None:
            return self
        return Moment(self.time.replace(tzinfo=zone) if self.is_date else self.time.astimezone(zone), self.is_date)


def as_time(value: Value) -> datetime:
    return as_moment(value).time


def as_moment(value: Value, zone: tzinfo = UTC) -> Moment:
    """`zone` is for a time that has none."""
    # `fromisoformat` also reads 20270131, which is more likely an order number.
    if isinstance(value, str) and len(value) <= _LONGEST and (text := value.strip())[4:5] == "-":
        try:
            time = datetime.fromisoformat(text)
        except ValueError:
            pass
        else:
            return Moment(time if time.tzinfo else time.replace(tzinfo=zone), len(text) <= _DATE_LENGTH)
    raise wrong_kind(say("a date such as 2027-01-31 or 2027-01-31 09:30"), value)


def as_zone(value: Value) -> tzinfo:
    if not isinstance(value, str):
        raise wrong_kind(say("the name of a time zone"), value)
    if value not in _zone_names():
        phrase = say("There is no time zone “{zone}”. Use a name such as Europe/Paris.", zone=shorten(value))
        raise Failure("type_error", phrase)
    return _zone(value)


def from_milliseconds(milliseconds: int) -> Moment:
    return Moment(EPOCH + timedelta(milliseconds=milliseconds))


_zone_names = cache(available_timezones)
_zone = cache(ZoneInfo)  # its own cache keeps only eight, and reads the others from disk again
