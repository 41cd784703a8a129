"""Breakpoints, stepping, variables changed by hand, pins, and going over a run again."""

from random import Random

from flowstudio.sdk import Leave
from runs.engine.pauses import positions
from runs.engine.recording import Recording, keys_from
from tests.debugger.test_replay import assert_replays_exactly, verdict
from tests.engine.simulator import Simulation, plan_of, simulate
from tests.engine.test_properties import plans, world
from tests.engine.test_retried_runs import failing, mailing, post
from tests.runs.flows import assign, call, edge, end, expense, flow, for_each, node, path, start, wait


def stands_at(run):
    return [position.node.id for position in positions(run.engine.state)]


def change(run, node_id, **values):
    (position,) = (each for each in positions(run.engine.state) if each.node.id == node_id)
    for name, value in values.items():
        run.signal("change", key=position.key, seq=position.seq, name=name, value=value, by="ada")
    return run


def resume(run, **details):
    return run.signal("resume", **details).run()


def again_from(run, node_id, seq=0, draft=None):
    plan, recording = plan_of(draft) if draft else run.plan, Recording()
    recording.borrow(
        run.plan, run.log, {}, keys_from(run.plan, run.log, plan.following(plan.nodes[node_id]), node_id, seq)
    )
    return simulate(plan, run.given, recording=recording)


def test_a_run_stops_before_a_breakpoint_and_then_before_each_step():
    run = simulate(expense(), {"amount": 100}, breakpoints=["tax"])
    assert (stands_at(run), run.count()) == (["tax"], {"start": 1})
    assert stands_at(resume(run, step=True)) == ["auto"]
    assert resume(run).output == {"tax": 20, "route": "auto"}


def test_a_breakpoint_in_a_loop_holds_back_each_call_until_it_is_taken_off():
    run = simulate(mailing("[1, 2, 3, 4]"), breakpoints=["mail"])
    assert run.calls == []
    assert resume(run).calls == ["1"]
    assert resume(run.signal("breakpoints", nodes=[])).calls == ["1", "2", "3", "4"]


def test_a_changed_variable_decides_the_path_and_leaves_the_input_alone():
    run = change(simulate(expense(), {"amount": 100}, breakpoints=["tax"]), "tax", amount=8000)
    assert (run.run().log[-1]["was"], run.log[-1]["by"]) == (100, "ada")
    recovered = resume(Simulation(run.plan, run.given, log=run.log))
    assert recovered.output == {"tax": 1600, "route": "manager"}
    assert (recovered.steps[1]["changed"], recovered.engine.state.input) == ({"amount": 8000}, {"amount": 100})


def test_a_change_stays_on_its_branch_and_one_that_comes_too_late_is_ignored():
    nodes = [
        start(),
        wait("a", 5),
        wait("b", 5),
        assign("left", x="${n}"),
        assign("right", y="${n}"),
        end(["${x}", "${y}"]),
    ]
    edges = [*path("start", "a", "left", "end"), *path("start", "b", "right", "end")]
    run = change(Simulation(flow(nodes, edges), {"n": 1}).run(until=0).signal("pause"), "a", n=2)
    length = len(run.run().log)
    assert len(run.signal("change", key="/start##1", seq=1, name="n", value=3, by="ada").run().log) == length
    assert resume(run).output == [2, 1]


def corrected_while_waiting(**options):
    nodes = [start(), wait("day", 60), post("small"), post("large"), post("last")]
    edges = [edge("day", "large", "amount > 5000"), *path("start", "day", "small", "last"), edge("large", "last")]
    run = Simulation(flow(nodes, edges), {"amount": 100}, **options).run(until=0).signal("pause")
    return change(run, "day", amount=8000)


def test_a_retry_makes_the_change_again_so_that_it_does_not_pay_the_other_way():
    failed = resume(corrected_while_waiting(answer=failing("last")))
    second = failed.retry(answer=failing("last"))
    assert (failed.calls, second.calls, second.retry().calls) == (["large", "last"], ["last"], ["last"])


