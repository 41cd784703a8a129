"""Counts time by a workspace's working days."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache

from msgspec import json

from designer.expressions.evaluation import Context
from designer.expressions.times import as_zone

DAY = timedelta(days=1)
CALENDAR = "$calendar"
"""Its name among the workspace's values. Like them, it is recorded with the runs that read it."""


@dataclass(frozen=True)
class Workdays:
    zone: tzinfo
    week: frozenset[int]
    """The days worked, at least one. Monday is 0."""
    holidays: frozenset[date]
    extra_days: frozenset[date]
    """Worked though the week says otherwise, as when a holiday is made up for."""

    def is_working(self, day: date) -> bool:
        return day in self.extra_days or (day.weekday() in self.week and day not in self.holidays)

    def first_working(self, day: date) -> date:
        while not self.is_working(day):
            day += DAY
        return day

    def start_of(self, day: date) -> datetime:
        return self._at(day, timedelta())

    def on_a_working_day(self, moment: datetime) -> datetime:
        """Itself, or the same time of day on the next day that is worked."""
        local = moment.astimezone(self.zone)
        return (local + (self.first_working(local.date()) - local.date())).astimezone(UTC)

    def after(self, start: datetime, length: timedelta, *, working_only: bool) -> datetime:
        """Working time is read off the wall clock, so a working day after 15:00 is 15:00, summer time or not."""
        if not (working_only and length):
            return start + length
        local = start.astimezone(self.zone).replace(tzinfo=None)
        day = self.first_working(local.date())
        left = length + max(local - datetime.combine(day, time()), timedelta())
        while left >= DAY:
            day, left = self.first_working(day + DAY), left - DAY
        return max(start, self._at(day, left))

    def _at(self, day: date, clock: timedelta) -> datetime:
        return (datetime.combine(day, time(), self.zone) + clock).astimezone(UTC)


USUAL = Workdays(UTC, frozenset(range(5)), frozenset(), frozenset())


def workdays_in(context: Context) -> Workdays:
    env = context.variable("env")
    written = env.get(CALENDAR) if isinstance(env, dict) else None
    return read_workdays(written) if isinstance(written, str) else USUAL


@lru_cache(maxsize=256)
def read_workdays(written: str) -> Workdays:
    """From JSON text: the zone, the week, and for each special day whether it is worked."""
    zone, week, special = json.decode(written, type=tuple[str, frozenset[int], dict[date, bool]])
    holidays = frozenset(day for day, working in special.items() if not working)
    return Workdays(as_zone(zone), week, holidays, frozenset(special) - holidays)
