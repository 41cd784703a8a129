"""What a step asks of people: its node's settings, with their values filled in."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from math import ceil
from typing import Any, Literal

from msgspec import Struct, convert

from designer.expressions.workdays import DAY, Workdays
from flowstudio.sdk import Json, Phrase, say


class Terms(Struct, kw_only=True):
    kind: str
    title: str = ""
    details: str = ""
    assignees: list[Any] = []
    otherwise: list[Any] = []
    needs: Literal["any", "all", "some"] = "any"
    count: Decimal = Decimal(1)
    allow_requester: bool = True
    show: dict[str, Any] = {}
    fields: list[dict[str, Any]] = []
    buttons: list[dict[str, str]] = []
    comment: Literal["optional", "unless_approved", "required"] = "optional"
    remind: Decimal | None = None
    deadline: Decimal | None = None
    last_day: date | None = None
    working_days: bool = False
    hand_over: bool = True
    confidential: bool = False

    @property
    def yes(self) -> str:
        return "done" if self.kind == "form" else "approved"

    @property
    def decisions(self) -> dict[str, str | Phrase]:
        """What a person can answer, each with how it reads once it is given."""
        own = {button["id"]: button["label"] for button in self.buttons}
        if self.kind == "form":
            return {"done": say("Done"), **own}
        return {"approved": say("Approved"), "rejected": say("Rejected"), **own}

    def needs_comment(self, decision: str) -> bool:
        return self.comment == "required" or (self.comment == "unless_approved" and decision != self.yes)

    def needed_of(self, people: int) -> int:
        return {"any": 1, "all": people, "some": ceil(self.count)}[self.needs]

    def next_reminder(self, now: datetime, days: Workdays) -> datetime | None:
        return None if self.remind is None else self._after(now, self.remind, days)

    def expiry(self, now: datetime, days: Workdays) -> datetime | None:
        ends = [] if self.deadline is None else [self._after(now, self.deadline, days)]
        return min([*ends, days.start_of(self.last_day + DAY)] if self.last_day else ends, default=None)

    def _after(self, now: datetime, seconds: Decimal, days: Workdays) -> datetime:
        return days.after(now, timedelta(seconds=float(seconds)), working_only=self.working_days)


def read_terms(kind: str, request: Json) -> Terms:
    return convert(request | {"kind": kind}, Terms)
