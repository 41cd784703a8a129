"""Backtests and comparisons through the API, on real runs."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F

from runs.debugger import backtests
from runs.debugger.models import Backtest
from runs.models import WorkflowRun
from tests.debugger.claims import backtest, claims, limit_of, save_draft
from tests.runs.flows import begin, call, edge, end, expense, flow, for_each, node, path, run, start, subflow, wait


def test_a_lower_limit_changes_exactly_the_runs_in_between_and_calls_nobody(studio, service):
    api, document = studio.api, claims(service.url)
    flow_id = api.publish(document)
    runs = {amount: begin(api, flow_id, {"amount": amount}, wait=60)["id"] for amount in (9, 3000, 3001, 5000, 5001)}
    api.post(f"flows/{flow_id}/test-runs/", {"input": {"amount": 4000}}).expect(201)
    studio.wait_for_run(api.get(f"runs/?flow={flow_id}").json["results"][0]["id"])
    calls = len(service.calls)

    save_draft(api, flow_id, limit_of(3000, document))
    done = backtest(api, flow_id)
    assert (done["same"], done["changed"], done["unknown"], done["outdated"]) == (3, 2, 0, False)
    (group,) = done["groups"]
    assert [way["to"]["id"] for side in ("gained", "lost") for way in group["cause"][side]] == ["manager", "auto"]
    found = api.get(f"backtests/{done['id']}/runs/?group={group['id']}").expect(200)["results"]
    assert [each["id"] for each in found] == [runs[5000], runs[3001]]

    would_be = api.get(f"backtests/{done['id']}/runs/{runs[3001]}/").expect(200)
    assert (would_be["verdict"], would_be["gap"]["node"]["id"]) == ("changed", "manager")
    assert [would_be[side]["parting"]["checks"][0]["right_value"] for side in ("before", "after")] == [5000, 3000]
    assert backtest(api, flow_id, last=2)["changed"] == 1
    assert len(service.calls) == calls

    save_draft(api, flow_id, document)
    assert api.get(f"backtests/{done['id']}/").json["outdated"]


def test_an_unchanged_draft_is_the_same_for_every_kind_of_run(embedded, service):
    api = embedded.api
    child = flow([start(), call("ask", service.url + "/${input.part}", "POST"), end("${nodes.ask.output.body}")])
    api.publish(child)
    nodes = [
        start(),
        for_each("loop", "['a', input.part]", concurrency=2, collect="nodes.child.output"),
        subflow("child", child["key"], {"part": "${item}"}, parent="loop"),
        call("large", f"{service.url}/large", retry={"attempts": 2, "wait": 0}),
        wait("patience", "${input.patience}"),
        node("first", config={"values": {"at": "${now()}"}}, join="first"),
        end(["${at}", "${run.number}", "${nodes.loop.output}"]),
    ]
    document = flow(nodes, [*path("start", "loop", "large", "first", "end"), *path("loop", "patience", "first")])
    flow_id = api.publish(document)
    service.answer("/large", {"rows": ["row"] * 10_000})
    service.answer("/down", {}, 500)
    ended = [begin(api, flow_id, {"part": "b", "patience": seconds}, wait=60) for seconds in (0, 60)]
    failed = begin(api, flow_id, {"part": "down", "patience": 60}, wait=60)
    service.answer("/down", {})
    ended += [failed, embedded.wait_for_run(api.post(f"runs/{failed['id']}/retry/").expect(201)["id"])]
    service.answer("/large", {}, 503)
    ended.append(begin(api, flow_id, {"part": "b", "patience": 60}, wait=60))
    release = service.hold("/held")
    held = begin(api, flow_id, {"part": "held", "patience": 60})["id"]
    embedded.wait_for_run(held, "waiting")
    api.post(f"runs/{held}/cancel/").expect(200)
    ended.append(embedded.wait_for_run(held))
    release()
    assert [each["status"] for each in ended] == ["succeeded"] * 2 + ["failed", "succeeded", "failed", "cancelled"]
    assert backtest(api, flow_id)["same"] == 6

    draft = deepcopy(document)
    draft["nodes"][2]["config"]["input"]["more"] = 1
    save_draft(api, flow_id, draft)
    assert {group["cause"]["reason"] for group in backtest(api, flow_id)["groups"]} == {"changed_request"}


def test_two_runs_are_compared(embedded):
    api = embedded.api
    small = run(api, expense(), {"amount": 100})
    large = begin(api, small["flow"], {"amount": 8200}, wait=60)
    compared = api.get(f"runs/{small['id']}/compare/{large['id']}/").expect(200)
    assert (compared["cause"]["reason"], compared["cause"]["node"]["id"]) == ("edge", "tax")
    assert compared["after"]["nodes"].keys() - compared["before"]["nodes"].keys() == {"manager"}
    assert [(row["node"], row["path"], row["before"], row["after"]) for row in compared["differences"]] == [
        (None, ["tax"], 20, 1640),
        (None, ["route"], "auto", "manager"),
        ("start", ["amount"], 100, 8200),
        ("tax", ["tax"], 20, 1640),
    ]
    assert api.get(f"runs/{small['id']}/compare/{small['id']}/").expect(200)["cause"] is None

    waiting = begin(api, api.publish(flow([start(), wait("long", 3600)])))["id"]
    assert api.get(f"runs/{small['id']}/compare/{waiting}/").expect(400)["code"] == "other_flow"
    assert api.get(f"runs/{waiting}/compare/{waiting}/").expect(409)["code"] == "still_running"


def test_what_cannot_be_backtested_is_refused(api):
    document = expense()
    flow_id = api.publish(document)
    assert api.post(f"flows/{flow_id}/backtests/").expect(201).items() >= {"status": "done", "total": 0}.items()
    for last in (0, 10_001, "all"):
        api.post(f"flows/{flow_id}/backtests/", {"last": last}).expect(400)
    save_draft(api, flow_id, document | {"edges": [edge("start", "nowhere")]})
    assert api.post(f"flows/{flow_id}/backtests/").expect(400)["problems"]


@pytest.fixture
def sent(monkeypatch) -> list[int]:
    """The messages for workers. None arrives unless the test delivers it."""
    messages = []
    monkeypatch.setattr(backtests.advance, "apply_async", lambda args, **_options: messages.extend(args))
    return messages


@pytest.fixture
def queued(api, sent) -> int:
    """A backtest of two runs."""
    flow_id = api.publish(flow([start(), end()]))
    for _ in range(2):
        api.post(f"runs/{begin(api, flow_id)['id']}/cancel/").expect(200)
    WorkflowRun.objects.update(started_at=F("created_at"))
    return api.post(f"flows/{flow_id}/backtests/").expect(201)["id"]


def look_after_a_while(api, backtest_id):
    Backtest.objects.update(sent_at=F("sent_at") - timedelta(minutes=2))
    return api.get(f"backtests/{backtest_id}/").expect(200)


def test_a_backtest_goes_on_from_where_its_worker_was_lost(api, sent, queued, monkeypatch):
    monkeypatch.setattr(backtests, "SLICE_SECONDS", -1)
    backtests.advance(sent.pop())
    sent.clear()
    assert api.get(f"backtests/{queued}/").json.items() >= {"status": "running", "same": 1, "total": 2}.items()
    assert not sent
    look_after_a_while(api, queued)
    for message in sent * 2:
        backtests.advance(message)
    assert api.get(f"backtests/{queued}/").json.items() >= {"status": "done", "same": 2}.items()


def test_a_backtest_that_no_worker_takes_up_fails(api, queued):
    assert [look_after_a_while(api, queued)["status"] for _ in range(5)] == ["queued"] * 4 + ["failed"]
