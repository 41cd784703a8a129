"""A table as people save it gives the clean file's result, or a message that names the cause."""

from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from flowstudio.sdk import Failure
from flowstudio.tables import Column, Layout, Spelling, read_table, write_table

CLEAN = 'code,name,amount,due\n00123,Müller,1250.50,2027-01-31\n00456,"Ng, Li",-8.25,2027-02-03\n'
ROWS = [
    {"code": "00123", "name": "Müller", "amount": Decimal("1250.5"), "due": "2027-01-31"},
    {"code": "00456", "name": "Ng, Li", "amount": Decimal("-8.25"), "due": "2027-02-03"},
]
COLUMNS = [Column("code", "text"), Column("name", "text"), Column("amount", "number"), Column("due", "date")]
GERMAN = "code;name;amount;due\r\n00123;Müller;1.250,50 €;31.01.2027\r\n00456;Ng, Li;-8,25 €;03.02.2027\r\n"


def read(text: str | bytes, *columns, **options):
    return read_table(text.encode() if isinstance(text, str) else text, "orders", columns, **options).rows


def column(*cells: str, kind="auto", **spelling):
    text = "id;value\n" + "".join(f"x;{cell}\n" for cell in cells)
    return [row["value"] for row in read(text, Column("value", kind), spelling=Spelling(**spelling))]


def workbook(fill) -> bytes:
    with Workbook(file := BytesIO()) as book:
        fill(book, book.add_worksheet("Orders"))
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        "\ufeff" + CLEAN.replace("\n", "\r"),
        "sep=;\n" + GERMAN,
        CLEAN.replace("due\n", "due\n----,----,------,---\n"),
        GERMAN.replace(";", "\t"),
        "Orders, first quarter\n\n" + GERMAN,
        "Orders;;;\nPrinted;2027-04-01;;\n;;;\n" + GERMAN + ";;;\n",
        CLEAN.replace("\n", ",\n\n"),
        CLEAN + "Total,,1242.25,\n",
        CLEAN + ",,1242.25,\n",
        CLEAN.replace("\n00456", "\nSubtotal,,1250.50,\n00456") + "Subtotal,,-8.25,\nGrand total,,1242.25,\n",
        CLEAN.replace("\n00456", "\n,Müller Total,1250.50,\n00456") + "North,小计,-8.25,\n",
        CLEAN.replace("\n00456", "\ncode,name,amount,due\n00456"),
        CLEAN.replace("1250.50", '"$1,250.50"').replace("-8.25", "(8.25)"),
        CLEAN.replace("2027-01-31", "1/31/2027").replace("2027-02-03", "2/3/2027"),
        CLEAN.replace("2027-01-31", "31/01/2027").replace("2027-02-03", "03/02/2027"),
        CLEAN.replace("2027-01-31", "31 Jan 2027").replace("2027-02-03", "2027年2月3日"),
        CLEAN.replace("00123", '="00123"').replace("00456", "'00456"),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text):
    assert read(text) == read(text, *COLUMNS) == ROWS


def test_headings_are_matched_whatever_their_case_and_order():
    text = "DUE ,Order No.,remark\n2027-01-31,7,late\n"
    wanted = [Column("order_no", "text"), Column("due"), Column("city", required=False)]
    assert read(text, *wanted) == [{"due": "2027-01-31", "order_no": "7", "remark": "late", "city": None}]
    assert list(read(text, *wanted, others=False)[0]) == ["order_no", "due", "city"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["00123", "45"], ["00123", "45"]),
        (["7615917337495251231", "1"], ["7615917337495251231", "1"]),
        (["12", "12a", "14"], ["12", "12a", "14"]),
        (["+4722334455"], ["+4722334455"]),
        (["$5", "€5"], ["$5", "€5"]),
        (["=1+1"], ["=1+1"]),
        (["1.250", "2,5", ""], [1250, Decimal("2.5"), None]),
        (["1,250", "2.5"], [1250, Decimal("2.5")]),
        (["12,5 %"], [Decimal("0.125")]),
        (["TRUE", "false"], [True, False]),
        (["01.02.2027 09:30"], ["2027-02-01T09:30:00"]),
        (["1/31/2027 12:05 AM"], ["2027-01-31T00:05:00"]),
    ],
)
def test_a_column_is_read_as_a_whole(cells, values):
    assert column(*cells) == values


