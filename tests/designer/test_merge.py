import random
from collections.abc import Callable
from decimal import Decimal
from itertools import count

import pytest

from designer.graph.ids import with_edge_ids
from designer.graph.merge import Conflict, merge
from flowstudio.sdk import Json, from_json, to_json
from tests.designer.sketch import for_each, sets, sketch

BASE = sketch(
    "start > a; a > b if x; a > c if y; a > loop if z; b > end; c > end; in1 > in2",
    b=sets(p=1, q=2),
    loop=for_each(),
    in1=sets("loop"),
    in2=sets("loop"),
)
BASE["edges"] = with_edge_ids(BASE["edges"])

Edit = Callable[[Json], object]


def edited(*edits: Edit) -> Json:
    flow = from_json(to_json(BASE))
    for edit in edits:
        edit(flow)
    return flow


def part(flow: Json, part_id: str) -> Json:
    return next(each for each in flow["nodes"] + flow["edges"] if each["id"] == part_id)


def change(part_id: str, **values: object) -> Edit:
    return lambda flow: part(flow, part_id).update(values)


def wire(source: str, target: str, edge_id: str = "new") -> Edit:
    return lambda flow: flow["edges"].append({"id": edge_id, "from": source, "to": target})


def try_first(edge_id: str) -> Edit:
    return lambda flow: flow["edges"].sort(key=lambda edge: edge["id"] != edge_id)


def delete(node_id: str) -> Edit:
    def edit(flow: Json) -> None:
        gone = {node["id"] for node in flow["nodes"] if node_id in (node["id"], node.get("parent"))}
        flow["nodes"] = [node for node in flow["nodes"] if node["id"] not in gone]
        flow["edges"] = [edge for edge in flow["edges"] if not {edge["from"], edge["to"]} & gone]

    return edit


def keeping_mine(merged: Json, conflicts: list[Conflict]) -> Json:
    flow = dict(merged)
    for conflict in conflicts:
        if conflict.kind == "flow":
            flow[conflict.id] = conflict.mine
        else:
            parts = {each["id"]: each for each in flow[f"{conflict.kind}s"]} | {conflict.id: conflict.mine}
            flow[f"{conflict.kind}s"] = list(filter(None, parts.values()))
    return flow


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (change("a", name="A"), change("b", name="B")),
        (change("a", name="A"), change("a", join="all")),
        (change("a", name="A"), change("a", name="A")),
        (change("a-b", when="x > 1"), try_first("a-c")),
        (wire("a", "end", "mine"), wire("a", "end", "theirs")),
        (delete("b"), delete("c")),
        (delete("b"), change("b", position={"x": 1, "y": 2})),
        (change("a", position={"x": 1, "y": 2}), change("a", position={"x": 3, "y": 4})),
        (lambda flow: flow.update(name="Renamed"), lambda flow: flow.update(settings={"max_visits": 3})),
        (
            lambda flow: part(flow, "loop")["config"].update(items="[3]"),
            lambda flow: part(flow, "loop")["config"].update(collect="item"),
        ),
    ],
    ids=count(),
)
def test_edits_that_do_not_clash_are_both_kept(mine, theirs):
    assert merge(BASE, edited(mine), edited(theirs)) == (edited(theirs, mine), [])


@pytest.mark.parametrize(
    ("mine", "theirs", "contested"),
    [
        (change("a", name="Mine"), change("a", name="Theirs"), {"a"}),
        (change("b", **sets(q=2, p=1)), change("b", **sets(p=True, q=2)), {"b"}),
        (change("b", name="B"), delete("b"), {"b", "a-b", "b-end"}),
        (delete("b"), wire("c", "b"), {"b", "a-b", "b-end", "new"}),
        (delete("loop"), change("in2", name="In"), {"loop", "in1", "in2", "a-loop", "in1-in2"}),
        (change("c", parent="loop"), delete("loop"), {"c", "loop", "in1", "in2", "a-loop", "in1-in2"}),
        (try_first("a-c"), try_first("a-loop"), {"edges"}),
        (lambda flow: flow.update(name="Mine"), lambda flow: flow.update(name="Theirs"), {"name"}),
    ],
    ids=count(),
)
def test_a_clash_is_a_conflict_that_holds_both_sides(mine, theirs, contested):
    merged, conflicts = merge(BASE, edited(mine), edited(theirs))
    assert {conflict.id for conflict in conflicts} == contested
    assert contents(merged) == contents(edited(theirs))
    assert contents(keeping_mine(merged, conflicts)) == contents(edited(mine))


