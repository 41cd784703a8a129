"""What a draft makes of a recorded run."""

from collections import Counter
from copy import deepcopy
from itertools import count, pairwise
from random import Random

import pytest

from flowstudio.sdk import from_json, to_json
from runs.debugger.comparison import compare
from runs.debugger.replay import replay
from runs.debugger.tape import Tape
from runs.debugger.values import differences
from runs.debugger.verdicts import judge
from runs.engine.scribe import Terms
from tests.engine.simulator import Simulation, outage, plan_of, simulate
from tests.engine.test_properties import plans, world
from tests.runs.flows import assign, call, edge, end, expense, flow, for_each, node, path, start, wait

SHOP = "https://shop.example"


def tape_of(run, recording=None):
    return Tape(run.plan, Terms(run.given, recording=recording), run.log)


def verdict(run, draft=None, env=None):
    """With its reason and the node, unless it is the same."""
    tape = tape_of(run)
    found, cause = judge(tape.trace, replay(tape, plan_of(draft) if draft else run.plan, env or {}))
    return (found, cause.reason, cause.step and cause.step.node.id) if cause else found


def edited(document, node_id, config=None, **keys):
    document = deepcopy(document)
    (found,) = (each for each in document["nodes"] if each["id"] == node_id)
    found |= keys | {"config": found["config"] | (config or {})}
    return document


def assert_replays_exactly(run, seed, recording=None):
    tape = tape_of(run, recording)
    replayed = replay(tape, run.plan, {})
    assert judge(tape.trace, replayed) == ("same", None), seed
    when = [[(step.place, step.facts["at"]) for step in trace.steps.values()] for trace in (tape.trace, replayed.trace)]
    assert when[0] == when[1], seed


class Unsteady(Simulation):
    """Like a real worker: moves take time, and answers and signals come between any two of them."""

    def run_with(self, pick):
        engine = self.engine
        while not engine.state.end:
            self.now += pick.choice([0, 0, 1, 400])
            if pick.random() < 0.01:
                self.signal(pick.choice(["pause", "pause", "pause", "cancel"]))
            elif engine.state.paused and pick.random() < 0.3:
                self.signal("resume")
            elif pick.random() < 0.01:
                engine.postpone_unsent(self.now)
            elif pick.random() < 0.005:
                self.in_flight.clear()
                engine.begin({}, {}, self.now)
            elif due := [seq for seq, (at, _) in self.in_flight.items() if at <= self.now]:
                seq = pick.choice(due)
                engine.answer(seq, self.in_flight.pop(seq)[1], [], self.now)
            else:
                engine.move(self.now)
            if pick.random() < 0.7:
                self._commit()
        self._commit()
        return self


def with_writes(plan, pick):
    """Some of its calls become ones that must not be repeated."""
    for each in plan.nodes.values():
        if each.type.type == "http" and pick.random() < 0.5:
            each.settings.fixed["method"] = "POST"
    return plan


def test_an_unchanged_draft_does_what_any_run_did_at_the_same_times():
    seen = Counter()
    for seed, plan in plans(range(150), wild=True):
        pick = Random(seed)
        run = Unsteady(with_writes(plan, pick), **world(seed, failures=True)).run_with(pick)
        assert_replays_exactly(run, seed)
        seen.update({run.end["status"], *(key for entry in run.log for key in entry)})
        if run.end["status"] != "succeeded":
            settled = {doubt["seq"]: pick.random() < 0.5 for doubt in run.engine.state.unknown}
            retry = run.retry(settled=settled, now=run.now + 5000, **world(seed + 1, failures=True))
            assert_replays_exactly(retry, seed, run.recording)
            seen.update({key for entry in retry.log for key in entry})
    assert seen.keys() >= {"succeeded", "failed", "cancelled", "cancels", "uncertain", "reused", "passes", "signal"}


def test_any_draft_gets_a_verdict_against_any_run():
    drafts, verdicts = plans(range(60), wild=True), Counter()
    for (seed, plan), (_, draft) in pairwise(drafts):
        tape = tape_of(simulate(plan, **world(seed, failures=True)))
        replayed = replay(tape, draft, {})
        found, cause = judge(tape.trace, replayed)
        assert from_json(to_json(compare(tape.trace, replayed.trace, cause)))["after"]["nodes"], seed
        verdicts[found] += 1
    assert verdicts.keys() >= {"changed", "unknown"}