def test_what_could_mean_two_things_is_asked_about_unless_another_column_tells():
    for cell, meanings in {"1.250": "1.25 or 1250", "01/02/2027": "2027-02-01 or 2027-01-02"}.items():
        with pytest.raises(Failure, match=f"Line 2 has “{cell}” under “value”. It could be {meanings}. Say which"):
            column(cell)
    assert column("1.250", decimal_mark="comma") == [1250]
    assert column("01/02/27", date_order="month_first") == ["2027-01-02"]
    assert read("a;b;c;d\n1.250;0,5;01/02/2027;13/02/2027\n") == [
        {"a": 1250, "b": Decimal("0.5"), "c": "2027-02-01", "d": "2027-02-13"}
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.encode("cp1252"), "nor text in UTF-8. In Excel, save it as"),
        (b"PK\x03\x04 cut off", "cannot be read as a workbook"),
        ("\n \n", "There is nothing in it"),
        (CLEAN.replace('"Ng, Li"', "Ng, Li"), "Line 3 has more cells than there are headings"),
        (CLEAN.replace('Li"', "Li"), "Line 3 cannot be read as CSV"),
        (CLEAN.split("\n", 1)[1], "Line 1 holds “00123”, so it looks like a row"),
        (CLEAN.replace("name", "Code"), "Two columns in line 1 are called “code”"),
        (CLEAN + "Printed by Ada\n", "Line 4 holds only “Printed by Ada”"),
        (CLEAN + "Total,,1243,\n", "Line 4 has “Total”, like a line of totals"),
        ("name,amount\nAcme,5\nSubtotal,6\nBolt,7\n", "Line 3 has “Subtotal”, like a line of totals"),
        ("name,amount\nAcme,5\nBolt,7\nTotal Q1,12\n", "Line 4 has “Total Q1”, like a line of totals"),
        (CLEAN + "7,Acme,n/a,\n", "Line 4 has “n/a” under “amount”"),
        (CLEAN + '7,Acme,"3,5",\n', "Line 4 has “3,5” under “amount”"),
        (CLEAN + "7,Acme,#N/A,\n", "That is a formula's error"),
        (CLEAN + "7,Acme,1,2027-02-30\n", "Line 4 has “2027-02-30” under “due”"),
        (CLEAN + "7,Acme,1,03/04/27\n", "Its year has only two digits"),
        (CLEAN.replace("00456", "7.61592E+18"), "dropped some of its digits"),
        ("\n".join(["a,b", "1,2" + "," * 4000, *["1,2"] * 1000]), "up to 1,000 columns and 3,000,000 cells"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(text, message):
    with pytest.raises(Failure, match=f"^“orders”: .*{message}"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "<html>\n<table>\n<tr><td>code</td></tr>\n</table>",
        '\n<?xml version="1.0"?>\n<Workbook>\n</Workbook>',
        "MIME-Version: 1.0\nX-Document-Type: Workbook\n",
        '[{"code": 1, "name": 2}]',
        '{\n  "code": 1\n}',
    ],
)
def test_a_web_page_or_json_is_not_taken_for_a_table(text):
    with pytest.raises(Failure, match="a web page, XML or JSON"):
        read(text)


def test_an_emptied_sheet_is_refused_and_a_short_line_is_noted():
    with pytest.raises(Failure, match="nothing in it"):
        read(",,\r\n,,\r\n")
    (note,) = read_table(b"[name],city,amount\nAnn,Oslo,5\nBo,7\nCy,9\n", "").notes
    assert str(note).startswith("Line 3 has fewer cells")


def test_a_company_called_total_is_a_row_and_what_is_left_out_is_noted():
    assert len(read("name,amount\nAcme,5\nTotal,7\n")) == 2
    assert len(read("name,count,amount\nAcme,1,5\nTotal,1,7\nTotal Energies,,9\n")) == 3
    assert len(read("id,name,amount\n1,Acme,5\n2,Bolt,7\n3,Total,9\n")) == 3
    table = read_table(
        "Report\nname,amount\nAcme,5\nBolt,7\nTotal,12\n".encode("utf-16"), "", layout=Layout(encoding="utf-16")
    )
    assert (table.lines, [str(note)[:6] for note in table.notes]) == ([3, 4], ["Line 1", "Line 5"])


def test_totals_of_totals_are_left_out_and_counted():
    quarter = "Acme,5\nBolt,7\nTotal,12\nCraft,1\nDyn,2\nTotal,3\nTotal,15\n"
    table = read_table(f"name,amount\n{quarter * 2}Total,30\n".encode(), "")
    assert sum(row["amount"] for row in table.rows) == 30
    assert [str(note) for note in table.notes] == ["7 lines hold totals, and were left out. The first is line 4."]


