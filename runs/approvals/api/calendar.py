"""The workspace's time zone, working week and holidays."""

import datetime
from typing import Annotated, Literal

from django.db import transaction
from msgspec import Meta, Struct, to_builtins
from msgspec.json import decode
from rest_framework.request import Request
from rest_framework.response import Response

from designer.expressions.times import as_zone
from designer.expressions.workdays import CALENDAR
from flowstudio.accounts import audit
from flowstudio.accounts.api import WorkspaceView
from flowstudio.accounts.described import replies
from flowstudio.accounts.roles import Ability
from flowstudio.credentials.values import change_values
from flowstudio.sdk import Failure, say, to_json_text
from runs.approvals.models import Calendar

MOST_SPECIAL_DAYS = 1000


class SpecialDay(Struct, forbid_unknown_fields=True):
    date: datetime.date
    name: Annotated[str, Meta(max_length=100)] = ""
    working: bool = False


class Days(Struct, forbid_unknown_fields=True):
    time_zone: str
    week: Annotated[list[Annotated[int, Meta(ge=0, le=6)]], Meta(max_length=7)]
    """The days worked. Monday is 0."""
    special_days: Annotated[list[SpecialDay], Meta(max_length=MOST_SPECIAL_DAYS)] = []
    language: Literal["en", "zh-hans"] = "en"


class CalendarView(WorkspaceView):
    needs = {"GET": None, "PUT": Ability.ADMIN}

    @replies(Days)
    def get(self, _request: Request) -> Response:
        """Get the time zone, the working week, the holidays and the language of mail."""
        return Response(_days(Calendar.of(self.workspace.pk)))

    @replies(Days)
    @transaction.atomic
    def put(self, _request: Request) -> Response:
        """Replace them. Waits and deadlines that have begun keep their times."""
        days, calendar = self.body(Days), Calendar.of(self.workspace.pk)
        _check(days)
        before = _days(calendar)
        calendar.time_zone, calendar.language = days.time_zone, days.language
        calendar.week = to_json_text(sorted(set(days.week)))
        calendar.special_days = to_json_text(sorted(days.special_days, key=lambda day: day.date))
        calendar.save()
        change_values(self.workspace, {CALENDAR: calendar.for_formulas})
        after = _days(calendar)
        audit.record(
            self.member, "calendar.changed", self.workspace.name, old=to_builtins(before), new=to_builtins(after)
        )
        return Response(after)


def _days(calendar: Calendar) -> Days:
    week, special_days = decode(calendar.week), decode(calendar.special_days, type=list[SpecialDay])
    return Days(calendar.time_zone, week, special_days, "zh-hans" if calendar.language == "zh-hans" else "en")


def _check(days: Days) -> None:
    try:
        as_zone(days.time_zone)
    except Failure as failure:
        raise Failure("bad_request", failure.phrase, field="time_zone") from None
    if not days.week:
        raise Failure("bad_request", say("Choose at least one working day."), field="week")
    seen = set()
    for day in days.special_days:
        if day.date in seen:
            raise Failure("bad_request", say("{date} is listed twice.", date=str(day.date)), field="special_days")
        seen.add(day.date)
