"""Pause, resume, cancel and retry; children, breakers and time limits. On real workers."""

import time

import pytest

from tests.runs.flows import (
    assign,
    begin,
    call,
    edge,
    end,
    flow,
    for_each,
    node,
    path,
    run,
    start,
    steps_of,
    subflow,
    wait,
)
from tests.support.processes import wait_until


def post(service, name, **keys):
    return call(name, f"{service.url}/{name}", "POST", **keys)


def retried(studio, run_id, **body):
    return studio.wait_for_run(studio.api.post(f"runs/{run_id}/retry/", body).expect(201)["id"])


def paths(service):
    return [made.path for made in service.calls]


def test_cancel_stops_the_call_under_way_and_makes_no_other(studio, service):
    service.hold("/slow")
    began = begin(
        studio.api, studio.api.publish(flow([start(), call("slow", f"{service.url}/slow"), post(service, "next")]))
    )
    wait_until(lambda: service.calls, "the call was made")
    studio.api.post(f"runs/{began['id']}/cancel/").expect(200)

    assert studio.wait_for_run(began["id"])["status"] == "cancelled"
    assert [step["status"] for step in steps_of(studio.api, began["id"])] == ["succeeded", "cancelled"]
    assert paths(service) == ["/slow"]
    assert studio.api.post(f"runs/{began['id']}/pause/").expect(409)["code"] == "finished"


def test_cancel_reaches_children_and_their_children(studio):
    api, inner = studio.api, flow([start(), wait("month", 30 * 86_400)])
    middle = flow([start(), subflow("inner", inner["key"])])
    inner_id = api.publish(inner)
    api.publish(middle)
    began = begin(api, api.publish(flow([start(), subflow("middle", middle["key"])])))
    (grandchild,) = wait_until(lambda: api.get(f"runs/?flow={inner_id}&status=waiting").json["results"], "it waited")

    api.post(f"runs/{began['id']}/cancel/").expect(200)
    assert studio.wait_for_run(grandchild["id"])["status"] == "cancelled"


def test_pause_takes_effect_between_steps_and_resume_goes_on(studio, service):
    release = service.hold("/slow")
    began = begin(
        studio.api, studio.api.publish(flow([start(), post(service, "slow"), post(service, "next"), end("done")]))
    )
    wait_until(lambda: service.calls, "the call was made")
    studio.api.post(f"runs/{began['id']}/pause/").expect(200)
    studio.wait_for_run(began["id"], "paused")
    release()
    wait_until(lambda: steps_of(studio.api, began["id"])[1]["status"] == "succeeded", "the call was recorded")
    assert (len(steps_of(studio.api, began["id"])), paths(service)) == (2, ["/slow"])

    studio.api.post(f"runs/{began['id']}/resume/").expect(200)
    assert (studio.wait_for_run(began["id"])["output"], paths(service)) == ("done", ["/slow", "/next"])


def test_waits_can_be_skipped_in_a_test_run_only(embedded):
    api = embedded.api
    flow_id = api.publish(flow([start(), wait("month", 30 * 86_400), end("done")]))
    tried, real = api.post(f"flows/{flow_id}/test-runs/").expect(201), begin(api, flow_id)
    embedded.wait_for_run(tried["id"], "waiting")
    api.post(f"runs/{tried['id']}/skip-waits/").expect(200)
    assert embedded.wait_for_run(tried["id"])["output"] == "done"
    assert api.post(f"runs/{real['id']}/skip-waits/").expect(409)["code"] == "not_a_test"


def test_a_parent_and_its_children_are_linked(studio):
    child = flow([start(), wait("nap", "${n}"), end("${n * 2}")])
    studio.api.publish(child)
    body = subflow("double", child["key"], {"n": "${item}"}, parent="loop")
    loop = for_each("loop", "[2, 0]", concurrency=2, collect="nodes.double.output")
    ran = run(studio.api, flow([start(), loop, body, end("${nodes.loop.output}")]))

    assert ran["output"] == [4, 0]
    step = steps_of(studio.api, ran["id"])[2]
    assert studio.api.get(f"runs/{step['child']}/").json["parent"] == {"run": ran["id"], "seq": step["seq"]}


def test_children_fail_their_step_with_their_own_code(embedded):
    api = embedded.api
    assert run(api, flow([start(), subflow("child", "nowhere")]))["error"]["code"] == "unknown_flow"
    assert run(api, flow([start(), subflow("again", "endless")], key="endless"))["error"]["code"] == "too_deep"
    busy = flow([start(), for_each("loop", "range(0, 6)"), node("body", parent="loop")])
    api.publish(busy)
    twice = flow([start(), subflow("first", busy["key"]), subflow("second", busy["key"])], max_steps=15)
    error = run(api, twice)["error"]
    assert (error["code"], error["node"]) == ("too_many_steps", "second")


def test_a_test_runs_child_sends_nothing_either(embedded, service):
    api, child = embedded.api, flow([start(), post(service, "pay")])
    api.publish(child)
    flow_id = api.publish(flow([start(), subflow("child", child["key"])]))
    assert embedded.wait_for_run(api.post(f"flows/{flow_id}/test-runs/").json["id"])["status"] == "succeeded"
    assert service.calls == []


def test_a_retry_goes_on_from_the_failed_step_with_the_same_key(studio, service):
    service.answer("/ship", status=500)
    failed = run(studio.api, flow([start(), post(service, "pay"), post(service, "ship"), end("done")]))
    service.answer("/ship")
    again = retried(studio, failed["id"])

    assert (again["output"], again["retry_of"], paths(service)) == ("done", failed["id"], ["/pay", "/ship", "/ship"])
    pay, first, second = (made.headers["Idempotency-Key"] for made in service.calls)
    assert pay != first == second
    assert studio.api.post(f"runs/{failed['id']}/retry/").expect(409)["retried_as"] == again["id"]


