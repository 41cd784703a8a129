"""Decision tables: what a cell means, which row holds, and why."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.decisions.cells import read_cell
from designer.decisions.comparisons import Subject
from designer.expressions import explain
from designer.graph.validation import check
from flowstudio.sdk import Failure
from tests.engine.simulator import simulate
from tests.runs.flows import end, flow, node, start

TABLE = {
    "when": ["${amount}", "${region}"],
    "then": ["approver", "fee"],
    "rows": [["> 5,000", "EU, UK", "finance", "${amount * 0.01}"], ["", "", "", ""], [">= 100", "", "manager", 0]],
}


def deciding(**changes):
    return flow(
        [start(), node("rules", "decision_table", config={"table": TABLE | changes}), end("${nodes.rules.output}")]
    )


def fits(cell, value):
    return all(each.holds(Subject(value)) == each.wanted for each in read_cell(cell))


@pytest.mark.parametrize(
    ("cell", "taken", "refused"),
    [
        ("-", [None, "x", 5], []),
        ("> 5,000", [5001, "5000.5"], [5000, None, ""]),
        ("≤ 10%", [Decimal("0.1")], [1]),
        ("100 to 500", [100, 500], [99, Decimal("500.01")]),
        ("-5..5", [-5], [6]),
        ("１００到５００", [300], [501]),
        ("100-500", [300], [501]),
        ('"100-500"', ["100-500"], [300]),
        ("2027-01-01 to 31 Jan 2027", ["2027-01-31T23:00:00Z"], ["2027-02-01"]),
        ("2027-01-31", ["2027-01-31", "2027-01-31T09:00:00Z"], ["2027-01-30"]),
        ("eu, U K; 1,500", ["EU", " u  k", 1500], ["US", 1, None]),
        ('"Ng, Li", Bo', ["ng, li", "Bo"], ["Ng"]),
        ("not EU, UK", ["US", None], ["uk"]),
        ("00123", ["00123"], [123, "123"]),
        (5, [5, Decimal("5.0"), "5"], [True]),
        ("yes", [True, "Yes"], [False]),
        ("not empty", [0, False], [None, " ", []]),
        ("contains urgent", ["Very URGENT"], ["calm", None]),
        ('"Not started"', ["not started"], ["Done"]),
        ("50%, $1,500, 31 Jan 2027", ["50%", "1,500", " 1500 ", "31 Jan 2027"], ["50", "01/02/2027"]),
        ("401, 403; 5,000", [401, 403, 5000], [401403]),
        ("over the counter", ["Over the counter"], []),
        ("door to door", ["Door to door"], ["door"]),
    ],
)
def test_what_a_cell_takes(cell, taken, refused):
    assert [value for value in taken + refused if fits(cell, value)] == taken


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "5000+",
            "over 5,000",
            "At least $100",
            "100 or more",
            "between 1 and 5",
            "5000以上",
            "大于 5000",
            "not under 3",
        ),
        *("401,403,404", "401，403", "> 5.000", "1.250 to 2.500", "Not started", "NOT PAID, LATE"),
    ],
)
def test_a_cell_that_would_be_read_otherwise_than_it_is_meant_is_refused(cell):
    with pytest.raises(Failure, match=r"[Ww]rite"):
        read_cell(cell)


def test_the_step_says_which_row_held_and_why():
    run = simulate(deciding(), {"amount": 8200, "region": "US"})
    assert run.output == {"approver": "manager", "fee": 0, "row": 3}
    ruled_out, held = run.steps[1]["checks"]
    assert (ruled_out["row"], str(explain([ruled_out]))) == (1, 'region (“US”) is not in ["EU","UK"]')
    assert (held["row"], str(explain([held]))) == (3, "amount (8,200) is at least 100")


def test_no_row_or_too_many_is_a_failure_unless_all_count():
    both, neither = {"amount": 8200, "region": "uk"}, {"amount": 5, "region": "UK"}
    assert simulate(deciding(), both).output == {"approver": "finance", "fee": 82, "row": 1}
    assert simulate(deciding(), neither).end["error"]["message"].startswith("No row holds: amount is the number 5, and")
    assert simulate(deciding(pick="only"), both).failure == ("several_rules", "rules")
    assert [simulate(deciding(pick="all"), each).output["count"] for each in (both, neither)] == [2, 0]
    assert simulate(deciding(), both | {"amount": "lots"}).end["error"]["message"].startswith("Row 1, column 1: ")


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"rows": [["> lots", "", "a", 1]]}, "Row 1, column 1: After > comes one number or date"),
        ({"rows": [["", "> 1, < 5", "a", 1]]}, "Row 1, column 2: After >"),
        ({"rows": [["500 to 100", "", "a", 1]]}, "from the smaller to the larger"),
        ({"rows": [["< 01/02/2027", "", "a", 1]]}, "could be 2027-01-02 or 2027-02-01"),
        ({"rows": [["", "", "${1 +}", 1]]}, "Rules: A value is missing here."),
        ({"rows": [["1"]]}, "Row 1 must have 4 cells"),
        ({"rows": []}, "no rules yet"),
        ({"when": ["", "${region}"]}, "Choose the value that column 1 is about"),
        ({"then": ["fee", "fee"]}, "Column 3 needs a name of its own"),
        ({"pick": 3}, "does not have the right form"),
    ],
)
def test_a_faulty_table_cannot_be_published(changes, fault):
    [problem] = check(deciding(**changes))[1]
    assert fault in problem.as_json()["message"]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from([*'<>=-,;."%1509e ', "not ", " to ", "2027-02-", "empty", "1e999"]), max_size=7).map(
        "".join
    )
)
def test_any_cell_gives_an_answer_or_a_failure(cell):
    try:
        outcome = fits(cell, 150)
    except Failure as failure:
        outcome = failure.code
    assert outcome in (True, False, "bad_config", "type_error", "number_too_large")
