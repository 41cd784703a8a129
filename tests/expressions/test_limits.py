from decimal import Decimal
from functools import reduce

import pytest

from designer.expressions import compile_template
from designer.expressions.limits import MAX_DEPTH, MAX_SOURCE_LENGTH
from flowstudio.sdk import Failure
from tests.expressions.support import Values, evaluate, failure_of

ROWS = [{"id": n, "region": f"R{n % 7}", "qty": n % 5, "price": Decimal("1.25")} for n in range(100_000)]
LONG_TEXT = "a" * 5_000_000


def nested(depth):
    return reduce(lambda inner, _: [inner], range(depth), 1)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("total(filter(rows, row.qty > 2 and row.region != ''), row.qty * row.price)", 175_000),
        ("sort_descending(rows, row.qty)[0].id", 4),
        ("len(map(group(rows, row.region), {region: row.key, sum: total(row.rows, row.price)}))", 7),
        ("map(rows, {id: row.id, name: lower(row.region)})[-1].name", "r4"),
        ("len(parse_json(to_json(rows)))", 100_000),
    ],
)
def test_a_hundred_thousand_rows_are_within_the_limits(source, result):
    assert evaluate(source, rows=ROWS) == result


@pytest.mark.parametrize(
    "source",
    [
        "range(0, 1e30)",
        "map(rows, count(rows, row.qty > 1))",
        "map(rows, -1 in rows)",
        "map(rows, rows == rows)",
        "map(rows, len(upper(text)))",
        "map(rows, 'b' in text)",
        "map(rows, len(rows + rows))",
        "map(rows, power(1.0001, 0.7))",
        "flatten(map(rows, rows))",
    ],
)
def test_work_is_limited(source):
    assert failure_of(source, rows=ROWS, text=LONG_TEXT).code == "too_much_work"


@pytest.mark.parametrize(
    "source",
    [
        "pad('', 1e15)",
        "replace(text, 'a', text)",
        "join(range(0, 100), text)",
        "map(range(0, 100), text)",
        "to_json(map(range(0, 100), text))",
        "map(range(0, 1000), rows)",
    ],
)
def test_size_is_limited_before_it_takes_memory(source):
    assert failure_of(source, rows=ROWS, text=LONG_TEXT).code == "value_too_large"


@pytest.mark.parametrize("setting", [["${x}", "${x}"], "${x}${x}", {"inner": "${x}"}])
def test_a_value_cannot_grow_for_ever_from_step_to_step(setting):
    values, template = Values({"x": "seed"}), compile_template(setting)

    def grow():
        for _ in range(MAX_DEPTH + 1):
            values.variables["x"] = template.evaluate(values)

    with pytest.raises(Failure) as caught:
        grow()
    assert caught.value.code in {"value_too_large", "too_much_work"}


@pytest.mark.parametrize("source", ["deep == deep", "text(deep)", "[deep]", "sort([deep, deep])"])
def test_deep_data_is_a_failure(source):
    assert failure_of(source, deep=nested(5000)).code == "value_too_large"


@pytest.mark.parametrize("number", [Decimal("1e999999999"), Decimal("0." + "1" * 9999), 10**5000], ids=["e", "1", "0"])
@pytest.mark.parametrize("source", ["n + 1", "n > 0.5", "'' + n", "round(n)"])
def test_an_endless_number_in_data_is_a_failure(source, number):
    assert failure_of(source, n=number).code == "number_too_large"


@pytest.mark.parametrize(
    "source",
    ["(" * 5000, "-" * 5000 + "1", "[" * 3000, "1" + "+1" * 2000, "len(" * 200, "1 ? 1 : " * 200 + "1"],
    ids=len,
)
def test_depth_of_a_formula_is_limited(source):
    assert "levels deep" in str(failure_of(source))


def test_the_deepest_formula_still_runs():
    depth = MAX_DEPTH - 1
    assert evaluate("abs(" * depth + "1" + ")" * depth) == 1


def test_length_of_a_formula_is_limited_but_not_that_of_the_text_round_it():
    assert "characters" in str(failure_of(f"'{'a' * MAX_SOURCE_LENGTH}'"))
    assert compile_template(LONG_TEXT + "${1}").evaluate(Values()).endswith("a1")
