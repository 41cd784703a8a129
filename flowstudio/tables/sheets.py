"""Finds the table in a file: its headings, and which lines are its rows."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from flowstudio.sdk import Failure, Phrase, say
from flowstudio.tables.delimited import read_delimited
from flowstudio.tables.grids import (
    MOST_CELLS,
    MOST_COLUMNS,
    SAMPLE_ROWS,
    Cell,
    Line,
    excerpt,
    filled,
    heading_key,
    too_large,
    unreadable,
)
from flowstudio.tables.totals import without_totals
from flowstudio.tables.workbooks import SIGNATURES, read_workbook

_PERIOD = re.compile(r"(?:19|20)\d\d(?:\.0|-\d\d(?:-01)?)?")
_RULE = re.compile(":?-{2,}:?")
"""The line that database tools and Markdown draw under headings."""
_NUMERIC = re.compile(r"[-+$€£¥]?\d[\d.,:/ T-]*%?|\S+@\S+\.\w+")


@dataclass(frozen=True)
class Layout:
    """What the reader may be told of a file, where it cannot tell by itself."""

    sheet: str = ""
    heading_line: int | None = None
    encoding: str = "utf-8"


@dataclass(frozen=True)
class Sheet:
    headings: list[str]
    lines: list[int]
    """Each row's number in the file."""
    columns: list[list[Cell]]
    delimiter: str
    """Empty for a workbook."""
    notes: list[Phrase]
    """What was left out, or chosen."""


def open_sheet(data: bytes, layout: Layout, expected: Collection[str] = ()) -> Sheet:
    """Headings that are `expected` help to tell their line from a title."""
    delimiter, notes, keys = "", list[Phrase](), {heading_key(name) for name in expected}
    if data.startswith(SIGNATURES):
        lines, notes = read_workbook(data, layout.sheet, keys)
    else:
        lines, delimiter = read_delimited(data, layout.encoding)
    if not lines:
        raise unreadable(say("There is nothing in it."))

    at = _heading_place(lines, layout.heading_line, keys)
    notes += [say("Line {line} is above the headings, and was left out.", line=number) for number, _ in lines[:at]]
    (heading_line, heading_cells), rows = lines[at], lines[at + 1 :]
    if rows and all(_RULE.fullmatch(str(cell)) for cell in filled(rows[0][1])):
        del rows[0]
    width = max(len(cells) for _, cells in lines[at:])
    if width * len(rows) > MOST_CELLS:
        raise too_large()
    if delimiter:
        _check_widths(heading_cells, rows, delimiter, notes)
    for _, cells in lines[at:]:
        cells.extend([""] * (width - len(cells)))
    rows = _without_extras(heading_cells, rows, notes)

    columns = [[cells[place] for _, cells in rows] for place in range(width)]
    used = [place for place in range(width) if heading_cells[place] != "" or filled(columns[place])]
    if len(used) > MOST_COLUMNS:
        raise too_large()
    headings = [_heading(heading_cells[place], place) for place in used]
    if twice := [key for key, count in Counter(map(heading_key, headings)).items() if count > 1]:
        name = next(heading for heading in headings if heading_key(heading) == twice[0])
        raise unreadable(
            say("Two columns in line {line} are called “{name}”. Rename one.", line=heading_line, name=name)
        )
    return Sheet(headings, [number for number, _ in rows], [columns[place] for place in used], delimiter, notes)


def _heading_place(lines: list[Line], stated: int | None, expected: set[str]) -> int:
    if stated:
        place = next((place for place, (number, _) in enumerate(lines) if number == stated), None)
        if place is None:
            raise unreadable(say("Line {line} should hold the headings, but it is empty.", line=stated))
        return place
    sample = [filled(cells) for _, cells in lines[:SAMPLE_ROWS]]
    named = [len(expected & {heading_key(str(cell)) for cell in cells}) for cells in sample]
    if max(named) > 1 or sum(named) == 1 == len(expected):
        return named.index(max(named))

    usual = Counter(sorted((len(cells) for cells in sample if len(cells) > 1), reverse=True)).most_common(1)
    width = usual[0][0] if usual else 1
    place = next(place for place, cells in enumerate(sample) if not _is_title(cells, width))
    # Years and months can head columns, but not the first.
    values = [
        cell for at, cell in enumerate(sample[place]) if _is_value(cell) and not (at and _PERIOD.fullmatch(str(cell)))
    ]
    if values:
        phrase = say(
            "Line {line} holds “{value}”, so it looks like a row, not like headings. Put a line of headings above it.",
            line=lines[place][0],
            value=excerpt(values[0]),
        )
        raise unreadable(phrase, line=lines[place][0])
    return place


def _is_title(cells: list[Cell], width: int) -> bool:
    return len(cells) < width and (2 * len(cells) <= width or any(map(_is_value, cells)))


def _is_value(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_NUMERIC.fullmatch(cell))


def _heading(cell: Cell, place: int) -> str:
    if cell == "":
        return f"Column {place + 1}"
    return f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split())


def _check_widths(headings: list[Cell], rows: list[Line], delimiter: str, notes: list[Phrase]) -> None:
    """One delimiter too many would move every cell after it to the wrong column."""
    width = max(place for place, cell in enumerate(headings, 1) if cell != "")
    if short := next((number for number, cells in rows if len(cells) < width), None):
        notes.append(
            say("Line {line} has fewer cells than there are headings. Its last are taken as empty.", line=short)
        )
    for number, cells in rows:
        if len(cells) == 1 and width > 2:
            raise _remark(number, cells)
        if len(cells) > width and any(cells[width:]):
            phrase = say(
                "Line {line} has more cells than there are headings: “{value}” has no column. "
                "Put quotation marks round any text that holds a “{delimiter}”.",
                line=number,
                value=excerpt(filled(cells[width:])[0]),
                delimiter=delimiter.replace("\t", "⇥"),
            )
            raise unreadable(phrase, line=number)


def _without_extras(headings: list[Cell], rows: list[Line], notes: list[Phrase]) -> list[Line]:
    """Leaves out repeated headings and lines of totals. A remark under the table could be a row, so it is refused."""
    rows = [row for row in rows if row[1] != headings]
    if len(filled(headings)) == 1:
        return rows
    rows = without_totals(rows, notes)
    if len(rows) > 1:
        (above, _), (number, last) = rows[-2:]
        is_only_lone_cell = len(filled(last)) == 1 and not any(len(filled(cells)) == 1 for _, cells in rows[:-2])
        if is_only_lone_cell and number > above + 1:
            raise _remark(number, last)
    return rows


def _remark(line: int, cells: list[Cell]) -> Failure:
    phrase = say(
        "Line {line} holds only “{value}”. Delete it if it is a remark, or fill in the rest of the row.",
        line=line,
        value=excerpt(filled(cells)[0]),
    )
    return unreadable(phrase, line=line)
