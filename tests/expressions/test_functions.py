from decimal import Decimal

import pytest

from designer.expressions.functions import FUNCTIONS
from tests.expressions.support import as_json, failure_of

LINES = [
    {"sku": "b", "qty": 2, "price": Decimal("0.1")},
    {"sku": "A", "qty": "10", "price": 3},
    {"sku": "b", "qty": None, "price": 5},
]


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_example_gives_its_stated_result(function):
    assert f"{function.name}(" in function.example
    assert as_json(function.example) == as_json(function.result)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        # Text
        ("upper(null) + len(null)", '"0"'),
        ("right('abc', 0) + left('abc', -1) + mid('abc', 3, 9)", '"c"'),
        ("split('', ',')", "[]"),
        ("split('a,,b')", '["a", "", "b"]'),
        ("split('ab', '')", '["a", "b"]'),
        ("replace('ab', '', '-')", '"ab"'),
        ("join([1.50, null, [2]], '|')", '"1.5||[2]"'),
        ("[contains(null, 'a'), contains([1, 2], '2'), contains('INV-7', 7)]", "[false, true, true]"),
        # Numbers
        ("[round(-2.5), round(0.5), round(1250, -2), round(1.5, 99), round(5, -99)]", "[-3, 1, 1300, 1.5, 0]"),
        ("[sum([]), sum(1, [2, null, ''], '3')]", "[0, 6]"),
        ("[average([1, null, 2]), median(4, 1, 3, 2)]", "[1.5, 2.5]"),
        ("[power(2, -2), power(0, 0), power(9, 0.5)]", "[0.25, 1, 3]"),
        ("max('9', '10')", "10"),
        ("min('2027-01-04T09:00:00+08:00', '2027-01-04T02:00:00Z')", '"2027-01-04T09:00:00+08:00"'),
        ("[number(' 5,000 '), number('12.5%'), number('-€3'), number('007'), number(true)]", "[5000, 0.125, -3, 7, 1]"),
        # Lists
        ("total(lines, (row.qty ?? 0) * row.price)", "30.2"),
        ("map(sort(lines, row.qty), row.price)", "[0.1, 3, 5]"),
        ("map(sort_descending(lines, 'qty'), row.price)", "[3, 0.1, 5]"),
        ("map(sort(lines, [row.sku, -row.price]), row.price)", "[3, 5, 0.1]"),
        ("map(group(lines, row.sku), [row.key, total(row.rows, row.price)])", '[["b", 5.1], ["A", 3]]'),
        ("map([1, 2], n => count([1, 2, 3], row > n))", "[2, 1]"),
        ("map([[1], [2]], [map(row, row * 2), row])", "[[[2], [1]], [[4], [2]]]"),
        ("map([1], n => n + row)", "[101]"),
        ("unique([1, 1.0, true, [1], [1], null, ''])", '[1, true, [1], null, ""]'),
        ("[first([]), last([1], 0), find([1], row > 1), all([], false), range(3, 1)]", "[null, [], null, true, []]"),
        ("any([1, 0], 1 / row == 1)", "true"),
        # Dates
        ("[today(), now('Asia/Kolkata')]", '["2027-01-04", "2027-01-04T15:00:00+05:30"]'),
        ("date_add('2028-02-29', -1, 'Year')", '"2027-02-28"'),
        ("date_add('2027-01-04', 1.5, 'hours')", '"2027-01-04T01:30:00Z"'),
        ("date_add('2027-03-13T12:00-05:00', 1, 'day', 'America/New_York')", '"2027-03-14T12:00:00-04:00"'),
        ("date_add('2027-03-13T12:00-05:00', 24, 'hours', 'America/New_York')", '"2027-03-14T13:00:00-04:00"'),
        ("date_add('2027-03-13T02:30-05:00', 1, 'day', 'America/New_York')", '"2027-03-14T03:30:00-04:00"'),
        ("date_diff('2000-05-02', '2027-05-01', 'years')", "26"),
        ("date_diff('2027-01-04 12:00', '2027-01-02 13:00')", "-1"),
        ("[add_workdays('2027-01-09', 5), add_workdays('2027-01-04', -6)]", '["2027-01-15", "2026-12-25"]'),
        ("[start_of('2027-01-10', 'week'), end_of('2027-11-30', 'quarter')]", '["2027-01-04", "2027-12-31"]'),
        ("to_zone('2027-01-04', 'America/Lima')", '"2027-01-04"'),
        ("day(to_zone('2027-01-04T20:00:00Z', 'Asia/Tokyo'))", "5"),
        ("is_before('2027-01-04T09:00+08:00', '2027-01-04T02:00Z')", "true"),
        # Formats
        ("format_number(-1234567.891, '$#,##0.00')", '"-$1,234,567.89"'),
        ("[format_number(0.256, '0.0%'), format_number(7, '000'), format_number(-0.001)]", '["25.6%", "007", "0"]'),
        ("text(9007199254740993123.5, '0.0# kg')", '"9007199254740993123.5 kg"'),
        ("text('2027-01-04 00:05', 'dddd d mmmm YY, h:mm AM/PM')", '"Monday 4 January 27, 12:05 AM"'),
        ("""format_date('2027-01-04 13:05:09', 'yyyy年m月d日 "said" mm:ss')""", '"2027年1月4日 said 05:09"'),
        ("parse_date('4 JAN 27 1:05 pm', 'd mmm yy h:mm AM/PM', 'Europe/Oslo')", '"2027-01-04T13:05:00+01:00"'),
        ("parse_date(20270104, 'yyyymmdd')", '"2027-01-04"'),
        # JSON
        ("parse_json('[9007199254740993123, 0.1]')", "[9007199254740993123, 0.1]"),
        ("[to_json('a'), to_json(null)]", """['"a"', "null"]"""),
    ],
)
def test_result(source, result):
    assert as_json(source, lines=LINES, row=100) == as_json(result)


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        ("sum([1, 'two'])", "type_error", "In sum([1, 'two']): This needs a number, but got the text “two”."),
        ("average([])", "type_error", "no values"),
        ("upper([1])", "type_error", "a text"),
        ("filter('abc', true)", "type_error", "a list"),
        ("range(0, 1.5)", "type_error", "a whole number"),
        ("sort(lines)", "type_error", "a field to sort by"),
        ("total(lines, row.qty * 2)", "type_error", "Row 3: row.qty is empty"),
        ("number('1,23')", "type_error", "a number"),
        ("year('04/01/2027')", "type_error", "a date such as"),
        ("year('20270104')", "type_error", "a date such as"),
        ("today('Mars/Olympus')", "type_error", "no time zone"),
        ("date_add(today(), 1, 'fortnight')", "type_error", "not a unit"),
        ("parse_date('31/02/2027', 'dd/mm/yyyy')", "type_error", "written as dd/mm/yyyy"),
        ("format_number(1, 'money')", "type_error", "number pattern"),
        ("parse_json('{')", "type_error", "JSON"),
        ("date(2027, 2, 30)", "out_of_range", "date"),
        ("date_add('9999-12-31', 1)", "out_of_range", "date_add"),
        ("sqrt(-1)", "out_of_range", "sqrt"),
        ("power(0, -1)", "division_by_zero", "zero"),
    ],
)
def test_failure(source, code, words):
    failure = failure_of(source, lines=LINES)
    assert failure.code == code
    assert words in str(failure)