def test_a_workbook_is_read_as_it_is_seen():
    def fill(book, sheet):
        sheet.merge_range("B1:E1", "Orders")
        sheet.write_row("B3", ["Code", "Name", "Amount", "Due"])
        sheet.write_column("B4", [123, 456], book.add_format({"num_format": "00000"}))
        sheet.merge_range("C4:C5", "Müller")
        sheet.write_formula("D4", "=0.1+0.2", None, 0.1 + 0.2)
        sheet.write_number("D5", 8)
        sheet.write_column("E4", [date(2027, 1, 31), date(2027, 2, 3)], book.add_format({"num_format": "m/d/yy"}))
        book.add_worksheet("Ids").write_column("A1", ["id", 7615917337495251231])

    data = workbook(fill)
    assert read(data, *COLUMNS) == [ROWS[0] | {"amount": Decimal("0.3")}, ROWS[1] | {"name": "Müller", "amount": 8}]
    with pytest.raises(Failure, match=r"Line 2 .* dropped some of its digits"):
        read(data, layout=Layout(sheet="ids"))
    with pytest.raises(Failure, match="The workbook has: Orders, Ids"):
        read(data, layout=Layout(sheet="March"))


def test_a_cover_page_is_passed_over_or_asked_about():
    def fill(book, cover):
        cover.write_column("A1", ["Exported from the shop", "by Ada"])
        book.add_worksheet("Data").write_column("A1", ["code", "007"])

    assert read(workbook(fill), Column("code")) == [{"code": "007"}]
    with pytest.raises(Failure, match="Say which sheet holds the table"):
        read(workbook(fill))


def test_a_table_that_goes_on_in_the_next_sheet_is_not_read_by_half():
    def fill(book, first):
        for sheet, amount in ((first, 1), (book.add_worksheet("February"), 2)):
            sheet.write_row("A1", ["code", "amount"])
            sheet.write_row("A2", ["a", amount])

    for columns in ((), (Column("amount"),)):
        with pytest.raises(Failure, match="Say which sheet"):
            read(workbook(fill), *columns)
    assert read(workbook(fill), layout=Layout("february")) == [{"code": "a", "amount": 2}]


def test_a_stray_cell_in_a_workbook_s_far_corner_takes_no_server_down():
    data = workbook(lambda _book, sheet: [sheet.write(cell, "x") for cell in ("A1", "XFD1048576")])
    with pytest.raises(Failure, match=r"stray cell|up to 1,000 columns"):
        read(data)


@pytest.mark.parametrize("form", ["xlsx", "csv"])
def test_what_is_written_reads_back_the_same(form):
    row = {
        "=sum": "=1+1",
        "code": "00123",
        "id": "7615917337495251231",
        "markup": "<r>x</r>",
        "link": "http://a.example",
    }
    row |= {"amount": Decimal("-8.25"), "count": 3, "paid": True, "due": "2027-01-31", "note": 'a;"b"\nc', "none": None}
    assert read(write_table(list(row), [list(row.values())], form, delimiter=";")) == [row]


def test_csv_keeps_formulas_from_a_spreadsheet_and_numbers_for_it():
    written = write_table(["a", "b", "c"], [["=1+1", Decimal("-1.5"), 7615917337495251231]], "csv", delimiter=";")
    assert written.decode() == "\ufeffa;b;c\r\n'=1+1;-1,5;7615917337495251231\r\n"


TEXTS = st.text(' \n\t,;|"=-ab0.', max_size=6).map(lambda text: f"x{text}x")
AMOUNTS = st.decimals(-(10**9), 10**9, places=2).filter(lambda amount: amount % 1)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(TEXTS, AMOUNTS, st.dates(date(1900, 1, 1)).map(str)), min_size=1), st.sampled_from(",;\t"))
def test_any_rows_survive_any_delimiter(rows, delimiter):
    written = write_table(["name", "amount", "due"], rows, "csv", delimiter=delimiter)
    assert [tuple(row.values()) for row in read(written)] == rows


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text('ab 0123/.,;-"\n\t%eE(', max_size=60))
def test_any_text_gives_rows_or_a_failure(text):
    try:
        table = read_table(text.encode(), "noise")
    except Failure as failure:
        outcome = failure.code
    else:
        outcome = all(list(row) == table.columns for row in table.rows)
    assert outcome in (True, "bad_table", "unclear_table")
