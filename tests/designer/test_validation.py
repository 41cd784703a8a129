from decimal import Decimal

import pytest

from designer.graph.validation import check
from flowstudio.sdk import Json, from_json, to_json
from tests.designer.sketch import codes, for_each, inputs, only, sets, sketch

QUESTION = {"type": "condition", "config": {"expression": "1 < 2"}}
REPEAT = {"type": "repeat", "config": {"until": "n > 3"}}


def one(**node: object) -> Json:
    return sketch("start > a", a=node)


def asking(**entry: object) -> Json:
    return sketch("", start={"config": {"inputs": [entry]}})


def tipping(wires: str = "start > a", formula: str = "1", **tip: object) -> Json:
    declared = [{"name": "tip", "type": "number", "label": "Gratuity"} | tip]
    return sketch(wires, start={"config": {"inputs": declared}}, a=sets(total=f"${{{formula}}}"))


def mended(flow: Json, edits: list[Json]) -> Json:
    """The flow after a fix, applied as the designer applies it."""
    flow = from_json(to_json(flow))
    for edge in flow["edges"]:
        edge.setdefault("id", f"{edge['from']}-{edge['to']}")
    for edit in edits:
        action, kind = edit["op"].split("_")
        parts = flow[f"{kind}s"]
        ids = [part["id"] for part in parts]
        if action == "add":
            parts.append(edit[kind])
            continue
        place = ids.index(edit["id"])
        part = parts.pop(place)
        if action == "set":
            parts.insert(place, {key: value for key, value in (part | edit["values"]).items() if value is not None})
        elif action == "move":
            parts.insert(ids.index(edit["before"]), part)
    return flow


ERRORS = [
    ("bad_document", []),
    ("bad_document", {"name": "x", "nodes": {"start": {}}}),
    ("bad_document", one(type=None)),
    ("bad_document", one(name=2027)),
    ("bad_document", one(position={"x": "left", "y": 0})),
    ("too_large", sketch("", **{f"n{number}": {} for number in range(2001)})),
    ("too_large", one(config={"values": from_json("[" * 70 + "]" * 70)})),
    ("no_start", sketch("a > b")),
    ("several_starts", sketch("start > a", again={"type": "start"})),
    ("duplicate_id", sketch("start > a", b={"id": "a"})),
    ("unknown_key", one(timout=3)),
    ("unknown_key", one(retry={"attemps": 3})),
    ("unknown_key", one(config={"value": {}})),
    ("unknown_key", one() | {"setings": {}}),
    ("unknown_key", asking(name="a", requierd=True)),
    ("unknown_type", one(type="sett")),
    ("unknown_node", sketch("start > a", a={"id": "b"})),
    ("unknown_node", one(**sets(x="${nodes.gone.output}"))),
    ("unknown_node", sketch("", start={}, a={"parent": "gone"})),
    ("unknown_port", sketch("start > q; q:yess > a", q=QUESTION)),
    ("unknown_port", sketch("start > end; end > a")),
    ("crosses_loop", sketch("start > loop; loop > a", loop=for_each(), a=sets("loop"))),
    ("bad_parent", sketch("start > a", b=sets("a"))),
    ("bad_parent", sketch("", start={}, a=for_each("a"))),
    ("bad_parent", sketch("", start={}, a=for_each("b"), b=for_each("a"))),
    ("bad_parent", sketch("start > loop", loop=for_each(), end={"parent": "loop"})),
    ("bad_parent", sketch("start > l0", l0=for_each(), **{f"l{n + 1}": for_each(f"l{n}") for n in range(21)})),
    ("cannot_disable", one(**QUESTION, disabled=True)),
    ("cannot_disable", sketch("", start={"disabled": True})),
    ("reserved_name", one(**sets(input=1))),
    ("reserved_name", one(save_as="item")),
    ("reserved_name", asking(name="env")),
    ("bad_expression", one(**sets(x="${1 +}"))),
    ("bad_expression", sketch("start > a if nope(1)")),
    ("bad_config", one(type="condition", config={"expression": " "})),
    ("bad_config", one(type="condition", config={"expression": True})),
    ("bad_config", one(type="wait")),
    ("bad_config", one(type="wait", config={"seconds": 1, "time": "2030-01-01"})),
    ("bad_config", one(type="wait", config={"seconds": -1})),
    ("bad_config", one(type="wait", config={"seconds": "soon"})),
    ("bad_config", one(type="wait", config={"time": "tomorrow"})),
    ("bad_config", one(**for_each(on_failure="ignore"))),
    ("bad_config", one(**for_each(concurrency=5000))),
    ("bad_config", one(config={"values": "${x}"})),
    ("bad_config", one(join="some")),
    ("bad_config", one(timeout=0)),
    ("bad_config", one(timeout=Decimal("1e999"))),
    ("bad_config", one(retry={"attempts": 2, "waits": [1, 2, 3]})),
    ("bad_config", one(breaker={"failures": 3})),
    ("bad_config", one() | {"settings": {"max_visits": 0}}),
    ("bad_config", one() | {"format": 2}),
    ("bad_config", one() | {"name": " "}),
    ("bad_config", one() | {"key": "a/b"}),
    ("bad_config", asking(type="text")),
    ("bad_config", asking(name="a", type="integer")),
    ("bad_config", asking(name="a", type="number", default="many")),
    ("bad_config", asking(name="a", type="choice", choices="red, green")),
    ("bad_config", sketch("", start=inputs("a", "a"))),
    ("lost_update", sketch("start > loop", start=inputs("total"), loop=for_each(), add=sets("loop", total=1))),
    ("lost_update", sketch("start > a; a > loop", a=sets(n=0), loop=for_each(), b={"parent": "loop", "save_as": "n"})),
    (
        "lost_update",
        sketch("start > a; a > loop", a=sets(n=0), loop=for_each(), r=REPEAT | {"parent": "loop"}, b=sets("r", n=1)),
    ),
    ("leaves_fork", sketch("start > f; f > a; f > b; a > f if x; a > pay; b > pay")),
]

