"""A diagram means the same as a flow, or says where it does not."""

import re
from collections import Counter
from itertools import combinations, count
from random import Random

import pytest

from designer.commands import convert
from designer.formats import parse_file, write_yaml
from designer.formats.bpmn.conditions import translate
from designer.graph.shape import MALFORMED
from designer.graph.validation import check
from flowstudio.sdk import Failure
from tests.designer.diagrams import HEAD, chain, claim, diagram, element, link, tasks
from tests.engine.simulator import simulate

TIMER = "<timerEventDefinition><timeDuration>{}</timeDuration></timerEventDefinition>"


def read(text):
    flow, remarks = parse_file(text.encode(), "claims.bpmn")
    return flow, " ".join(map(str, remarks))


def nodes_of(text):
    return {node["id"]: node for node in read(text)[0]["nodes"]}


def errors_of(text):
    problems = check(read(text)[0])[1]
    return {(each.code, each.place.get("node") or each.place["edge"]) for each in problems if each.severity == "error"}


def tasks_run(text, **given):
    run = simulate(read(text)[0], given)
    return (
        sorted(node for node in run.count().elements() if node.startswith("t"))
        if "error" not in run.end
        else run.failure
    )


def test_ids_names_and_the_arrangement_are_kept():
    nodes = nodes_of(claim())
    assert [(node["id"], node["name"]) for node in nodes.values()][1:3] == [("size", "Large claim?"), ("pay", "支付")]
    xs, ys = ({name: node["position"][axis] for name, node in nodes.items()} for axis in "xy")
    assert ys["s"] < ys["size"] < ys["pay"] == ys["note"] < ys["e"]
    assert xs["pay"] < xs["s"] == xs["e"] < xs["note"]
    assert errors_of(claim()) == {("placeholder", "pay")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_diagram_saved_on_windows_reads_the_same(encoding):
    saved = claim().replace("</definitions>", "<!-- 理赔 --></definitions>").replace(">\n", ">\r\n")
    assert parse_file(saved.encode(encoding), "CLAIMS.BPMN").content == read(claim())[0]


@pytest.mark.parametrize(
    ("kind", "whens", "default", "expected"),
    [
        ("exclusiveGateway", ["${a}", "${a}", None], True, ["t0"]),
        ("exclusiveGateway", ["${!a}", None, None], False, ["t1"]),
        ("exclusiveGateway", ["${!a}", "${!a}", "${a}"], True, ["t2"]),
        ("exclusiveGateway", ["${!a}", "${!a}"], False, ("failed_by_flow", "g-none")),
        ("inclusiveGateway", ["${a}", "${a}", None], True, ["t0", "t1"]),
        ("inclusiveGateway", ["${!a}", None, None], True, ["t1"]),
        ("inclusiveGateway", [None, None], True, ["t0"]),
        ("parallelGateway", ["${!a}", None], False, ["t0", "t1"]),
        ("task", ["${!a}", None, None], True, ["t1", "t2"]),
        ("task", ["${a}", None, None], True, ["t0", "t1"]),
        ("task", ["${!a}"], False, ("failed_by_flow", "g-none")),
    ],
)
def test_a_split_takes_the_flows_that_bpmn_takes(kind, whens, default, expected):
    """The default, if there is one, is the last flow."""
    ways = [tasks(f"t{place}") + link("g", f"t{place}", when) for place, when in enumerate(whens)]
    split = element(kind, "g", default=f"g_t{len(whens) - 1}" if default else "")
    assert tasks_run(diagram(split, link("s", "g"), *ways), a=True) == expected


class Blocks:
    """A random diagram of nested splits, each closed by a join, and how often BPMN would run each task."""

    def __init__(self, seed):
        self.pick, self.ids = Random(seed), count()
        self.parts, self.expected = [], Counter()
        first, _ = self.block(depth=0, tokens=1)
        self.text = diagram(link("s", first), *self.parts)

    def block(self, depth, tokens):
        """Gives its first and its last element."""
        name = f"t{next(self.ids)}"
        kind = self.pick.choice(["task", "exclusiveGateway", "inclusiveGateway", "parallelGateway", "subProcess"])
        if depth == 3 or kind == "task":
            self.parts.append(tasks(name))
            self.expected[name] = tokens
            return name, name
        if kind == "subProcess":
            outside, self.parts = self.parts, [element("startEvent", f"s{name}")]
            first, _ = self.block(depth + 1, tokens)
            self.parts = [*outside, element(kind, f"p{name}", *self.parts, link(f"s{name}", first))]
            return f"p{name}", f"p{name}"
        holds = [self.pick.random() < 0.5 for _ in range(2)]
        taken = {
            "exclusiveGateway": [holds[0], holds[1] and not holds[0], not any(holds)],
            "inclusiveGateway": [*holds, not any(holds)],
            "parallelGateway": [True] * 3,
        }[kind]
        ways = [self.block(depth + 1, tokens * each) for each in taken]
        self.parts += [
            element(kind, f"g{name}", default=f"g{name}_{ways[2][0]}"),
            element(kind, f"j{name}"),
            tasks(name),
        ]
        for (first, last), when in zip(ways, [*(f"${{{str(each).lower()}}}" for each in holds), None], strict=True):
            self.parts += [link(f"g{name}", first, when), link(last, f"j{name}")]
        self.parts.append(link(f"j{name}", name))
        self.expected[name] = tokens
        return f"g{name}", name


def test_nested_splits_and_sub_processes_run_each_task_as_often_as_in_bpmn():
    for seed in range(60):
        blocks = Blocks(seed)
        assert tasks_run(blocks.text) == sorted(blocks.expected.elements()), seed
        assert "dead end" not in read(blocks.text)[1], seed


def test_branches_that_meet_at_a_task_each_run_it_and_a_possible_deadlock_is_told():
    def meeting(split, join):
        ways = link("g", "ta", "${a}") + link("g", "tb") + chain("ta", "j", "tc") + link("tb", "j")
        return diagram(element(split, "g"), element(join, "j"), tasks("ta", "tb", "tc"), link("s", "g"), ways)

    assert tasks_run(meeting("parallelGateway", "task")) == ["ta", "tb", "tc", "tc"]
    assert "“All ways”, BPMN waits for ever" in read(meeting("exclusiveGateway", "parallelGateway"))[1]


def test_timers_people_links_and_errors_have_their_nodes():
    text = diagram(
        element("intermediateCatchEvent", "wait", TIMER.format("P1DT2H")),
        element("userTask", "ask", name="Check ${it}", vendor_candidateGroups="finance, legal"),
        element("intermediateThrowEvent", "from", '<linkEventDefinition name="A"/>'),
        element("intermediateCatchEvent", "to", '<linkEventDefinition name="A"/>'),
        element("endEvent", "e", "<errorEventDefinition/>", name="Refused"),
        chain("s", "wait", "ask", "from") + link("to", "e"),
    )
    run = simulate(read(text)[0])
    asked = run.asking[0].input
    assert (run.now, asked["title"]) == (93_600_000, "Check ${it}")
    assert asked["assignees"] == [{"group": "finance"}, {"group": "legal"}]
    assert run.reply("done").end["error"]["message"] == "Refused"


@pytest.mark.parametrize(
    "part",
    [
        *(element(kind, "x") for kind in ("serviceTask", "scriptTask", "sendTask", "receiveTask", "businessRuleTask")),
        *(element(kind, "x") for kind in ("userTask", "callActivity", "subProcess", "eventBasedGateway")),
        element("userTask", "x", vendor_assignee="ada", vendor_formKey="claim.html"),
        element("task", "x", "<multiInstanceLoopCharacteristics/>"),
        element("task", "x", "<extensionElements><vendor:executionListener/></extensionElements>"),
        element("task", "x", completionQuantity="2"),
        element("transaction", "x", tasks("inside")),
        element("endEvent", "x", "<terminateEventDefinition/>"),
        element("intermediateCatchEvent", "x", TIMER.format("P1M")),
        element("intermediateThrowEvent", "x", '<linkEventDefinition name="nowhere"/>'),
        element("boundaryEvent", "x", TIMER.format("PT1H"), attachedToRef="s"),
    ],
    ids=lambda part: re.sub(r"\W+", " ", part)[:50],
)
def test_what_cannot_run_here_blocks_the_flow(part):
    assert errors_of(diagram(part, link("s", "x"))) == {("placeholder", "x")}


def test_several_starts_and_a_foreign_condition_block_the_flow():
    text = diagram(element("startEvent", "s2"), tasks("t"), link("s", "t"), link("s2", "t", "${order.isPaid()}"))
    assert errors_of(text) == {("placeholder", "s"), ("placeholder", "s2"), ("placeholder", "s2_t")}


@pytest.mark.parametrize(
    ("written", "formula"),
    [
        ("${amount > 5000}", "amount > 5000"),
        ("#{not paid and (a.b[0] ge 1.5 or 金额 mod 2 ne 0)}", "!paid && (a.b[0] >= 1.5 || 金额 % 2 != 0)"),
        ("${note eq 'a and b'}", "note == 'a and b'"),
        ('= kind = "gold" and not(late)', 'kind == "gold" && !(late)'),
        ("not(bpmn:getDataObject('approved'))", "!(approved)"),
        ("amount <= 5", "amount <= 5"),
        *((foreign, None) for foreign in ("approved", "Service Level == 1", "a/b > 1", "=a[1] > 0", "${empty a}")),
        *((foreign, None) for foreign in ("${a.size() > 0}", "${item > 1}", "${a} and ${b}", "${a == 'true'}", "${}")),
    ],
)
def test_a_condition_is_translated_only_if_it_surely_means_the_same(written, formula):
    assert translate(written) == formula


def test_notes_beside_the_pools_are_kept_too():
    note = element("textAnnotation", "n", "<text>Ask first</text>")
    assert read(diagram(beside=element("collaboration", "c", note)))[0]["notes"] == [{"id": "n", "text": "Ask first"}]


def test_documentation_and_a_start_form_are_not_dropped_in_silence():
    told = "<documentation>See the handbook</documentation>"
    text = diagram(element("task", "a", told), element("task", "b", told), chain("s", "a", "b"))
    remarks = read(text.replace('id="s"', 'id="s" vendor:formKey="claim.html"'))[1]
    assert (remarks.count("documents of its elements"), remarks.count("The form of “s”")) == (1, 1)


def test_convert_prints_the_flow_and_tells_what_it_left_out(tmp_path, capsys):
    bank = element("process", "bank", tasks("book")) + element("collaboration", "c", element("messageFlow", "m"))
    (tmp_path / "claim.bpmn").write_text(claim().replace("<di:BPMNDiagram>", f"{bank}<di:BPMNDiagram>"), "utf-8")
    assert convert([str(tmp_path / "claim.bpmn")]) == 0
    printed, told = capsys.readouterr()
    assert printed == write_yaml(read(claim())[0])
    for words in (
        "“bank” was left out",
        "Message flows",
        "“Note it” is a manual task",
        ":4: error: “支付” is a placeholder",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEAD}\n<process>\n</definitions>", "Line 3, column 3: This is not valid XML: mismatched tag"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "has a DOCTYPE"),
        ('<?xml version="1.0" encoding="GBK"?><a/>', "Save it as UTF-8"),
        ("<svg/>", "not BPMN 2.0"),
        (f"{HEAD}</definitions>", "holds no process"),
        (diagram(tasks("s")), "an id of its own"),
        (diagram(link("s", "gone")), "“s_gone” is not attached"),
        (diagram(tasks(*(f"t{number}" for number in range(2000)))), "up to 2,000 nodes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_diagram_is_refused_with_its_cause(text, message):
    with pytest.raises(Failure, match=message):
        read(text)


def test_sub_processes_nested_past_the_limit_end_in_a_placeholder():
    nested = "".join(f'<subProcess id="p{depth}">' for depth in range(5000)) + "</subProcess>" * 5000
    assert errors_of(diagram(nested, link("s", "p0"))) == {("placeholder", "p20")}


def test_any_damaged_diagram_is_refused_or_gives_a_flow_that_can_be_drawn():
    kinds = ["task", "subProcess", "boundaryEvent", "startEvent", "endEvent", "userTask", "textAnnotation", "process"]
    outcomes = Counter()
    for seed in range(400):
        pick = Random(seed)
        text = pick.choice([claim(), Blocks(seed).text])
        values, tags = (re.findall(pattern, text) for pattern in (r'"[^"/]*"', r"</(\w+)>"))
        for _ in range(pick.randint(1, 3)):
            odd = pick.choice([*values, '""', '"nan"', '"1e999"', '"${"', '"-5"'])
            text = pick.choice(
                [
                    text.replace(pick.choice(values), odd, pick.choice([1, -1])),
                    re.sub(rf"(?<=[</]){pick.choice(tags)}\b", pick.choice(kinds), text),
                    text.replace(pick.choice(text.splitlines()), ""),
                ]
            )
        try:
            flow = read(text)[0]
        except Failure:
            outcomes["refused"] += 1
            continue
        outcomes["read"] += 1
        assert MALFORMED not in {problem.code for problem in check(flow)[1]}, seed
        cards = [node["position"] for node in flow["nodes"] if "position" in node and node["type"] != "repeat"]
        assert all(abs(a["x"] - b["x"]) > 248 or abs(a["y"] - b["y"]) > 88 for a, b in combinations(cards, 2)), seed
    assert min(outcomes["read"], outcomes["refused"]) > 80, outcomes