def test_a_retry_can_use_the_newest_version(embedded, service):
    api, document = embedded.api, flow([start(), post(service, "pay"), assign("sum", x="${1 / 0}"), end("${x}")])
    failed = run(api, document)
    document["nodes"][2] = assign("sum", x="${1 / 2}")
    revision = api.get(f"flows/{failed['flow']}/").json["revision"]
    api.put(f"flows/{failed['flow']}/", {"revision": revision, "document": document}).expect(200)
    api.post(f"flows/{failed['flow']}/publish/")

    same = retried(embedded, failed["id"])
    newest = retried(embedded, same["id"], version="newest")
    assert (same["status"], newest["version"], newest["output"], paths(service)) == ("failed", 2, 0.5, ["/pay"])


def test_failed_items_are_retried_in_bulk(embedded, service):
    api = embedded.api
    service.answer("/2", status=400)
    mail = call("mail", service.url + "/${item}", "POST", parent="loop")
    flow_id = api.publish(flow([start(), for_each("loop", "ids", on_failure="continue"), mail]))
    partly, wholly = begin(api, flow_id, {"ids": [1, 2, 3]}, wait=60), begin(api, flow_id, {"ids": [4]}, wait=60)
    assert (partly["status"], partly["failed_items"]) == ("succeeded", 1)
    service.answer("/2")

    reply = api.post("runs/retry/", {"runs": [partly["id"], wholly["id"]]}).expect(200)
    assert [(left["run"], left["code"]) for left in reply["left_out"]] == [(wholly["id"], "nothing_to_retry")]
    assert embedded.wait_for_run(reply["retried"][0]["as"])["failed_items"] == 0
    assert paths(service) == ["/1", "/2", "/3", "/4", "/2"]


def test_an_unknown_outcome_in_a_child_waits_for_a_persons_word(studio, service):
    api = studio.api
    service.hold("/pay")
    child = flow([start(), post(service, "order"), post(service, "pay", timeout=1), post(service, "ship")])
    api.publish(child)
    failed = run(api, flow([start(), subflow("child", child["key"])]))
    (doubt,) = failed["unknown"]
    assert (failed["error"]["code"], doubt["node"]) == ("outcome_unknown", "pay")

    assert api.post("runs/retry/", {"runs": [failed["id"]]}).json["left_out"][0]["code"] == "outcome_unknown"
    again = retried(studio, failed["id"], settle=[{"run": doubt["run"], "seq": doubt["seq"], "happened": True}])
    assert (again["status"], paths(service)) == ("succeeded", ["/order", "/pay", "/ship"])


def test_a_failure_starts_the_named_flow_which_starts_no_other(studio):
    api, handler = (
        studio.api,
        flow([start(), node("stop", "fail", config={"message": "${message} (${run_input.order})"})]),
    )
    handler["settings"]["on_failure"] = handler["key"]
    handler_id = api.publish(handler)
    run(
        api,
        flow([start(), node("stop", "fail", config={"message": "No stock"})], on_failure=handler["key"]),
        {"order": 7},
    )

    (handling,) = api.get(f"runs/?flow={handler_id}").json["results"]
    assert studio.wait_for_run(handling["id"])["error"]["message"] == "No stock (7)"
    assert len(api.get(f"runs/?flow={handler_id}").json["results"]) == 1


def test_a_breaker_opens_across_runs_and_closes_after_a_success(studio, service):
    service.answer("/get", status=500)
    guarded = call("get", f"{service.url}/get", breaker={"failures": 2, "cooldown": 5})
    nodes = [start(), guarded, end("up"), end("${nodes.get.output.error.code}", "down")]
    flow_id = studio.api.publish(flow(nodes, [*path("start", "get", "end"), edge("get", "down", port="error")]))

    def outcome():
        return begin(studio.api, flow_id, wait=60)["output"]

    assert ([outcome() for _ in range(3)], len(service.calls)) == (["http_error", "http_error", "circuit_open"], 2)
    service.answer("/get")
    time.sleep(5)
    assert [outcome(), outcome()] == ["up", "up"]


def test_the_runs_time_limit_counts_work_but_not_waiting(embedded, service):
    service.hold("/slow")
    assert run(embedded.api, flow([start(), wait("nap", 3)], timeout=2))["status"] == "succeeded"
    error = run(embedded.api, flow([start(), call("slow", f"{service.url}/slow")], timeout=1))["error"]
    assert (error["code"], error["node"]) == ("timeout", "slow")


@pytest.mark.parametrize("limit", ["the step's", "a sibling's"])
def test_a_childs_payment_is_heard_out_and_no_fallback_hides_its_doubt(embedded, service, limit):
    service.hold("/card")
    child = flow([start(), post(service, "card", timeout=4)])
    embedded.api.publish(child)
    nodes = [start(), subflow("child", child["key"]), post(service, "bank")]
    edges = [edge("start", "child"), edge("child", "bank", port="error")]
    if limit == "the step's":
        nodes[1]["timeout"] = 2
    else:
        nodes, edges = [*nodes, wait("nap", 2), node("stop", "fail")], [*edges, *path("start", "nap", "stop")]
    ran = run(embedded.api, flow(nodes, edges))

    (doubt,) = ran["unknown"]
    assert (ran["status"], paths(service)) == ("failed", ["/card"])
    assert "longer than its limit of 4 s" in steps_of(embedded.api, doubt["run"])[1]["error"]["message"]
