"""Seeded random flows: validation never raises, and its quick fork rule agrees with the slow definition."""

import random
from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations

import pytest

from designer.gallery import templates
from designer.graph.validation import check
from flowstudio.sdk import Json, from_json, to_json
from tests.designer.sketch import sketch

ODD_VALUES = [
    *(None, True, 0, -1, 10**30, Decimal("0.5"), Decimal("1e999"), [], {}, [[]], [None], [{}], {"": None}, {"id": []}),
    *("", " ", "\0", "{x}", "${", "${nodes.start}", "x >", "start", "end", "error", "for_each", "repeat", "pay", "all"),
]
KEYS = [
    "id",
    "type",
    "parent",
    "config",
    "port",
    "when",
    "from",
    "to",
    "retry",
    "save_as",
    "disabled",
    "node_id",
    "label",
]


def containers(value: object) -> Iterator[list | dict]:
    if isinstance(value, list | dict):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


def damage(flow: Json, chance: random.Random) -> None:
    holder = chance.choice(list(containers(flow)))
    odd = from_json(to_json(chance.choice([*ODD_VALUES, *(node for node in flow.values() if node is not holder)])))
    if isinstance(holder, list):
        holder.insert(chance.randint(0, len(holder)), from_json(to_json(chance.choice([odd, *holder]))))
    elif holder and chance.random() < 0.2:
        del holder[chance.choice(list(holder))]
    else:
        holder[chance.choice([*holder, *KEYS])] = odd


def damaged(original: Json, chance: random.Random) -> Json:
    flow = from_json(to_json(original))
    for _ in range(chance.choice([1, 1, 2, 6])):
        damage(flow, chance)
    return flow


@pytest.mark.parametrize("seed", range(5))
def test_no_document_makes_validation_raise(seed):
    chance = random.Random(seed)
    for _ in range(300):
        flow = damaged(chance.choice(list(templates("en").values())), chance)
        before = to_json(flow)

        document, problems = check(flow)

        assert (document is None) == any(problem.severity == "error" for problem in problems)
        assert to_json([problem.as_json() for problem in problems])
        assert to_json(flow) == before
        if document:
            assert check(from_json(to_json(document)))[0] == document


def test_a_damaged_draft_is_saved_as_it_is_or_refused(api):
    chance = random.Random(0)
    flow = api.post("gallery/stock-reorder/").expect(201)
    path, base = f"flows/{flow['id']}/", flow["document"]
    for _ in range(60):
        assert api.post(f"{path}merge/", {"base": base, "document": damaged(base, chance)}).status in (200, 400, 409)
        sent = damaged(base, chance)
        reply = api.put(path, {"revision": api.get(path).expect(200)["revision"], "document": sent})
        if reply.status != 400:
            assert api.get(path).expect(200) == reply.expect(200)
            assert reply.json["document"]["nodes"] == (sent.get("nodes") or [])


def paths(flow: Json, path: list[str], goal: str, avoiding: str) -> Iterator[list[str]]:
    if path[-1] == goal:
        yield path
    elif path[-1] != avoiding:
        for edge in flow["edges"]:
            if edge["from"] == path[-1] and edge["to"] not in path:
                yield from paths(flow, [*path, edge["to"]], goal, avoiding)


def leaves_fork(flow: Json, fork: Json) -> bool:
    """The rule, word for word."""
    edges = [edge for edge in flow["edges"] if edge["from"] == fork["id"]]
    meetings = [node["id"] for node in flow["nodes"] if node is not fork and node.get("join") != "each"]
    return any(
        any(paths(flow, [one["to"]], fork["id"], meeting))
        and any(
            set(first) & set(second) == {meeting}
            for first in paths(flow, [one["to"]], meeting, fork["id"])
            for second in paths(flow, [other["to"]], meeting, fork["id"])
        )
        for one, other in permutations(edges, 2)
        if ("when" in one) == ("when" in other) and ("when" not in one or fork.get("route") == "all")
        for meeting in meetings
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_fork_rule_agrees_with_its_definition(seed):
    chance = random.Random(seed)
    refused = 0
    for _ in range(300):
        ids = [f"n{number}" for number in range(chance.randint(3, 8))]
        wires = [
            f"{chance.choice(ids)} > {chance.choice(ids)}{chance.choice(['', '', ' if x'])}"
            for _ in range(chance.randint(len(ids), 2 * len(ids)))
        ]
        details = {node_id: chance.choice([{}, {}, {"join": "each"}, {"route": "all"}]) for node_id in ids}
        flow = sketch("; ".join(["start > n0", *wires]), **details)

        found = {problem.place["node"] for problem in check(flow)[1] if problem.code == "leaves_fork"}

        assert found == {node["id"] for node in flow["nodes"] if leaves_fork(flow, node)}, wires
        refused += bool(found)
    assert refused > 10
