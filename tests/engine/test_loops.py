from tests.engine.simulator import outage, simulate
from tests.runs.flows import assign, call, edge, end, flow, for_each, node, path, start, wait

RESULT = end("${nodes.loop.output}")


def test_passes_run_side_by_side_and_are_collected_in_order():
    nodes = [
        start(),
        for_each("loop", "[3, 1, 1, 1]", concurrency=2, collect="[index, item]"),
        wait("nap", "${item}", parent="loop"),
        RESULT,
    ]
    run = simulate(flow(nodes))
    assert (run.output, run.now) == ([[0, 3], [1, 1], [2, 1], [3, 1]], 3000)


def test_batches():
    assert simulate(flow([start(), for_each("loop", "range(0, 5)", batch=2, collect="item"), RESULT])).output == [
        [0, 1],
        [2, 3],
        [4],
    ]


def test_an_inner_loop_reaches_the_outer_item():
    inner = for_each("inner", "[1, 2]", parent="loop", collect="nodes.loop.item * item")
    run = simulate(flow([start(), for_each("loop", "[10, 100]", collect="nodes.inner.output"), inner, RESULT]))
    assert run.output == [[10, 20], [100, 200]]


def test_a_pass_with_a_dead_end_collects_nothing():
    nodes = [
        start(),
        for_each("loop", "range(0, 6)", collect="item"),
        node("ask", parent="loop"),
        node("keep", parent="loop"),
        RESULT,
    ]
    assert simulate(flow(nodes, [*path("start", "loop", "end"), edge("ask", "keep", "item % 2 == 1")])).output == [
        1,
        3,
        5,
    ]


def test_a_failure_fails_the_run_at_the_inner_node_and_stops_the_other_passes():
    body = [wait("nap", "${item}", parent="loop"), assign("divide", "loop", x="${1 / item}")]
    run = simulate(flow([start(), for_each("loop", "[9, 0, 9]", concurrency=2), *body]))
    assert (run.failure, run.now) == (("division_by_zero", "divide"), 0)
    assert (run.count("failed"), run.count("cancelled")) == ({"divide": 1, "loop": 1}, {"nap": 1})


def test_a_loop_can_carry_on_past_bad_items():
    loop = for_each("loop", "[2, 0, 4]", on_failure="continue", collect="x")
    run = simulate(
        flow(
            [
                start(),
                loop,
                assign("divide", "loop", x="${4 / item}"),
                end(["${nodes.loop.output}", "${nodes.loop.failed}"]),
            ]
        )
    )
    collected, (failed,) = run.output
    assert (collected, failed["index"], failed["item"], failed["error"]["code"]) == ([2, 1], 1, 0, "division_by_zero")
    assert run.engine.state.failed_items == 1


def test_carrying_on_does_not_pass_over_an_unknown_outcome():
    body = call("pay", "https://bank.example/${item}", "POST", parent="loop")
    run = simulate(
        flow([start(), for_each("loop", "[1, 2]", on_failure="continue"), body]), answer=lambda _: outage("unanswered")
    )
    assert (run.failure, run.calls) == (("outcome_unknown", "pay"), ["1"])


def test_repeat_hands_variables_on_and_has_a_limit():
    def tripling(until):
        loop = node("loop", "repeat", config={"until": until, "max_passes": 4})
        return flow([start(), assign("init", n=1), loop, assign("triple", "loop", n="${n * 3}"), end("${n}")])

    assert simulate(tripling("n > 80")).output == 81
    assert simulate(tripling("n > 81")).failure == ("too_many_passes", "loop")


def test_steps_are_limited_even_in_a_loop_that_carries_on():
    nodes = [start(), for_each("loop", "range(0, 50)", on_failure="continue"), node("body", parent="loop")]
    run = simulate(flow(nodes, max_steps=10))
    assert (run.failure, run.count()["body"]) == (("too_many_steps", "body"), 8)


def test_a_loop_with_a_time_limit_falls_back():
    nodes = [
        start(),
        for_each("loop", "[1, 2]") | {"timeout": 3},
        wait("nap", 2, parent="loop"),
        end("${nodes.loop.output.error.code}"),
    ]
    run = simulate(flow(nodes, [edge("start", "loop"), edge("loop", "end", port="error")]))
    assert (run.output, run.now) == ("timeout", 3000)


def test_a_large_list_that_every_pass_reads_is_stored_once():
    rows = [f"row number {number}" for number in range(3000)]
    run = simulate(
        flow([start(), for_each("loop", "range(0, 50)"), assign("pick", "loop", x="${rows[index]}")]), {"rows": rows}
    )
    assert (run.steps[-1]["output"], len(run.values)) == ({"x": rows[49]}, 1)


def test_nested_loops_open_no_more_passes_than_there_are_steps_for():
    wide = {"items": "range(0, 1000)", "concurrency": 1000}
    nodes = [start(), for_each("outer", **wide), for_each("inner", parent="outer", **wide), node("a", parent="inner")]
    run = simulate(flow(nodes, max_steps=50))
    assert (run.failure[0], len(run.log) < 500) == ("too_many_steps", True)
