from decimal import Decimal

import pytest

from designer.expressions import compile_expression, is_name, truthy
from tests.expressions.support import Values, as_json, evaluate, failure_of

DATA = {
    "price": Decimal("12.50"),
    "city": "Lima",
    "blank": None,
    "rate": "0.25",
    "invoice": {"id": 9007199254740993123, "bill to": "Acme", "in": 1, "7": "seven", "lines": [{"n": 4}, {"n": 6}]},
    "数量": 3,
    "मूल्य": 2,
}


@pytest.mark.parametrize(
    ("source", "result"),
    [
        # Precedence
        ("2 + 3 * 4 - -2", "16"),
        ("(2 + 3) * 4", "20"),
        ("20 - 5 - 3", "12"),
        ("24 / 4 / 2", "3"),
        ("false && false || true", "true"),
        ("true or false and false", "true"),
        ("not 1 > 2", "true"),
        ("!0 == true", "true"),
        ("nothing ?? 2 * 3", "6"),
        ("price ?? 0 < 5", "false"),
        ("false ? 1 : false ? 2 : 3", "3"),
        ("1 < 2 == true", "true"),
        # Numbers
        ("0.1 * 3", "0.3"),
        ("price * 2", "25"),
        ("invoice.id - 1", "9007199254740993122"),
        ("1 / 8", "0.125"),
        ("2 / 3", "0." + "6" * 49 + "7"),
        ("-7 % 3", "2"),
        ("7.5 % -2", "-0.5"),
        ("0 * -1.5", "0"),
        ("1e3 + .5", "1000.5"),
        # Text that spells a number
        ("rate * 4", "1"),
        ("rate + 1", "1.25"),
        ("rate + rate", '"0.250.25"'),
        ("rate == 0.25", "true"),
        ('"100" > "20"', "true"),
        ('"b" > "a100"', "true"),
        ('"010" == "10"', "false"),
        ("city + price", '"Lima12.5"'),
        ('"1e3" + 1', '"1e31"'),
        # Equality
        ("0 == false", "false"),
        ('"" == null', "false"),
        ("[1, [2.0]] == [1, [2]]", "true"),
        ("[true] == [1]", "false"),
        ("{a: 1, b: 2} == {b: 2, a: 1}", "true"),
        ("{a: null} == {b: null}", "false"),
        ('"im" in city', "true"),
        ('"id" in invoice', "true"),
        ("1 in [true]", "false"),
        # Logic gives yes or no, and stops early
        ("city && price", "true"),
        ("0 || []", "false"),
        ("false && 1 / 0", "false"),
        ("true ? 1 : nothing", "1"),
        ("if(price > 99, 1 / 0, 2)", "2"),
        # Paths
        ("invoice['bill to']", '"Acme"'),
        ("invoice.in", "1"),
        ("invoice[7]", '"seven"'),
        ("invoice.lines[-2].n", "4"),
        ("invoice.lines[数量 - 2].n", "6"),
        ("city.length + invoice.lines.length", "6"),
        ("{length: 9}.length", "9"),
        ("数量 * मूल्य", "6"),
        # What is missing
        ("nothing.at.all == null", "true"),
        ("null != invoice.lines[5]", "false"),
        ("blank.n ?? nothing ?? 1", "1"),
        ("(blank ?? nothing) == null", "true"),
        ('split(city, ",")[3] ?? "-"', '"-"'),
        ("false ?? true", "false"),
        # Literals
        ("[1, 2,] + [3]", "[1,2,3]"),
        (r"'it\'s' + '\n\u00e9\ud83d\ude00\ud800' + 'C:\docs'", '"it\'s\\né😀\ufffdC:\\\\docs"'),
        ("  ${ price > 1 } ", "true"),
        ("SUM(1, 2)", "3"),
    ],
)
def test_result(source, result):
    assert as_json(source, **DATA) == result


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("total > 1", "missing_value", "total is missing. The run's input does not have it"),
        ("invoice.ids", "missing_value", "There is no field “ids”, only: id, bill to"),
        ("invoice.lines[2]", "missing_value", "length is 2"),
        ("invoice.lines.n", "missing_value", "use map"),
        ("blank.n", "missing_value", "is empty"),
        ("city.__len__", "missing_value", "no field"),
        ("nodes.later.output", "missing_value", "has not run"),
        ("-nothing ?? 2", "missing_value", "nothing is missing"),
        ("upper(nothing) ?? 1", "missing_value", "nothing is missing"),
        ("invoice[nothing] ?? 1", "missing_value", "nothing is missing"),
        ("map(invoice.lines, row.m)", "missing_value", "Row 1: row.m is missing"),
        ("1 + (city < 5)", "type_error", "In city < 5: There is no way to compare the text “Lima” with the number 5."),
        ("blank > 0", "type_error", "blank is empty, so blank > 0 cannot be worked out."),
        ("1 + (city + blank)", "type_error", "blank is empty, so city + blank cannot"),
        ("round(price, blank)", "type_error", "blank is empty, so round(price, blank) cannot"),
        ("sum(blank, city)", "type_error", "the text “Lima”"),
        ("1 + null", "type_error", "no way to add the number 1 and an empty value"),
        ("true + 1", "type_error", "the answer yes"),
        ("[1] + 1", "type_error", "a list"),
        ("city * 2", "type_error", "This needs a number, but got the text “Lima”."),
        ("invoice[true]", "type_error", "a field's name"),
        ("1 in 5", "type_error", "to look in"),
        ("price / (数量 - 3)", "division_by_zero", "divides by zero"),
        ("0 % 0", "division_by_zero", "divides by zero"),
        ("1e49 * 10", "number_too_large", "50 digits"),
    ],
)
def test_failure(source, code, words):
    failure = failure_of(source, **DATA)
    assert failure.code == code
    assert words in str(failure)