ORDER = flow([start(), call("look", f"{SHOP}/order"), wait("rest", 60), end("${nodes.look.output.body}")])


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (edited(ORDER, "look", name="Look up"), "same"),
        (edited(ORDER, "rest", {"seconds": 7200}), "same"),
        (edited(ORDER, "look", timeout=5), "same"),
        (edited(ORDER, "look", timeout=1), ("unknown", "time_limit", "look")),
        (edited(ORDER, "look", {"url": f"{SHOP}/other"}), ("unknown", "changed_request", "look")),
        (edited(ORDER, "end", {"output": "other"}), ("changed", "result", None)),
        (edited(ORDER, "rest", {"seconds": "${1 / 0}"}), ("changed", "status", "rest")),
        (flow([*ORDER["nodes"][:2], call("new", SHOP), *ORDER["nodes"][2:]]), ("unknown", "no_recording", "new")),
        (flow([*ORDER["nodes"][:2], assign("new", x=1), *ORDER["nodes"][2:]]), ("changed", "edge", "look")),
        (flow([*ORDER["nodes"], call("new", SHOP)], [*ORDER["edges"], edge("look", "new", "false")]), "same"),
    ],
)
def test_edits(draft, expected):
    assert verdict(simulate(ORDER, takes=lambda _step: 2000), draft) == expected


def test_a_difference_before_a_step_with_no_recording_is_a_change():
    document = edited(expense(), "manager", type="http")
    document["nodes"][2]["config"] = {"url": SHOP}
    draft = deepcopy(document)
    draft["edges"][1]["when"] = "amount > 3000"
    assert verdict(simulate(document, {"amount": 4000}), draft) == ("changed", "edge", "tax")


def test_a_shorter_wait_wins_a_race_only_if_the_call_took_longer():
    nodes = [start(), call("ask", SHOP), wait("patience", 10), end(join="first")]
    race = flow(nodes, [*path("start", "ask", "end"), *path("start", "patience", "end")])
    run = simulate(race, takes=lambda _step: 3000)
    assert verdict(run, edited(race, "patience", {"seconds": 4})) == "same"
    assert verdict(run, edited(race, "patience", {"seconds": 2})) == ("changed", "edge", "patience")
    unanswered = simulate(race, takes=lambda _step: 60_000)
    assert verdict(unanswered, edited(race, "patience", {"seconds": 9})) == "same"
    assert verdict(unanswered, edited(race, "patience", {"seconds": 11})) == ("unknown", "no_recording", "ask")


def test_each_attempt_needs_a_recording():
    document, attempts = flow([start(), call("ask", SHOP, retry={"attempts": 2}), end()]), count()
    second_time = simulate(document, answer=lambda _step: "ok" if next(attempts) else outage())
    assert verdict(second_time, edited(document, "ask", retry={"attempts": 3, "wait": 9})) == "same"
    assert verdict(second_time, edited(document, "ask", retry={"attempts": 1})) == ("changed", "status", "ask")
    never = simulate(document, answer=lambda _step: outage())
    assert verdict(never, edited(document, "ask", retry={"attempts": 3})) == ("unknown", "no_recording", "ask")


def test_a_loop_with_other_passes_is_a_change():
    each = flow([start(), for_each("loop", "[1, 2]"), call("ask", SHOP + "/${item}", parent="loop"), end()])
    assert verdict(simulate(each), edited(each, "loop", {"items": "[3]"})) == ("changed", "passes", "loop")
    assert verdict(simulate(each), edited(each, "loop", {"concurrency": 2})) == "same"
    again = flow([start(), node("loop", "repeat", config={"until": "index > 0"}), assign("x", "loop", x=1), end()])
    for until in ("true", "index > 1"):
        assert verdict(simulate(again), edited(again, "loop", {"until": until})) == ("changed", "passes", "loop")


def test_the_time_and_the_workspace_values_are_those_of_then():
    document = flow([start(), wait("rest", 5), end(["${now()}", "${env.rate}", "${env.late ?? 0}"])])
    run = simulate(document, env={"rate": 2}, now=1_800_000_000_000)
    assert verdict(run, env={"rate": 3, "late": 1}) == "same"
    by_a_new_name = edited(document, "end", {"output": ["${now()}", "${env.renamed}", 0]})
    assert verdict(run, by_a_new_name, {"renamed": 2}) == "same"


def test_a_run_that_was_ended_from_outside_ends_so_again():
    run = Simulation(ORDER).run(until=0)
    error = {"code": "kept_crashing", "message": "", "node": None}
    run.log.append({"n": len(run.log) + 1, "kind": "end", "at": 5, "status": "failed", "error": error})
    assert verdict(run) == "same"


def test_a_draft_that_runs_away_is_stopped(monkeypatch):
    monkeypatch.setattr("runs.debugger.replay.SPARE_ENTRIES", 50)
    document = flow([start(), for_each("loop", "[1]"), assign("x", "loop", x=1), end()])
    tape = tape_of(simulate(document))
    assert replay(tape, plan_of(edited(document, "loop", {"items": "range(0, 1000)"})), {}).gap.reason == "too_long"


def test_values_differ_by_meaning():
    before, after = from_json('[{"a": 1, "b": [true, 2], "c": 3}, {"c": 3.0, "b": [1], "a": 1}]')
    assert [found.path for found in differences(before, after)] == [("b", 0), ("b", 1)]
