"""Functions on dates and times. A time is read as written, in its own offset, unless a zone is named."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta, tzinfo

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.declaration import Group
from designer.expressions.numbers import RESULTS, Number, calculate, divide
from designer.expressions.syntax import shorten
from designer.expressions.times import EPOCH, Moment, as_zone, from_milliseconds
from designer.expressions.values import wrong_kind
from designer.expressions.workdays import workdays_in
from flowstudio.sdk import Failure, say

group = Group(say("Dates and times"), cost=70)

_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600}
_DAYS_IN = {"day": 1, "week": 7}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}


@group(say("The present time, to the second."), "now()", '"2027-01-04T09:30:00Z"')
def now(evaluation: Evaluation, zone: tzinfo | None = None) -> str:
    return str(from_milliseconds(evaluation.context.now // 1000 * 1000).seen_from(zone))


@group(
    say("Today's date, in the workspace's time zone unless you name another."),
    'today("Pacific/Honolulu")',
    '"2027-01-03"',
    by_calendar=True,
)
def today(evaluation: Evaluation, zone: tzinfo | None = None) -> str:
    zone = zone or workdays_in(evaluation.context).zone
    return from_milliseconds(evaluation.context.now).seen_from(zone).time.date().isoformat()


@group(say("The date with this year, month and day."), "date(2027, 1, 31)", '"2027-01-31"')
def date(year: int, month: int, day: int) -> str:
    return str(Moment(datetime(year, month, day, tzinfo=UTC), is_date=True))


@group(
    say("A date moved by some seconds, minutes, hours, days, weeks, months, quarters or years."),
    'date_add("2027-01-31", 1, "month")',
    '"2027-02-28"',
    cost=100,
)
def date_add(date: Moment, count: Number, unit: str = "days", zone: tzinfo | None = None) -> str:
    """Days and longer keep the time on the zone's clocks; hours and shorter are time that passes."""
    unit, (time, is_date) = _unit(unit), date.seen_from(zone)
    if unit in _SECONDS_IN:
        passed = timedelta(milliseconds=int(RESULTS.multiply(count, _SECONDS_IN[unit] * 1000)))
        return str(Moment((time.astimezone(UTC) + passed).astimezone(time.tzinfo)))
    if count != int(count):
        raise wrong_kind(say("a whole number"), count)
    if unit in _DAYS_IN:
        return _on_the_clock(time + timedelta(days=int(count) * _DAYS_IN[unit]), is_date)
    return _on_the_clock(_add_months(time, int(count) * _MONTHS_IN[unit]), is_date)


@group(
    say("How many whole days, or other units, lie between two dates."), 'date_diff("2027-01-04", "2027-02-01")', "28"
)
def date_diff(from_: Moment, to: Moment, unit: str = "days") -> int:
    unit, start, end = _unit(unit), from_.time, to.time
    if end < start:
        return -date_diff(to, from_, unit)
    if unit in _MONTHS_IN:
        end = end.astimezone(start.tzinfo)
        months = (end.year - start.year) * 12 + end.month - start.month
        return (months - (_add_months(start, months) > end)) // _MONTHS_IN[unit]
    return (end - start) // timedelta(days=_DAYS_IN.get(unit, 0), seconds=_SECONDS_IN.get(unit, 0))


@group(
    say("A date moved by some working days, by the workspace's working week and holidays."),
    'add_workdays("2027-01-08", 2)',
    '"2027-01-12"',
    by_calendar=True,
)
def add_workdays(evaluation: Evaluation, date: Moment, count: int) -> str:
    days, left = workdays_in(evaluation.context), abs(count)
    time, step = date.time, timedelta(days=1 if count > 0 else -1)
    while left:
        evaluation.spend(5)
        time += step
        left -= days.is_working(time.date())
    return str(Moment(time, date.is_date))


@group(
    say("The first date of the day, week, month, quarter or year that a date is in. Weeks begin on Monday."),
    'start_of("2027-05-19", "quarter")',
    '"2027-04-01"',
)
def start_of(date: Moment, unit: str) -> str:
    return str(Moment(_period(date.time, unit, 0), is_date=True))


