import pytest

from designer.expressions import compile_expression, explain
from tests.expressions.support import Values

VALUES = Values({"amount": 8200, "city": "Lima", "urgent": False, "rows": [{"n": n} for n in range(5000)]})


def tried(source):
    return compile_expression(source).test(VALUES)


def test_a_check_holds_both_sides_as_written_and_as_found():
    check = {"left": "amount", "left_value": 8200, "op": ">", "right": "50 * 100", "right_value": 5000, "holds": True}
    assert tried("amount > 50 * 100") == (True, [check])


@pytest.mark.parametrize(
    ("source", "holds", "words"),
    [
        ("amount > 5000", True, "amount (8,200) is over 5,000"),
        ("amount >= 9000.50", False, "amount (8,200) is under 9,000.5"),
        ("not city == 'Oslo'", True, "city (“Lima”) is not “Oslo”"),
        ("urgent and amount > 1", False, "urgent is no"),
        ("urgent or amount != 1 or nothing", True, "urgent is no, and amount (8,200) is not 1"),
        ("starts_with(city, 'O')", False, "city (“Lima”) does not start with “O”"),
        ("is_empty(nothing)", True, "nothing (empty) is empty"),
        ("any(rows, row.n > 3)", True, "any(rows, row.n > 3) is yes"),
    ],
)
def test_explanation_states_what_was_tried(source, holds, words):
    found, checks = tried(source)
    assert (found, str(explain(checks))) == (holds, words)


def test_large_values_are_abbreviated():
    _, [check] = tried("rows != pad('', 9999)")
    assert check["left_value"] == ["…"] * 11
    assert len(check["right_value"]) == 200


def test_a_long_explanation_is_cut():
    _, checks = tried(" or ".join(["urgent"] * 25))
    assert str(explain(checks)).endswith("urgent is no, and 15 more were compared")
