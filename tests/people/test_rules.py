"""The shapes of flow that are refused because a “no” could get lost."""

import random
from itertools import permutations

import pytest

from designer.graph.validation import check
from tests.designer.sketch import codes, for_each, only, sketch
from tests.designer.test_validation_properties import paths


def asks(kind="approval", parent=None, **config):
    where = {"parent": parent} if parent else {}
    return {"type": kind, "config": {"title": "Pay?", "assignees": ["maria"], **config}, **where}


BOTH = "start > a; a:approved > end; a:rejected > fail"
FAIL = {"config": {"message": "No"}}
TWO = "start > a; start > b; a:approved > pay; b:approved > pay; a:rejected > fail; b:rejected > fail; pay > end"


@pytest.mark.parametrize(
    ("wires", "nodes", "expected"),
    [
        (BOTH, {"a": asks()}, []),
        ("start > a; a > end; a:rejected > fail", {"a": asks()}, ["port_required"]),
        ("start > a; a:rejected > fail", {"a": asks()}, ["port_unwired"]),
        (BOTH, {"a": asks(deadline=60)}, ["port_unwired"]),
        (BOTH, {"a": asks(last_day="2030-01-01")}, ["port_unwired"]),
        (BOTH, {"a": asks(buttons=[{"id": "back", "label": "Send back"}])}, ["port_unwired"]),
        ("start > a; a > fail", {"a": asks("form")}, []),
        ("start > a; a > fail", {"a": asks("form", deadline=60)}, ["port_required"]),
        (TWO, {"a": asks(), "b": asks()}, ["join_required"]),
        (TWO, {"a": asks(), "b": asks(), "pay": {"join": "all"}}, []),
        (TWO, {"a": asks(), "b": asks(), "pay": {"join": "auto"}}, []),
        (TWO.replace("start > a", "start > a if x"), {"a": asks(), "b": asks()}, []),
        (BOTH, {"a": asks(assignees=[{"team": "Finance"}])}, ["bad_config"]),
        (BOTH, {"a": asks(assignees=[])}, ["bad_config"]),
        (BOTH, {"a": asks(fields=[{"name": "n", "type": "number", "default": "${x}"}])}, []),
        (BOTH, {"a": asks(fields=[{"name": "n", "type": "number", "default": "many"}])}, ["bad_config"]),
        (BOTH, {"a": asks(fields=[{"name": "n", "type": "choice", "choices": ["${x}"]}])}, ["bad_config"]),
        (BOTH, {"a": asks(fields="${x}")}, ["bad_config"]),
    ],
)
def test_shapes(wires, nodes, expected):
    assert codes(sketch(wires, fail=FAIL, **nodes)) == expected


def test_the_end_that_is_offered_for_an_answer_is_named_after_it():
    problem = only("port_unwired", sketch("start > a; a:approved > pay", a=asks()))
    assert problem.fix.edits[0]["node"]["name"] == "Rejected"


def test_the_first_nodes_of_a_loop_are_a_fork_and_its_outcomes_end_without_an_end():
    inside = {"parent": "loop"}
    nodes = {"loop": for_each(), "a": asks(parent="loop"), "b": inside, "pay": inside}
    wires = "start > loop; a:approved > pay; b > pay"
    assert only("port_unwired", sketch(wires, **nodes)).fix.edits[0]["node"] == {
        "id": "a-rejected-end",
        "type": "set",
        **inside,
    }
    problem = only("join_required", sketch(f"{wires}; a:rejected > no", no=inside, **nodes))
    assert problem.place == {"node": "pay", "field": "join"}


def reach(flow, starts, avoiding=()):
    found = {each for each in starts if each not in avoiding}
    while more := {edge["to"] for edge in flow["edges"] if edge["from"] in found} - found - set(avoiding):
        found |= more
    return found


def join_required(flow, join):
    """The rule, word for word."""

    def targets(source, *ports):
        return [edge["to"] for edge in flow["edges"] if edge["from"] == source and edge.get("port") in ports]

    askers = [node["id"] for node in flow["nodes"] if node["type"] == "approval"]
    forks = [
        (node["id"], targets(node["id"], port)) for node in flow["nodes"] for port in (None, "approved", "rejected")
    ]
    return any(
        any(
            set(first) & set(second) == {join}
            for one, other in permutations(branches, 2)
            for first in paths(flow, [one], join, fork)
            for second in paths(flow, [other], join, fork)
        )
        and any(
            join in reach(flow, targets(asker, "approved"), [fork])
            and any(join not in reach(flow, [lost]) for lost in reach(flow, targets(asker, "rejected"), [join]))
            for asker in reach(flow, branches, [fork, join]).intersection(askers)
        )
        for fork, branches in forks
        if fork != join
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_join_rule_agrees_with_its_definition(seed):
    chance = random.Random(seed)
    refused = 0
    for _ in range(300):
        ids = [f"n{number}" for number in range(chance.randint(4, 8))]
        askers = {node_id: asks() for node_id in chance.sample(ids[1:], 2)}
        wires = ["start > n0"]
        for _ in range(chance.randint(len(ids), 2 * len(ids))):
            source, target = chance.sample(ids, 2)
            if source > target and chance.random() < 0.8:
                source, target = target, source
            port = chance.choice([":approved", ":rejected"]) if source in askers else ""
            wires.append(f"{source}{port} > {target}")
        flow = sketch("; ".join(wires), **askers)

        found = {problem.place["node"] for problem in check(flow)[1] if problem.code == "join_required"}

        assert found == {node_id for node_id in ids if join_required(flow, node_id)}, wires
        refused += bool(found)
    assert refused > 10