@group(
    say("The last date of the week, month, quarter or year that a date is in."),
    'end_of("2028-02-10", "month")',
    '"2028-02-29"',
)
def end_of(date: Moment, unit: str) -> str:
    return str(Moment(_period(date.time, unit, 1) - timedelta(days=1), is_date=True))


@group(
    say("The same moment as the clocks of a time zone show it."),
    'to_zone("2027-01-04T09:30:00Z", "Asia/Shanghai")',
    '"2027-01-04T17:30:00+08:00"',
)
def to_zone(date: Moment, zone: str) -> str:
    return str(date.seen_from(as_zone(zone)))


@group(say("Whether one date is earlier than another."), 'is_before("2027-01-04", "2027-02-01")', "true")
def is_before(date: Moment, other: Moment) -> bool:
    if date.is_date or other.is_date:
        return date.time.date() < other.time.date()
    return date.time < other.time


@group(say("Whether one date is later than another."), 'is_after("2027-01-04 18:00", "2027-01-04")', "false")
def is_after(date: Moment, other: Moment) -> bool:
    return is_before(other, date)


@group(say("The year of a date."), 'year("2027-01-04")', "2027", cost=30)
def year(date: Moment) -> int:
    return date.time.year


@group(say("The month of a date, from 1 to 12."), 'month("2027-01-04")', "1", cost=30)
def month(date: Moment) -> int:
    return date.time.month


@group(say("The day of the month, from 1 to 31."), 'day("2027-01-04")', "4", cost=30)
def day(date: Moment) -> int:
    return date.time.day


@group(say("The day of the week, from 1 for Monday to 7 for Sunday."), 'weekday("2027-01-04")', "1", cost=30)
def weekday(date: Moment) -> int:
    return date.time.isoweekday()


@group(say("The hour of a time, from 0 to 23."), 'hour("2027-01-04 09:30")', "9", cost=30)
def hour(date: Moment) -> int:
    return date.time.hour


@group(say("The minute of a time, from 0 to 59."), 'minute("2027-01-04 09:30")', "30", cost=30)
def minute(date: Moment) -> int:
    return date.time.minute


@group(say("A time as seconds since 1970, as many services want it."), 'unix_time("2027-01-04")', "1799020800")
def unix_time(date: Moment) -> Number:
    return calculate(divide, (date.time - EPOCH) // timedelta(milliseconds=1), 1000)


@group(say("The time that is some seconds after 1970."), "from_unix_time(1799020800)", '"2027-01-04T00:00:00Z"')
def from_unix_time(seconds: Number) -> str:
    return str(from_milliseconds(int(RESULTS.multiply(seconds, 1000))))


def _unit(text: str) -> str:
    unit = text.lower().removesuffix("s")
    if unit not in _SECONDS_IN and unit not in _DAYS_IN and unit not in _MONTHS_IN:
        phrase = say(
            "“{unit}” is not a unit. Use seconds, minutes, hours, days, weeks, months, quarters or years.",
            unit=shorten(text),
        )
        raise Failure("type_error", phrase)
    return unit


def _add_months(time: datetime, months: int) -> datetime:
    """The 31st becomes the last day of a shorter month."""
    year, month = divmod(time.year * 12 + time.month - 1 + months, 12)
    return time.replace(year=year, month=month + 1, day=min(time.day, monthrange(year, month + 1)[1]))


def _on_the_clock(time: datetime, is_date: bool) -> str:
    """Going through UTC moves a time that the start of summer time skips to one that exists."""
    return str(Moment(time if is_date else time.astimezone(UTC).astimezone(time.tzinfo), is_date))


def _period(time: datetime, unit: str, later: int) -> datetime:
    """The first day of the period that `time` is in, or of the one `later` periods on."""
    unit = _unit(unit)
    if unit in _DAYS_IN:
        return time + timedelta(days=later * _DAYS_IN[unit] - time.weekday() % _DAYS_IN[unit])
    if unit in _MONTHS_IN:
        return _add_months(time.replace(day=1), later * _MONTHS_IN[unit] - (time.month - 1) % _MONTHS_IN[unit])
    raise wrong_kind(say("a day, week, month, quarter or year"), unit)