WARNINGS = [
    ("unreachable", sketch("start > a", b={})),
    ("disabled_node", one(disabled=True)),
    ("no_otherwise", sketch("start > a if x")),
    ("no_otherwise", sketch("start > q; q:yes > a", q=QUESTION)),
    ("cycle_without_exit", sketch("start > a; a > b; b > a")),
    ("cycle_without_exit", sketch("start > a; a > b; b > a; b > end")),
    ("shadowed_edge", sketch("start > a if amount > 0; start > b if amount > 1000; start > c")),
    ("shadowed_edge", sketch("start > a if -5 <= x; start > b if y && x == -5; start > c")),
    ("shadowed_edge", sketch("start > a if kind == 'x'; start > b if kind=='x'; start > c")),
    ("shadowed_edge", sketch("start > a if true; start > b if x")),
    ("maybe_missing", sketch("start > a if y; start > b; a > b", a=sets(x=1), b=sets(z="${x}"))),
    ("maybe_missing", sketch("start > a if y; start > b; a > b", b=sets(z="${nodes.a.output}"))),
    ("maybe_missing", sketch("start > a; start > b", a=sets(x=1), b=sets(z="${x}"))),
    ("maybe_missing", sketch("start > a; a:error > b", a={"save_as": "x"}, b=sets(z="${x}"))),
    ("maybe_missing", sketch("start > loop; loop > b", loop=for_each(), a=sets("loop", x=1), b=sets(z="${x}"))),
    ("maybe_missing", one(**sets(x="${item}"))),
    ("maybe_missing", one(**sets(x="${y}", y=1))),
    *(("maybe_empty", tipping(formula=each)) for each in ("42 + tip", "[input.tip * 2]", "round(tip)", "-tip")),
    ("maybe_empty", tipping("start > a if tip > 5; start > b")),
]

