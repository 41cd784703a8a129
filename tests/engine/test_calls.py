"""Attempts, crashes, pausing and cancelling: we never pay twice unasked."""

import pytest

from tests.engine.simulator import Simulation, outage, simulate
from tests.runs.flows import call, edge, end, flow, node, path, start, wait

URL = "https://bank.example/pay"


def paying(method="POST", **keys):
    return flow([start(), call("pay", URL, method, **keys), end("paid")])


@pytest.mark.parametrize(
    ("retry", "attempts", "seconds"),
    [({"attempts": 3, "wait": 2}, 3, 4), ({"waits": [1, 3, 10]}, 4, 14), ({"attempts": 1}, 1, 0)],
)
def test_attempts_and_their_waits(retry, attempts, seconds):
    run = simulate(paying("GET", retry=retry), answer=lambda _: outage(), takes=lambda _: 0)
    assert (run.failure, run.steps[1]["attempts"], run.now) == (("http_error", "pay"), attempts, seconds * 1000)


def test_retry_after_is_honoured_and_a_later_success_clears_the_error():
    answers = iter([outage("not_done", retry_after=30), "ok"])
    run = simulate(paying(retry={"attempts": 2}), answer=lambda _: next(answers), takes=lambda _: 0)
    assert (run.output, run.now, run.steps[1]["error"]) == ("paid", 30_000, None)


@pytest.mark.parametrize(
    ("keys", "failure", "calls", "code"),
    [
        ({"method": "POST"}, outage("not_done"), 2, "http_error"),
        ({"method": "POST"}, outage("answered"), 1, "http_error"),
        ({"method": "POST"}, outage("unanswered"), 1, "outcome_unknown"),
        ({"method": "POST", "repeatable": True}, outage("unanswered"), 2, "http_error"),
        ({"method": "PUT"}, outage("unanswered"), 2, "http_error"),
        ({"method": "GET"}, outage("answered", passing=False), 1, "http_error"),
    ],
)
def test_only_what_is_safe_is_sent_again(keys, failure, calls, code):
    run = simulate(paying(retry={"attempts": 2}, **keys), answer=lambda _: failure)
    assert (len(run.calls), run.failure) == (calls, (code, "pay"))


@pytest.mark.parametrize(("method", "calls", "status"), [("GET", ["pay"], "succeeded"), ("POST", [], "failed")])
def test_a_call_cut_off_by_a_crash_runs_again_only_if_it_is_safe(method, calls, status):
    crashed = Simulation(paying(method)).run(until=0)
    recovered = simulate(crashed.plan, log=crashed.log)
    assert (recovered.calls, recovered.end["status"]) == (calls, status)


def test_a_failing_run_hears_out_a_payment_under_way_and_starts_no_other():
    nodes = [start(), call("pay", URL, "POST"), call("next", URL, "POST"), wait("soon", 0.001), node("stop", "fail")]
    run = simulate(flow(nodes, [*path("start", "pay", "next"), *path("start", "soon", "stop")]))
    assert (run.failure, run.calls, run.count()["pay"]) == (("failed_by_flow", "stop"), ["pay"], 1)


def test_a_payment_that_has_not_left_is_not_made_once_the_run_fails():
    nodes = [start(), call("pay", URL, "POST"), node("stop", "fail")]
    run = simulate(flow(nodes, [edge("start", "pay"), edge("start", "stop")]))
    assert (run.calls, run.count("cancelled"), run.engine.state.unknown) == ([], {"pay": 1}, [])


def test_cancelling_a_payment_under_way_leaves_it_in_doubt():
    run = Simulation(paying()).run(until=0).signal("cancel").run()
    assert (run.end["status"], [doubt["node"] for doubt in run.engine.state.unknown]) == ("cancelled", ["pay"])


def test_a_paused_run_records_its_call_and_goes_no_further():
    run = Simulation(paying()).run(until=0).signal("pause").run()
    assert (run.end, run.count().keys()) == (None, {"start", "pay"})
    assert run.signal("resume").run().output == "paid"


def test_a_call_that_is_handed_over_unsent_is_made_by_the_next_worker():
    first = Simulation(paying()).run(until=0)
    first.engine.is_unsent = lambda _seq: True
    first.engine.postpone_unsent(0)
    first.signal("pause").run()
    assert Simulation(first.plan, log=first.log).signal("resume").run().output == "paid"


def test_a_payment_whose_answer_cannot_be_stored_is_in_doubt():
    assert simulate(paying(), answer=lambda _: "x" * 33 * 2**20).failure == ("outcome_unknown", "pay")


def test_events_that_cannot_be_stored_do_not_hide_the_result():
    run = Simulation(paying()).run(until=0)
    run.engine.answer(2, outage(), [{"kind": "reply", "body": "x" * 33 * 2**20}], 1)
    assert run.run().failure == ("http_error", "pay")
