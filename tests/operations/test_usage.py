"""Usage and quotas."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from runs.operations import quotas, usage
from runs.operations.models import Quota, Usage
from tests.runs.flows import assign, begin, call, end, flow, for_each, node, run, start, subflow

NOTHING = {"runs": 0, "failed": 0, "steps": 0, "tokens": 0, "calls": {}}


def used_by(api, flow_id):
    [row] = [row for row in api.get("usage/").expect(200)["flows"] if row["flow"] == flow_id]
    return {name: row[name] for name in NOTHING}


def refusal(reply):
    assert reply.expect(429)["code"] == "quota_used"
    assert 0 < int(reply.headers["Retry-After"]) <= 31 * 86_400 + 1
    return reply.json["message"]


def test_usage_counts_each_run_step_and_call_once(studio, service):
    nodes = [start(), call("ask", service.url + "/ok"), assign("check", share="${1 / divisor}"), end()]
    flow_id = studio.api.publish(flow(nodes))
    with ThreadPoolExecutor(6) as pool:
        runs = list(pool.map(lambda divisor: begin(studio.api, flow_id, {"divisor": divisor}, wait=60), range(6)))
    steps = sum(len(studio.api.get(f"runs/{each['id']}/steps/").json["results"]) for each in runs)
    assert used_by(studio.api, flow_id) == {"runs": 6, "failed": 1, "steps": steps, "tokens": 0, "calls": {"http": 6}}


def test_a_quota_of_runs_is_exact_and_holds_however_a_run_starts(studio):
    api, limited = studio.api, flow([start(), node("stop", "fail", config={"message": "No."})])
    flow_id = api.publish(limited)
    hook = api.post(f"flows/{flow_id}/triggers/", {"type": "webhook"}).expect(201)["url"]
    first = begin(api, flow_id, wait=60, **{"Idempotency-Key": "first"})
    api.put(f"quotas/flows/{flow_id}/", {"runs": 5}).expect(200)

    starts = [hook, f"flows/{flow_id}/runs/"] * 8
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda path: api.post(path, {}), starts))
    assert sum(reply.status < 300 for reply in replies) == 4

    for path in (*starts[:2], f"flows/{flow_id}/test-runs/", f"runs/{first['id']}/retry/"):
        assert "This flow has used its monthly quota of 5 runs." in refusal(api.post(path, {}))
    assert begin(api, flow_id, **{"Idempotency-Key": "first"})["id"] == first["id"]
    parent = run(api, flow([start(), subflow("child", limited["key"]), end()], on_failure=limited["key"]))
    assert parent["error"]["code"] == "quota_used"
    assert len(api.get(f"runs/?flow={flow_id}").json["results"]) == 5

    api.put(f"quotas/flows/{flow_id}/", {}).expect(200)
    begin(api, flow_id)


def test_a_run_under_way_ends_though_it_uses_up_the_steps(embedded):
    api = embedded.api
    flow_id = api.publish(
        flow([start(), for_each("each", "${[1, 2, 3]}"), assign("note", "each", seen="${item}"), end()])
    )
    api.put(f"quotas/flows/{flow_id}/", {"steps": 2}).expect(200)
    assert begin(api, flow_id, wait=60)["status"] == "succeeded"
    assert "quota of 2 steps" in refusal(api.post(f"flows/{flow_id}/runs/"))


@pytest.mark.parametrize("measure", quotas.MEASURES)
def test_a_workspaces_quota_is_for_this_month_and_this_workspace(api, api_as, measure):
    other = api_as("admin", workspace="other")
    flow_id, others = api.publish(flow([start(), end()])), other.publish(flow([start(), end()]))
    spent = {"workspace": api.member.workspace, "flow_id": flow_id, "measure": measure, "stripe": 0, "amount": 1000}
    Usage.objects.create(day=usage.today(), **spent)
    [state] = api.put("quotas/", {measure: 1000}).expect(200)["results"]
    assert (state["used"][measure], state["used_up"]) == (1000, [measure])
    assert f"This workspace has used its monthly quota of 1,000 {measure}." in refusal(
        api.post(f"flows/{flow_id}/runs/")
    )
    begin(other, others)

    last_month = quotas.this_month() - timedelta(days=1)
    Usage.objects.update(day=last_month)
    Quota.objects.update(month=last_month.replace(day=1))
    begin(api, flow_id)
    assert api.get("usage/").json["total"] == NOTHING
    assert api.get(f"usage/?first={last_month}").json["total"] == NOTHING | {measure: 1000}


def test_with_no_quota_admission_asks_nothing_about_them(api, monkeypatch):
    monkeypatch.setattr(quotas, "SECONDS_TO_NOTICE", 3600)
    flow_id = api.publish(flow([start(), end()]))
    begin(api, flow_id)
    with CaptureQueriesContext(connection) as queries:
        begin(api, flow_id)
    assert not [query for query in queries if "operations_" in query["sql"]]


@pytest.mark.parametrize("day", [1, 2, 3, 31])
def test_a_quota_counts_each_day_of_the_month_once(api, monkeypatch, day):
    flow_id, today = api.publish(flow([start(), end()])), date(2027, 3, day)
    monkeypatch.setattr(usage, "today", lambda: today)
    row = {"workspace": api.member.workspace, "flow_id": flow_id, "measure": "steps", "amount": 1}
    Usage.objects.bulk_create(Usage(day=today - timedelta(days=ago), stripe=0, **row) for ago in range(40))
    assert api.put("quotas/", {"steps": 100}).expect(200)["results"][0]["used"]["steps"] == day
    Usage.objects.create(day=today, stripe=1, **row)
    assert api.get("quotas/").json["results"][0]["used"]["steps"] == day + 1