SOUND = [
    *(tipping(formula=each) for each in ("42 + (tip ?? 0)", "sum(42, tip)", "tip ? tip * 2 : 0", "tip == 5")),
    tipping(formula="42 + tip", default=0),
    tipping(formula="map([1], tip => tip + 1)"),
    tipping("start > a if tip != null; start > b", "42 + tip"),
    tipping("start > b if is_empty(tip); start > a if tip > 5; start > b"),
    one(**sets(x=1, y="${x + whatever_was_sent}")),
    one(type="wait", config={"seconds": "${delay}", "time": ""}, retry={"waits": [Decimal("0.5"), 2]}),
    sketch("start > a if x > 1000; start > b if x > 0; start > c"),
    sketch("start > a if x > 5; start > b if x >= 5; start > c"),
    sketch("start > a if x > 0; start > b if x > 9; start > c", start={"route": "all"}),
    sketch("start > q; q:yes > a if x; q > b if x; q > c", q=QUESTION),
    sketch("start > a; a > b; b > a if x; b > end"),
    sketch("start > a if y; start > b; a > b", a=sets(x=1), b=sets(z="${x ?? 0}")),
    sketch("start > a if y; start > b; a > c; b > c", a=sets(x=1), b=sets(x=2), c=sets(z="${x}")),
    sketch("start > a; start > b; a > c; b > c", a=sets(x=1), b=sets(y=2), c=sets(z="${x + y}")),
    sketch("start > a; a:error > b", b=sets(z="${nodes.a.output.error}")),
    sketch("start > loop; loop > b", loop=for_each(collect="x"), a=sets("loop", x="${nodes.loop.item}"), b=sets(x=1)),
    sketch("start > loop; q > keep if item > 1", loop=for_each(collect="item"), q=sets("loop"), keep=sets("loop")),
    sketch("start > a; a > r; r > b", a=sets(n=0), r=REPEAT, add=sets("r", n="${n + 1}", m=1), b=sets(z="${m}")),
    sketch("start > f; f > a; f > b; a > j; b > j; j > f if x; j > end"),
    sketch("start > f; f > a; f > b; a > f if x; a > j; b > j", j={"join": "each"}),
    sketch("start > f; f > a; f > b; a > f if x; a > end; b > end"),
]


@pytest.mark.parametrize(("code", "flow"), ERRORS)
def test_an_error_refuses_the_flow(code, flow):
    document, problems = check(flow)
    assert document is None
    assert (problems[0].code, problems[0].severity) == (code, "error")


@pytest.mark.parametrize(("code", "flow"), WARNINGS)
def test_a_warning_lets_it_run(code, flow):
    assert codes(flow) == [code]
    assert check(flow)[0] is not None


@pytest.mark.parametrize("flow", SOUND)
def test_a_sound_flow_has_no_problem(flow):
    assert codes(flow) == []


@pytest.mark.parametrize(("code", "flow"), [case for case in ERRORS + WARNINGS if check(case[1])[1][0].fix])
def test_a_fix_mends_its_problem(code, flow):
    fix = check(flow)[1][0].fix
    assert code not in codes(mended(flow, fix.edits))


def test_every_problem_is_reported_at_once_and_errors_come_first():
    flow = sketch("b > a if x >; a > gone", a={"type": "sett", "join": 7, "nmae": "A"}, gone={"id": "other"})
    assert codes(flow) == [
        *("bad_config", "unknown_key", "no_start", "unknown_type", "unknown_node", "bad_expression"),
        "no_otherwise",
    ]


def test_a_problem_names_the_node_the_field_and_the_position():
    problem = only("bad_expression", one(name="Add tax", **sets(tax="Tax: ${amount * }"))).as_json()
    assert problem["message"].startswith("“Add tax”, tax: ")
    assert (problem["node"], problem["field"], problem["position"]) == ("a", "values", 16)


def test_an_input_that_may_be_empty_goes_by_its_label():
    assert "“Gratuity” may be left out" in str(only("maybe_empty", tipping(formula="42 + tip")).phrase)


def test_the_nearest_known_word_is_suggested():
    assert str(only("unknown_key", one(name="Pay", timout=3)).phrase) == (
        "“Pay”: There is no setting called “timout”. Did you mean “timeout”?"
    )
    misspelt = sketch("start > a", start=inputs("amount"), a=sets(x="${amuont}"))
    assert str(only("maybe_missing", misspelt).phrase).endswith("Did you mean “amount”?")


def test_a_checked_document_has_a_key_and_edge_ids_and_no_blank_settings():
    flow = sketch("start > a; start > a", a=for_each(collect="", batch=None)) | {"name": "客户 Refunds (EU)"}
    document, _ = check(flow)
    assert document.key == "客户-refunds-eu"
    assert [edge.id for edge in document.edges] == ["start-a", "start-a-2"]
    assert document.nodes[1].config == {"items": "[1, 2]"}


def test_the_largest_flow_needs_no_recursion():
    steps = "; ".join(f"n{number} > n{number + 1}" for number in range(1997))
    assert codes(sketch(f"start > n0; {steps}; n1997 > n0 if x; n1997 > end", n0=sets(x=1))) == []
