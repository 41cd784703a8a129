"""Which edges are taken, what a step can read, and how a run ends."""

import pytest

from tests.engine.simulator import simulate
from tests.runs.flows import assign, call, edge, end, expense, flow, node, path, start, wait


def reasons(run, node_id):
    (step,) = [step for step in run.steps if step["node"] == node_id]
    return [(verdict["taken"], verdict["reason"]) for verdict in step["edges"]]


@pytest.mark.parametrize(
    ("route", "size", "expected"),
    [
        ("first", 50, [(False, "not_needed"), (True, "holds"), (False, "earlier")]),
        ("first", 5, [(False, "not_needed"), (False, "fails"), (True, "holds")]),
        ("all", 50, [(False, "not_needed"), (True, "holds"), (True, "holds")]),
        ("all", 0, [(True, "otherwise"), (False, "fails"), (False, "fails")]),
    ],
)
def test_conditions_go_in_order_and_a_plain_edge_is_otherwise(route, size, expected):
    edges = [edge("start", "rest"), edge("start", "large", "size > 10"), edge("start", "some", "size > 0")]
    run = simulate(flow([start() | {"route": route}, node("rest"), node("large"), node("some")], edges), {"size": size})
    assert reasons(run, "start") == expected
    assert [name in run.count() for name in ("rest", "large", "some")] == [taken for taken, _ in expected]


def test_the_branch_not_taken_is_skipped_before_the_other_runs():
    run = simulate(expense(), {"amount": 10})
    assert [(step["node"], step["status"]) for step in run.steps[2:4]] == [
        ("manager", "skipped"),
        ("auto", "succeeded"),
    ]


def test_an_edge_without_a_port_belongs_to_yes_and_no_but_not_to_error():
    nodes = [start(), node("ask", "condition", config={"expression": "1 / n > 0"}), node("yes"), node("any")]
    document = flow(nodes, [edge("start", "ask"), edge("ask", "yes", port="yes"), edge("ask", "any")])
    assert simulate(document, {"n": 1}).count().keys() >= {"yes", "any"}
    assert simulate(document, {"n": -1}).count().keys() == {"start", "ask", "any"}
    assert simulate(document, {"n": 0}).failure == ("division_by_zero", "ask")


def test_a_failed_step_falls_back_and_saves_nothing():
    nodes = [
        start(),
        assign("risky", x="${1 / 0}") | {"save_as": "kept"},
        end(["${kept ?? 'none'}", "${nodes.risky.output.error.code}"]),
    ]
    run = simulate(flow(nodes, [edge("start", "risky"), edge("risky", "end", port="error")]))
    assert run.output == ["none", "division_by_zero"]


def test_a_condition_that_cannot_be_evaluated_takes_no_error_edge():
    edges = [edge("start", "work"), edge("work", "next", "absent > 1"), edge("work", "fallback", port="error")]
    run = simulate(flow([start(), node("work"), node("next"), node("fallback")], edges))
    assert (run.failure, run.count().keys(), run.count("skipped")) == (("missing_value", "work"), {"start", "work"}, {})


def test_a_dead_end_fails_the_run_unless_an_end_was_reached():
    stuck = [edge("start", "check"), edge("check", "end", "stock > 5")]
    run = simulate(flow([start(), node("check"), end()], stuck), {"stock": 2})
    assert run.failure == ("no_way_forward", "check")
    assert "stock (2)" in run.end["error"]["message"]
    beside = flow([start(), node("check"), end(), end("fine", "other")], [*stuck, edge("start", "other")])
    assert simulate(beside, {"stock": 2}).output == "fine"


def test_the_output_is_that_of_the_last_end_in_the_file_that_has_one():
    nodes = [start(), wait("slow", 1), end("late", "a"), end("soon", "b"), end(None, "c")]
    assert simulate(flow(nodes, [*path("start", "slow", "a"), edge("start", "b"), edge("start", "c")])).output == "soon"


def test_a_caller_cannot_plant_a_variable_that_a_node_sets():
    document = flow(
        [start(), assign("look", saw="${[ok ?? 'unset', other, input.ok]}"), assign("vet", ok=False), end("${saw}")]
    )
    assert simulate(document, {"ok": True, "other": 1}).output == ["unset", 1, True]


def test_env_run_and_earlier_values_can_be_read():
    nodes = [start(), assign("a", x="${env.RATE}", y="${x * 2}"), end("${run.requester} ${y}")]
    run = simulate(flow(nodes), env={"RATE": 4, "UNUSED": "private"})
    assert (run.output, run.log[0]["env"]) == ("ada 8", {"RATE": 4})


def test_a_disabled_node_passes_on_null():
    run = simulate(flow([start(), call("off", "https://shop.example/x", disabled=True), end(["${nodes.off.output}"])]))
    assert (run.output, run.calls) == ([None], [])


def test_a_cycle_stops_at_its_limit_and_nothing_catches_that():
    edges = [*path("start", "a", "b", "a"), edge("a", "end", port="error")]
    run = simulate(flow([start(), node("a", name="Ask"), node("b", name="Mend"), end()], edges, max_visits=3))
    assert (run.failure, run.count()["a"]) == (("endless_cycle", "a"), 3)
    assert "Ask → Mend" in run.end["error"]["message"]


def test_a_wait_can_run_until_a_time():
    run = simulate(flow([start(), node("rest", "wait", config={"time": "1970-01-02T01:00+01:00"})]))
    assert (run.end["status"], run.now) == ("succeeded", 86_400_000)


@pytest.mark.parametrize("seconds", [None, -1, "soon"])
def test_a_wait_that_comes_out_unfit_fails_at_its_field(seconds):
    run = simulate(flow([start(), wait("rest", "${input.seconds}")]), {"seconds": seconds})
    assert (run.failure[1], run.end["error"]["field"]) == ("rest", "seconds")


def test_values_past_the_limits_fail_their_step():
    assert simulate(flow([start()]), {"text": "x" * 33 * 2**20}).failure == ("too_large", "start")
    deep = []
    for _ in range(20_000):
        deep = [deep]
    assert simulate(flow([start()]), {"deep": deep}).failure == ("too_large", "start")


def test_a_disabled_end_is_not_reached():
    nodes = [start(), end(1), end(2, "off", disabled=True)]
    assert simulate(flow(nodes, [edge("start", "end"), edge("start", "off")])).output == 1