@pytest.mark.parametrize(
    ("source", "position", "words"),
    [
        ("", 0, "empty"),
        ("price *", 7, "A value is missing"),
        ("(1 + 2", 6, "A “)” is missing"),
        ("a ? 1", 5, "A “:” is missing"),
        ("price = 5", 6, "Type == in place of =."),
        ("price <> 5", 6, "Type != in place of <>."),
        ("len（city）", 3, "Type ( in place of （."),
        ("city == “Lima”", 8, 'Type " in place of “.'),
        ("price > 5,000", 9, "without commas"),
        ("city == 'Lima", 8, "no closing quote"),
        ("city Lima", 5, "“Lima” was not expected"),
        ("1 < price < 5", 10, "two values at a time"),
        ("${price} > 5", 0, "already a formula"),
        ("1 + ${price}", 4, "already a formula"),
        ("invoice.", 8, "field's name"),
        ("1 + uper(city)", 4, "Did you mean upper?"),
        ("__import__('os')", 0, "no function"),
        ("round()", 0, "round(number, [places])"),
        ("if(1, 2)", 0, "if(condition, then, otherwise)"),
        ("upper(x => x)", 6, "list function"),
        ("nodes.lookup.body", 0, "nodes.lookup.output"),
        ("nodes[city].output", 0, "Name a node"),
        ("1" * 51, 0, "50 digits"),
        ("\x00", 0, "U+0000"),
    ],
)
def test_malformed_formula_is_refused_at_its_place(source, position, words):
    failure = failure_of(source)
    assert (failure.code, failure.details["position"]) == ("bad_expression", position)
    assert words in str(failure)


def test_what_counts_as_no():
    assert not any(map(truthy, [False, None, 0, Decimal("0.0"), "", "false", "FALSE", [], {}]))
    assert all(map(truthy, [True, -1, "0", "no", " false", [0], {"a": None}]))


def test_names_that_a_variable_can_have():
    assert all(map(is_name, ["total", "金额", "_a1", "row"]))
    assert not any(map(is_name, ["", "1a", "a b", "item", "not", "a-b"]))


def test_text_in_data_is_never_evaluated():
    assert evaluate("note", note="${1 + 1}") == "${1 + 1}"


def test_reads_are_noted_by_their_longest_fixed_path():
    values = Values(DATA, {"look-up": {"output": {"ok": True}}})
    source = """[invoice['bill to'], invoice.lines[-1].n, city[数量], nodes["look-up"].output.ok, nothing ?? 0]"""
    compile_expression(source).evaluate(values)
    assert values.reads == {
        'invoice["bill to"]': "Acme",
        "invoice.lines[-1].n": 6,
        "city": "Lima",
        "数量": 3,
        'nodes["look-up"].output.ok': True,
    }


def test_references_are_known_before_a_run():
    source = "map(rows, row.n * env.RATE + nodes.a.output) == (spare ?? nodes.b.output.c ?? input.x)"
    expression = compile_expression(source)
    assert expression.variables == {"rows", "env", "spare", "input"}
    assert (expression.nodes, expression.env) == ({"a", "b"}, {"RATE"})
    assert (expression.guarded_variables, expression.guarded_nodes) == ({"spare"}, {"b"})
    assert compile_expression("env[name] + env.A").env is None
