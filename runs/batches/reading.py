"""Turns a table into one input for each row."""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct

from designer.graph.inputs import fit_input
from flowstudio.sdk import Failure, Json, Phrase, Value, say, to_json_text
from flowstudio.tables import Column, Layout, Sheet, Spelling, heading_key, open_sheet, read_columns
from flowstudio.tables.cells import DateOrder, DecimalMark, Kind, as_shown
from runs.engine.journal import encode_value

MOST_ROWS = 100_000
_KINDS: dict[str | None, Kind] = {"number": "number", "date": "date", "boolean": "boolean", None: "auto"}


class Source(Struct, forbid_unknown_fields=True):
    file: Any
    """As `POST files/` gives it."""
    columns: dict[str, str | None] = {}
    """For an input, its column's heading, or null for none. Any other input gets the column of its name or label."""
    sheet: str = ""
    decimal_mark: DecimalMark = "auto"
    date_order: DateOrder = "auto"
    encoding: Literal["utf-8", "cp1252", "gb18030", "utf-16"] = "utf-8"


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[Value]
    input: Json
    fault: Failure | None


@dataclass(frozen=True)
class Reading:
    headings: list[str]
    columns: dict[str, str | None]
    missing: list[str]
    """The required inputs that have no column."""
    rows: list[Row]
    notes: list[Phrase]


def read(data: bytes, source: Source, inputs: list[Json]) -> Reading:
    """A flow that declares no inputs gets every column, under its heading."""
    expected = [text for field in inputs for text in (field["name"], field.get("label")) if text]
    sheet = open_sheet(data, Layout(source.sheet, encoding=source.encoding), expected)
    if len(sheet.lines) > MOST_ROWS:
        raise Failure("too_large", say("A file can start up to {most} runs. Split it.", most=f"{MOST_ROWS:,}"))
    inputs = inputs or [{"name": heading} for heading in sheet.headings]
    matched = {field["name"]: _heading_for(field, sheet, source) for field in inputs}
    columns = [
        Column(field["name"], _KINDS.get(field.get("type"), "text"), heading=heading)
        for field in inputs
        if (heading := matched[field["name"]])
    ]
    table = read_columns(sheet, columns, Spelling(source.decimal_mark, source.date_order))

    name_of = {column.heading: column.name for column in columns}
    rows = []
    for at, (line, values) in enumerate(zip(sheet.lines, table.rows, strict=True)):
        read_as = (values.get(name_of.get(heading, "")) for heading in sheet.headings)
        cells = [
            as_shown(raw[at]) if value is None else value for raw, value in zip(sheet.columns, read_as, strict=True)
        ]
        rows.append(_row(line, cells, inputs, values, table.faults.get(at)))
    needed = (field["name"] for field in inputs if field.get("required") and field.get("default") is None)
    missing = [name for name in needed if not matched[name]]
    return Reading(sheet.headings, matched, missing, rows, [*sheet.notes, *_repeats(rows)])


def _heading_for(field: Json, sheet: Sheet, source: Source) -> str | None:
    headings = {heading_key(heading): heading for heading in sheet.headings}
    if field["name"] not in source.columns:
        names = (heading_key(text) for text in (field["name"], field.get("label")) if text)
        return next((headings[name] for name in names if name in headings), None)
    chosen = source.columns[field["name"]]
    return headings.get(heading_key(chosen), chosen) if chosen else None


def _row(line: int, cells: list[Value], inputs: list[Json], values: Json, fault: Failure | None) -> Row:
    try:
        given = {} if fault else fit_input(inputs, values)
        encode_value(given)  # Refuses a cell that is nested too deeply to start a run with.
        return Row(line, cells, given, fault)
    except Failure as failure:
        phrase = say("Line {line}: {fault}", line=line, fault=failure.phrase)
        return Row(line, cells, {}, Failure(failure.code, phrase))


def _repeats(rows: list[Row]) -> list[Phrase]:
    first_lines: dict[str, int] = {}
    for row in rows:
        if not row.fault and (first := first_lines.setdefault(to_json_text(row.input), row.line)) != row.line:
            return [say("Lines {one} and {other} give the same input. Each will run.", one=first, other=row.line)]
    return []
