"""Failure mail. Runs are ended as a worker's commit would end them, and time passes by moving the rows back."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F

from designer.models import Flow
from flowstudio.mail.delivery import deliver
from flowstudio.sdk import say
from runs.alerts.models import Incident
from runs.alerts.telling import tell_of_failures
from runs.approvals.models import Calendar
from runs.store import commits
from tests.people.rows import lease_of
from tests.runs.flows import begin, end, flow, start

DOWN = {"code": "network_error", "message": "shop.example did not answer.", "node": "end"}
OWNER, ADMIN = "editor@example.com", "admin@example.com"


@pytest.fixture
def editor(api, api_as, mailbox):
    caller = api_as("editor")
    for name in ("editor", "admin"):
        User.objects.filter(username=name).update(email=f"{name}@example.com")
    return caller


def finish(api, flow_id, error=DOWN):
    lease = lease_of(begin(api, flow_id)["id"])
    commits.write([commits.Commit(lease, commits.abrupt_end(lease, "failed" if error else "succeeded", error))])


def after(**length):
    Incident.objects.update(**{name: F(name) - timedelta(**length) for name in ("began_at", "latest_at", "told_at")})
    tell_of_failures()
    deliver()


def test_an_outage_of_two_flows_is_one_mail_and_the_next_outage_another(editor, mailbox):
    flows = [editor.publish(flow([start(), end()], key=key)) for key in ("orders", "stock")]
    for flow_id in flows * 3:
        finish(editor, flow_id)
        after(seconds=1)
    after(seconds=30)
    for _ in range(5):
        finish(editor, flows[0])
        after(hours=2)

    [(recipients, told)] = mailbox.received
    assert (recipients, told["Subject"]) == ([OWNER], "Runs have failed: orders, and 1 more")
    assert told.get_content().count("(UTC): 3\r\nshop.example did not answer.\r\nhttp://testserver/runs/") == 2

    finish(editor, flows[0], error=None)
    after(hours=1)
    finish(editor, flows[0])
    after(seconds=30)
    assert len(mailbox.to(OWNER)) == 2


def test_the_error_is_quoted_in_the_workspaces_language(editor, mailbox):
    flow_id = editor.publish(flow([start(), end()]))
    Calendar.objects.create(workspace=Flow.objects.get(pk=flow_id).workspace, language="zh-hans")
    sentence = say("{person}: {decision}", person="Done {x}", decision=say("Rejected"))
    finish(editor, flow_id, DOWN | sentence.as_json())
    after(minutes=1)
    assert "Done {x}：已驳回" in mailbox.received[0][1].get_content()


def test_a_new_cause_is_told_after_a_pause_and_a_long_outage_daily(editor, mailbox):
    flow_id = editor.publish(flow([start(), end()]))
    finish(editor, flow_id)
    after(minutes=1)
    finish(editor, flow_id, DOWN | {"code": "http_error"})
    after(minutes=1)
    assert len(mailbox.received) == 1
    after(minutes=15)
    assert len(mailbox.received) == 2
    for _ in range(4):
        finish(editor, flow_id)
        after(hours=7)
    assert len(mailbox.received) == 3


def test_the_admins_hear_if_the_owner_may_not_and_nobody_if_it_is_switched_off(api, editor, mailbox):
    limited = editor.publish(flow([start(), end()], key="payroll"))
    Flow.objects.filter(pk=limited).update(limited=True)
    api.put("calendar/", {"time_zone": "Asia/Shanghai", "week": [0], "language": "zh-hans"}).expect(200)
    finish(api, limited)
    finish(editor, editor.publish(flow([start(), end()], mail_failures=False)))
    after(minutes=1)
    assert [(to, told["Subject"]) for to, told in mailbox.received] == [([ADMIN], "运行失败：payroll")]
