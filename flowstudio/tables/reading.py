"""From a file to records."""

from collections.abc import Sequence
from dataclasses import dataclass

from flowstudio.sdk import Failure, Json, Phrase, Value, say
from flowstudio.tables.cells import Cells, Kind, Spelling
from flowstudio.tables.grids import heading_key, no_column, unreadable
from flowstudio.tables.sheets import Layout, Sheet, open_sheet


@dataclass(frozen=True)
class Column:
    name: str
    """The field's name in each record."""
    kind: Kind = "auto"
    required: bool = True
    """The file must have the column. Without it, an optional one is null in every record."""
    heading: str = ""
    """If it differs from `name` by more than letter case, spaces and punctuation."""


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[Json]
    """An empty cell is null."""
    lines: list[int]
    """Each row's number in the file."""
    notes: list[Phrase]
    faults: dict[int, Failure]
    """By a row's place: its first cell that could not be read, which is null. `read_table` raises these."""


def read_table(
    data: bytes,
    name: str,
    columns: Sequence[Column] = (),
    *,
    others: bool = True,
    layout: Layout = Layout(),  # noqa: B008 - frozen
    spelling: Spelling = Spelling(),  # noqa: B008
) -> Table:
    """With `others`, columns that are not asked for come too, under their headings. `name` is for messages."""
    try:
        sheet = open_sheet(data, layout, [column.heading or column.name for column in columns])
        if others:
            asked = {heading_key(column.heading or column.name): column for column in columns}
            in_the_file = [asked.pop(heading_key(heading), Column(heading)) for heading in sheet.headings]
            columns = [*in_the_file, *asked.values()]
        table = read_columns(sheet, columns, spelling)
        if table.faults:
            raise table.faults[min(table.faults)]
    except Failure as failure:
        raise Failure(
            failure.code, say("“{name}”: {fault}", name=name, fault=failure.phrase), **failure.details
        ) from None
    return table


def read_columns(sheet: Sheet, columns: Sequence[Column], spelling: Spelling) -> Table:
    places = {heading_key(heading): place for place, heading in enumerate(sheet.headings)}
    cells, faults = Cells(sheet, spelling), dict[int, Failure]()
    rows: list[dict[str, Value]] = [{} for _ in sheet.lines]
    for column in columns:
        place = places.get(heading_key(column.heading or column.name))
        if place is None and column.required:
            raise unreadable(no_column(column.heading or column.name, sheet.headings))
        for at, value in enumerate([None] * len(rows) if place is None else cells.read(place, column.kind)):
            if isinstance(value, Failure):
                faults.setdefault(at, value)
            rows[at][column.name] = None if isinstance(value, Failure) else value
    return Table([column.name for column in columns], rows, sheet.lines, sheet.notes, faults)