def test_a_conflict_keeps_the_edits_to_that_node_that_do_not_clash():
    mine, theirs = edited(change("a", name="Mine", join="all")), edited(change("a", name="Theirs", timeout=5))
    (conflict,) = merge(BASE, mine, theirs)[1]
    assert conflict.mine == {"id": "a", "type": "set", "name": "Mine", "join": "all", "timeout": 5}
    assert conflict.theirs == conflict.mine | {"name": "Theirs"}


def test_each_side_may_reorder_the_edges_of_a_different_node():
    base = edited(wire("b", "c"))
    merged, conflicts = merge(base, edited(wire("b", "c"), try_first("a-c")), edited(wire("b", "c"), try_first("new")))
    assert conflicts == []
    assert [edge["id"] for edge in merged["edges"] if edge["from"] == "a"] == ["a-c", "a-b", "a-loop"]
    assert [edge["id"] for edge in merged["edges"] if edge["from"] == "b"] == ["new", "b-end"]


def test_a_number_written_another_way_is_no_edit():
    base, theirs = edited(change("a", timeout=5)), edited(change("a", timeout=Decimal("5.0")))
    assert merge(base, edited(change("a", timeout=9)), theirs) == (edited(change("a", timeout=9)), [])


def contents(flow: Json) -> Json:
    return {each["id"]: each for each in flow["nodes"] + flow["edges"]} | {"": flow["name"]}


def random_side(chance: random.Random, side: str) -> Json:
    flow = edited()
    for number in range(chance.randint(0, 4)):
        node, other = chance.choices([node["id"] for node in flow["nodes"]], k=2)
        edits = [
            delete(node),
            change(node, **{chance.choice(["name", "save_as"]): chance.choice("xy")}),
            wire(node, other, f"{side}-edge-{number}"),
            lambda flow, new=f"{side}-node-{number}": flow["nodes"].append({"id": new, "type": "set"}),
        ]
        if flow["edges"]:
            edge = chance.choice(flow["edges"])["id"]
            edits += [try_first(edge), change(edge, **{chance.choice(["from", "to"]): other})]
        chance.choice(edits)(flow)
    return flow


def dangles(flow: Json) -> bool:
    named = {each.get(link) for each in flow["nodes"] + flow["edges"] for link in ("from", "to", "parent")}
    return not named <= {None, *(node["id"] for node in flow["nodes"])}


@pytest.mark.parametrize("seed", range(4))
def test_the_laws_of_merging(seed):
    chance = random.Random(seed)
    for _ in range(250):
        mine, theirs = random_side(chance, "my"), random_side(chance, "their")
        assert merge(BASE, mine, BASE) == merge(BASE, BASE, mine) == merge(BASE, mine, mine) == (mine, [])

        merged, conflicts = merge(BASE, mine, theirs)
        swapped, swapped_conflicts = merge(BASE, theirs, mine)
        my_way = keeping_mine(merged, conflicts)
        assert bool(conflicts) == bool(swapped_conflicts)
        assert contents(my_way) == contents(swapped)
        assert not dangles(merged)
        assert not dangles(my_way)
        assert contents(mine).keys() - contents(BASE).keys() <= contents(my_way).keys()
        assert contents(theirs).keys() - contents(BASE).keys() <= contents(merged).keys()
