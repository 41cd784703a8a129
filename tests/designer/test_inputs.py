from decimal import Decimal

import pytest

from designer.graph.inputs import fit_input
from flowstudio.sdk import Failure, to_json


def fit(kind: str, value: object) -> object:
    declared = [{"name": "it", "label": "It", "type": kind, "choices": ["Red", "7"], "required": True}]
    fitted = fit_input(declared, {"it": value})
    assert fit_input(declared, fitted) == fitted
    return fitted["it"]


@pytest.mark.parametrize(
    ("kind", "given", "wanted"),
    [
        ("number", "120.50", Decimal("120.50")),
        ("number", "7615917337495251231", 7615917337495251231),
        ("number", " 5,000 ", 5000),
        ("number", "1,234,567.89", Decimal("1234567.89")),
        ("number", "1.234.567,89", Decimal("1234567.89")),
        ("number", "1\u202f234,5", Decimal("1234.5")),
        ("number", "1'234.50", Decimal("1234.50")),
        ("number", "12,34,567", 1234567),
        ("number", "12,5", Decimal("12.5")),
        ("number", "0,125", Decimal("0.125")),
        ("number", "1.234", Decimal("1.234")),
        ("number", "１２０．５", Decimal("120.5")),
        ("number", "−5", -5),
        ("number", "($1,200)", -1200),
        ("number", "-¥30", -30),
        ("number", "12,50 €", Decimal("12.50")),
        ("number", "1E3", Decimal("1E3")),
        ("date", "2027-01-02", "2027-01-02"),
        ("date", "2027/1/2", "2027-01-02"),
        ("date", "2027年1月2日", "2027-01-02"),
        ("date", "31/01/2027", "2027-01-31"),
        ("date", "1/31/2027", "2027-01-31"),
        ("date", "05.05.2027", "2027-05-05"),
        ("date", "2nd January 2027", "2027-01-02"),
        ("date", "02-Sep-2027", "2027-09-02"),
        ("date", "Sept. 2, 2027", "2027-09-02"),
        ("date", "2027-01-02 09:30Z", "2027-01-02T09:30:00+00:00"),
        ("boolean", "Yes", True),
        ("boolean", "FALSE", False),
        ("boolean", 0, False),
        ("boolean", "是", True),
        ("text", "00123", "00123"),
        ("text", 7615917337495251231, "7615917337495251231"),
        ("choice", " red", "Red"),
        ("choice", 7, "7"),
        ("list", "[1, 0.10]", [1, Decimal("0.10")]),
        ("object", '{"a": null}', {"a": None}),
    ],
)
def test_a_value_is_converted_to_its_type(kind, given, wanted):
    assert to_json(fit(kind, given)) == to_json(wanted)


@pytest.mark.parametrize(
    ("kind", "given"),
    [
        *(
            ("number", given)
            for given in ("many", "1,2,3", "1.2.3", "1,234,5", "12%", "NaN", "1e9999", "9" * 51, True, [1])
        ),
        *(("date", given) for given in ("2027-02-30", "13/13/2027", "0/5/2027", "1/2/27", "tomorrow", 45000)),
        ("boolean", "maybe"),
        ("text", ["a"]),
        ("choice", "Blue"),
        ("list", "{}"),
        ("list", "[" * 100_000),
        ("object", "a: 1"),
        ("file", 3),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unfit_value_is_refused_by_its_label(kind, given):
    with pytest.raises(Failure, match=r"^It must be ") as refusal:
        fit(kind, given)
    assert (refusal.value.code, refusal.value.details) == ("invalid_input", {"field": "it"})


def test_a_date_with_two_meanings_is_not_guessed():
    with pytest.raises(Failure, match="“01/02/2027” could be 2027-01-02 or 2027-02-01"):
        fit("date", "01/02/2027")


@pytest.mark.parametrize("given", [None, "", "  "])
def test_a_required_input_must_be_filled_in(given):
    with pytest.raises(Failure, match="It is missing"):
        fit("text", given)


def test_what_is_left_out_takes_its_default_or_null_and_undeclared_fields_pass():
    declared = [
        {"name": "rate", "type": "number", "default": "0.2", "required": True},
        {"name": "due", "type": "date"},
        {"name": "note", "type": "text", "default": "none"},
    ]
    given = {"due": "", "note": "", "extra": [1]}
    assert fit_input(declared, given) == {"rate": Decimal("0.2"), "due": None, "note": "", "extra": [1]}
    assert given == {"due": "", "note": "", "extra": [1]}


def test_an_input_must_have_named_fields():
    assert fit_input([], None) == {}
    with pytest.raises(Failure, match="named fields"):
        fit_input([], [1])
