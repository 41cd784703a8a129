from tests.engine.simulator import simulate
from tests.runs.flows import assign, call, edge, end, flow, for_each, node, path, start, wait


def two_branches(join, quick, slow, output=None):
    nodes = [start(), quick, wait("delay", 5), slow, node("join", join=join), end(output)]
    return flow(nodes, [*path("start", quick["id"], "join", "end"), *path("start", "delay", slow["id"], "join")])


def test_auto_waits_for_both_and_sees_both():
    run = simulate(two_branches("auto", assign("a", x=1), assign("b", y=2), "${x + y}"))
    assert (run.output, run.count()["join"], run.now) == (3, 1, 5000)


def test_each_runs_for_every_arrival():
    assert simulate(two_branches("each", node("a"), node("b"))).count()["end"] == 2


def test_first_cancels_the_rest():
    run = simulate(two_branches("first", wait("a", 1), assign("b", x=2), "${x ?? 1}"))
    assert (run.output, run.now, run.count("cancelled"), run.count("skipped")) == (1, 1000, {"delay": 1}, {"b": 1})


def test_first_takes_one_of_two_that_are_ready_together():
    nodes = [start(), assign("a", x=1), assign("b", x=2), node("join", join="first"), end("${x}")]
    assert simulate(flow(nodes, [*path("start", "a", "join", "end"), *path("start", "b", "join")])).output == 1


def test_first_stops_a_losing_loop_and_its_calls():
    body = call("send", "https://shop.example/${item}", "POST", parent="loop")
    nodes = [start(), wait("limit", 0.025), for_each("loop", "[1, 2, 3, 4]"), body, node("join", join="first")]
    run = simulate(flow(nodes, [*path("start", "limit", "join"), *path("start", "loop", "join")]))
    assert (run.end["status"], run.calls, run.count("cancelled")) == (
        "succeeded",
        ["1", "2", "3"],
        {"loop": 1, "send": 1},
    )


def test_all_is_a_dead_end_once_a_branch_turns_away():
    edges = [*path("start", "a", "join"), edge("start", "b"), edge("b", "join", "false"), edge("b", "away")]
    run = simulate(flow([start(), node("a"), node("b"), node("away"), node("join", join="all")], edges))
    assert (run.failure, run.count("skipped")) == (("no_way_forward", "join"), {"join": 1})


def test_a_name_set_on_two_branches_is_an_error_only_to_read():
    assert simulate(two_branches("auto", assign("a", x=1), assign("b", x=2), "fine")).output == "fine"
    run = simulate(two_branches("auto", assign("a", x=1), assign("b", x=1), "${x}"))
    assert run.failure == ("variable_conflict", "end")


def test_a_value_replaces_one_that_its_branch_had_seen():
    nodes = [start(), assign("old", x=0), assign("new", x=1), assign("newer", x=2), wait("idle", 1), end("${x}")]
    assert (
        simulate(flow(nodes, [*path("start", "old", "new", "newer", "end"), *path("old", "idle", "end")])).output == 2
    )


def test_joins_held_only_by_each_other_go_in_file_order():
    nodes = [start(), node("after"), node("left"), node("right")]
    edges = [
        *(edge("start", target) for target in ("after", "right", "left")),
        edge("left", "right"),
        edge("right", "left", "false"),
        edge("right", "after"),
    ]
    assert [step["node"] for step in simulate(flow(nodes, edges)).steps] == ["start", "left", "right", "after"]
