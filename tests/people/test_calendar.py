"""Working days, and the waits that go by them."""

import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from designer.expressions.workdays import Workdays
from flowstudio.accounts.models import Workspace
from flowstudio.sdk import from_json
from runs.approvals.terms import read_terms
from tests.expressions.support import evaluate
from tests.runs.flows import end, flow, node, start
from tests.support.processes import wait_until

BERLIN = ZoneInfo("Europe/Berlin")
GOOD_FRIDAY, EASTER_MONDAY, WORKED_SATURDAY = date(2027, 3, 26), date(2027, 3, 29), date(2027, 1, 16)
DAYS = Workdays(BERLIN, frozenset(range(5)), frozenset({GOOD_FRIDAY, EASTER_MONDAY}), frozenset({WORKED_SATURDAY}))


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=BERLIN).astimezone(UTC)


@pytest.mark.parametrize(
    ("begins", "hours", "ends"),
    [
        ("2027-01-08 15:00", 48, "2027-01-12 15:00"),
        ("2027-01-09 10:00", 2, "2027-01-11 02:00"),
        ("2027-01-15 15:00", 24, "2027-01-16 15:00"),
        ("2027-03-25 15:00", 24, "2027-03-30 15:00"),  # over Easter, and into summer time
        ("2027-01-09 10:00", 0, "2027-01-09 10:00"),
    ],
)
def test_the_clock_stops_on_days_off(begins, hours, ends):
    assert DAYS.after(berlin(begins), timedelta(hours=hours), working_only=True) == berlin(ends)


@pytest.mark.parametrize(
    ("working_days", "overdue", "expires"),
    [(True, "2027-03-30 15:00", "2027-03-31 00:00"), (False, "2027-03-26 15:00", "2027-03-27 15:00")],
)
def test_reminders_and_deadlines_can_count_working_days(working_days, overdue, expires):
    settings = {"remind": 86_400, "deadline": 172_800, "last_day": "2027-03-30", "working_days": working_days}
    terms, now = read_terms("approval", settings), berlin("2027-03-25 15:00")
    assert (terms.next_reminder(now, DAYS), terms.expiry(now, DAYS)) == (berlin(overdue), berlin(expires))


def test_counting_agrees_with_walking_hour_by_hour():
    chance = random.Random(0)
    for _ in range(200):
        begins = (berlin("2027-01-01 00:00") + timedelta(hours=chance.randrange(2400))).astimezone(BERLIN)
        hours = left = chance.randint(1, 200)
        walked = begins
        while left or not DAYS.is_working(walked.date()):
            left -= DAYS.is_working(walked.date())
            walked += timedelta(hours=1)
        assert DAYS.after(begins.astimezone(UTC), timedelta(hours=hours), working_only=True) == walked


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"time_zone": "Mars/Olympus"}, "no time zone"),
        ({"week": []}, "at least one"),
        ({"week": [7]}, "week"),
        ({"special_days": [{"date": "2027-02-30"}]}, "date"),
        ({"special_days": [{"date": "2027-02-03"}] * 2}, "twice"),
    ],
)
def test_a_calendar_that_cannot_work_is_refused(api, change, reason):
    assert reason in api.put("calendar/", api.get("calendar/").json | change).expect(400)["message"]


def test_a_wait_goes_by_the_workspaces_calendar_and_a_tester_can_skip_it(studio, office):
    api = office.ada.api
    calendar = {"time_zone": "Asia/Shanghai", "week": [0, 1, 2, 3, 4], "special_days": [{"date": "2099-01-05"}]}
    api.put("calendar/", calendar).expect(200)
    document = flow([start(), node("wait", "wait", config={"date": "${day}", "working_days": True}), end("on")])
    assert office.ended(office.start(document, {"day": "2020-01-01"}))["output"] == "on"

    flow_id = api.post("flows/", document | {"key": f"{document['key']}-draft"}).expect(201)["id"]
    run = api.post(f"flows/{flow_id}/test-runs/", {"input": {"day": "2099-01-03"}}).expect(201)["id"]
    [event] = wait_until(lambda: office.events(run, "wait"))
    assert datetime.fromtimestamp(event["until"] / 1000, UTC) == datetime.fromisoformat("2099-01-06 00:00+08:00")
    api.post(f"runs/{run}/skip-waits/").expect(200)
    assert office.ended(run)["output"] == "on"


def test_a_wait_in_working_time_ends_by_itself(studio, office):
    office.ada.api.put("calendar/", {"time_zone": "UTC", "week": list(range(7))}).expect(200)
    document = flow([start(), node("wait", "wait", config={"seconds": 1, "working_days": True}), end("on")])
    assert office.ended(office.start(document))["output"] == "on"


def test_formulas_and_a_wait_until_a_time_go_by_the_calendar(studio, office):
    api, ahead = office.ada.api, "Pacific/Kiritimati"
    special = [{"date": "2099-01-05"}, {"date": "2099-01-09", "working": True}]
    api.put("calendar/", {"time_zone": ahead, "week": [6, 0, 1, 2, 3], "special_days": special}).expect(200)
    assert api.get("env/").json["values"] == {}
    output = ["${add_workdays('2099-01-01', 2)}", "${add_workdays('2099-01-11', -1)}", "${nodes.on.output.count}"]
    on = node("on", "filter", config={"items": "['2099-01-04']", "keep": "add_workdays('2099-01-01', 1) == item"})
    assert office.ended(office.start(flow([start(), on, end(output)])))["output"] == ["2099-01-06", "2099-01-09", 1]

    document = flow([start(), node("wait", "wait", config={"time": "2099-01-05 09:00", "working_days": True})])
    run = office.start(document)
    [event] = wait_until(lambda: office.events(run, "wait"))
    assert datetime.fromtimestamp(event["until"] / 1000, UTC) == datetime.fromisoformat("2099-01-06 09:00+14:00")
    api.post(f"runs/{run}/cancel/").expect(200)


def test_today_and_a_schedule_are_in_the_workspaces_time_zone(api):
    api.put("calendar/", {"time_zone": "Pacific/Honolulu", "week": [0]}).expect(200)
    assert evaluate("today()", env=from_json(Workspace.objects.get().env)) == "2027-01-03"
    assert api.post("schedules/times/", {"cron": "0 9 * * *"}).json["times"][0].endswith("T19:00:00Z")
