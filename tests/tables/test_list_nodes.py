"""Filter, sort, group and match; reading and writing files in a run."""

from decimal import Decimal

import pytest

from designer.graph.validation import check
from flowstudio.sdk import from_json, to_json, to_json_text
from flowstudio.tables import read_table
from runs.command import main
from tests.engine.simulator import simulate
from tests.runs.flows import assign, end, flow, for_each, node, run, start, steps_of

ORDERS = [
    {"id": "007", "city": "Oslo", "amount": Decimal("0.1"), "due": "2027-03-01"},
    {"id": 8, "city": "lima", "amount": 30, "due": "2027-01-09"},
    {"id": "9", "city": "oslo ", "amount": Decimal("0.2"), "due": "2027-02-01"},
    {"id": None, "city": "Lima", "amount": None},
]


def one_step(kind, **config):
    return flow([start(), node("step", kind, config={"items": "orders", **config}), end("${nodes.step.output}")])


def result(kind, given=None, **config):
    return simulate(one_step(kind, **config), {"orders": ORDERS} | (given or {})).output


def message(kind, given=None, **config):
    return simulate(one_step(kind, **config), {"orders": ORDERS} | (given or {})).end["error"]["message"]


def places(rows):
    return [ORDERS.index(row) for row in rows]


def test_a_filter_sees_its_item_the_run_s_values_and_the_loop_round_it():
    keep = "(item.amount ?? 0) > nodes.each.item * factor + nodes.least.output.value"
    step = node("step", "filter", config={"items": "orders", "keep": keep}, parent="each")
    loop = for_each("each", "[0, 1]", collect="nodes.step.output")
    document = flow(
        [start({"name": "orders"}), assign("least", value=0, factor=1), loop, step, end("${nodes.each.output}")]
    )
    assert check(document)[1] == []
    passes = simulate(document, {"orders": ORDERS}).output
    assert [(places(each["rows"]), places(each["others"])) for each in passes] == [([0, 1, 2], [3]), ([1], [0, 2, 3])]


def test_a_failure_names_the_item_or_the_columns_that_there_are():
    assert message("filter", keep="item.amount > 1").startswith("Item 4: ")
    assert "The headings are: id, city, amount, due." in message("sort", by=[{"column": "town"}])
    assert "but item 1 is the number 5" in message("group", {"orders": [5]}, by=[{"column": "city"}])
    assert "“city”: This needs a number" in message("group", by=[{"column": "id"}], totals=[{"column": "city"}])


def test_the_rows_of_a_setting_are_checked_one_by_one():
    for by, fault in [
        ([{"column": "a"}, {}], "Row 2: Fill in “Column”"),
        ([{"colum": "a"}], "Row 1: There is no setting"),
    ]:
        [problem] = check(one_step("group", by=by))[1]
        assert fault in problem.as_json()["message"]


def test_sorting_is_by_one_column_after_another_with_empty_values_last():
    by = [{"column": "City"}, {"column": "amount", "order": "descending"}]
    assert places(result("sort", by=by)["rows"]) == [1, 3, 2, 0]
    assert places(result("sort", by=[{"column": "amount"}], first=3)["rows"]) == [0, 2, 1]
    assert result("sort", {"orders": ["b", "10", 9, "A"]}, by=[{}])["rows"] == [9, "10", "A", "b"]


@pytest.mark.parametrize(
    "in_order",
    [
        ["Anna", " Bo", "Émile", "Ｆay", "Zoe", "  "],
        ["$5", " 70", "900", "2,000", "12,000.50"],
        [
            "2027-01-02",
            "2027-01-02T09:00:00+08:00",
            "2027-01-01T23:00:00-05:00",
            "2027-01-02T05:00",
            "2027-01-02 06:00",
        ],
    ],
)
def test_names_amounts_and_times_are_sorted_by_what_they_mean(in_order):
    assert result("sort", {"orders": in_order[::-1]}, by=[{}])["rows"] == in_order


def test_keys_that_look_the_same_are_the_same():
    orders = [{"id": each} for each in ("ＡＢ－１２", "ab-12\u200b", "Jose\u0301", "José", "10.50", Decimal("10.5"))]
    assert [group["count"] for group in result("group", {"orders": orders}, by=[{"column": "id"}])["groups"]] == [2] * 3
    found = result("match", {"orders": orders[::2], "other": orders[1::2]}, lookup="other", by=[{"column": "id"}])
    assert len(found["matched"]) == 3
    assert result("group", {"orders": [{"id": "1.10"}, {"id": "1.1"}]}, by=[{"column": "id"}])["count"] == 2