def test_a_change_outlives_a_run_that_was_cancelled_before_it_took_effect():
    assert corrected_while_waiting().signal("cancel").run().retry().calls == ["large", "last"]


def test_a_backtest_judges_the_draft_by_the_changed_value():
    run = change(simulate(expense(), {"amount": 100}, breakpoints=["tax"]), "tax", amount=8000)
    draft = expense()
    draft["edges"][1]["when"] = "amount > 9000"
    assert verdict(resume(run)) == "same"
    assert verdict(run, draft)[0] == "changed"


def test_any_run_that_is_stepped_through_and_changed_is_recovered_and_replayed_exactly():
    changes = 0
    for seed, plan in plans(range(60), wild=True):
        pick, script = Random(seed), world(seed, failures=True)
        run = simulate(plan, breakpoints=pick.sample(sorted(plan.nodes), 3), **script)
        while not run.end:
            for position in list(positions(run.engine.state))[:2]:
                run.signal("change", key=position.key, seq=position.seq, name="a", value=pick.randrange(3), by="ada")
            rebuilt = Simulation(plan, log=run.run().log, calls_survive=True, **script)
            how = pick.choice([{}, {"step": True}])
            assert resume(run, **how).log == resume(rebuilt, **how).log, seed
        changes += sum("changed" in entry for entry in run.log)
        assert_replays_exactly(run, seed)
    assert changes > 100


def test_a_pinned_node_gives_its_pin_and_does_nothing():
    nodes = [
        start(),
        post("pay"),
        assign("rate", rate="${1 / 0}"),
        node("ok", "condition", config={"expression": "true"}),
    ]
    edges = [*path("start", "pay", "rate", "ok"), edge("ok", "end", port="no")]
    pins = {"pay": Leave("out", {"id": 7}), "rate": Leave("out", {"rate": 2}), "ok": Leave("no", output=False)}
    run = simulate(flow([*nodes, end("${nodes.pay.output.id * rate}")], edges), pins=pins)
    assert (run.output, run.calls) == (14, [])
    assert [step["node"] for step in run.steps if step.get("pinned")] == ["pay", "rate", "ok"]


def test_a_field_that_an_approvals_pin_leaves_out_keeps_its_value():
    fields = [{"name": name, "type": "number"} for name in ("amount", "tip", "code")]
    nodes = [start(*fields[:2]), node("ask", "approval", config={"title": "?", "assignees": ["ada"], "fields": fields})]
    edges = [edge("start", "ask"), *(edge("ask", "end", port=port) for port in ("approved", "rejected"))]
    pins = {"ask": Leave("approved", {"values": {"tip": 2}})}
    run = simulate(flow([*nodes, end("${[amount, tip, code]}")], edges), {"amount": 7, "tip": 1}, pins=pins)
    assert run.output == [7, 2, None]


def test_going_over_a_run_again_keeps_what_came_before_and_beside():
    nodes = [start(), post("pay"), post("here"), post("after"), wait("later", 9), post("beside")]
    edges = [*path("start", "pay", "here", "after"), *path("start", "later", "beside")]
    run = simulate(flow(nodes, edges))
    assert again_from(run, "here").calls == ["here", "after"]
    with_new_node = flow([*nodes, post("new")], [*edges[:2], *path("here", "new", "after"), *edges[3:]])
    assert again_from(run, "new", draft=with_new_node).calls == ["new", "after"]


def test_going_over_a_loop_again_begins_at_the_chosen_pass_and_fetches_nothing_twice():
    body = [call(name, f"https://shop.example/{name}${{item}}", parent="loop") for name in ("get", "use")]
    run = simulate(flow([start(), for_each("loop", "[1, 2, 3]"), *body, post("last")]))
    second_use = [step["seq"] for step in run.steps if step["node"] == "use"][1]
    assert again_from(run, "use", second_use).calls == ["use2", "use3", "last"]
    assert again_from(run, "loop").calls == run.calls