def test_rows_that_spell_a_column_in_two_ways_are_not_half_summed():
    joined = {"orders": [{"city": "Oslo", "Amount": 1}, {"city": "Oslo", "amount": 2}]}
    assert "“amount”, and others “Amount”" in message(
        "group", joined, by=[{"column": "city"}], totals=[{"column": "amount"}]
    )
    two_columns = {"orders": [{"_id": "a"}, {"_id": "b", "id": 1}]}
    assert result("sort", two_columns, by=[{"column": "id"}])["rows"][0]["_id"] == "b"


def test_groups_are_counted_and_totalled_exactly():
    totals = [{"column": "amount"}, {"function": "average", "column": "amount", "name": "mean"}]
    totals += [
        {"function": "smallest", "column": "due", "name": "first"},
        {"function": "joined", "column": "id", "name": "ids"},
    ]
    oslo, lima = result("group", by=[{"column": "city"}], totals=totals)["groups"]
    assert (places(oslo.pop("rows")), places(lima.pop("rows"))) == ([0, 2], [1, 3])
    assert list(oslo.values()) == ["Oslo", 2, Decimal("0.3"), Decimal("0.15"), "2027-02-01", "007, 9"]
    assert lima == {"city": "lima", "count": 2, "sum_amount": 30, "mean": 30, "first": "2027-01-09", "ids": "8"}


LEDGER = [{"no": 7, "amount": 1}, {"no": "8", "amount": 2}, {"no": 9, "amount": 3}, {"no": 9}, {"no": ""}]


def test_every_row_is_matched_unmatched_or_a_duplicate():
    found = result("match", {"ledger": LEDGER}, lookup="ledger", by=[{"column": "id", "lookup_column": "no"}])
    assert found["matched"] == [ORDERS[1] | {"no": "8", "lookup_amount": 2}]
    assert (places(found["unmatched"]), places(found["duplicates"])) == ([0, 3], [2])
    assert found["unused"] == [LEDGER[0], LEDGER[4]]


def test_matching_can_ignore_zeros_and_take_the_first_of_several():
    by = [{"column": "id", "lookup_column": "no"}]
    found = result("match", {"ledger": LEDGER}, lookup="ledger", by=by, compare="without_zeros", if_several="first")
    assert [row["lookup_amount"] for row in found["matched"]] == [1, 2, 3]


def report():
    steps = {
        "read": ("read_table", {"file": "sheet", "columns": [{"name": "code", "type": "text"}]}),
        "large": ("filter", {"items": "nodes.read.output.rows", "keep": "item.Amount > least"}),
        "sorted": ("sort", {"items": "nodes.large.output.rows", "by": [{"column": "amount", "order": "descending"}]}),
        "write": ("write_table", {"items": "nodes.sorted.output.rows", "name": "over/${least}"}),
    }
    nodes = [node(name, kind, config=config) for name, (kind, config) in steps.items()]
    return flow([start({"name": "sheet", "type": "file"}, {"name": "least"}), *nodes, end("${nodes.write.output}")])


def sheet(rows):
    return ("Orders\nCODE;Amount\n" + "".join(f"{number:05};{number},5\n" for number in range(rows))).encode()


@pytest.mark.parametrize(("rows", "is_long"), [(4, False), (5000, True)])
def test_a_file_goes_through_a_run_and_only_a_long_list_leaves_the_engine(studio, rows, is_long):
    api = studio.api
    done = run(api, report(), {"sheet": api.upload("orders.csv", sheet(rows)).expect(201), "least": rows - 2})
    assert done["output"]["name"] == f"over-{rows - 2}.xlsx"
    written = read_table(api.get(f"files/{done['output']['file']}/").content, "").rows
    assert written == [{"code": f"{number:05}", "Amount": number + Decimal("0.5")} for number in (rows - 1, rows - 2)]
    _, read, large, *_ = steps_of(api, done["id"])
    assert read["events"][0]["message"] == "Line 1 is above the headings, and was left out."
    assert ("keep" in large["input"]) == is_long


def test_the_command_takes_a_path_and_saves_what_is_written(tmp_path, capsys):
    (tmp_path / "flow.json").write_bytes(to_json(report()))
    given = to_json_text({"sheet": str(tmp_path / "orders.csv"), "least": 0})
    arguments = [str(tmp_path / "flow.json"), "--input", given, "--save-files", str(tmp_path), "--json"]
    assert main([arguments[0], "--input", '{"sheet": "a\\u0000"}']) == 1
    assert "must be a file" in capsys.readouterr().out
    assert main(arguments) == 2
    assert "orders.csv: No such file" in capsys.readouterr().err
    (tmp_path / "orders.csv").write_bytes(sheet(3))
    (tmp_path / "over-0.xlsx").write_text("mine")
    assert main(arguments) == 0
    assert from_json(capsys.readouterr().out)["output"]["size"] == (tmp_path / "over-0 (2).xlsx").stat().st_size
