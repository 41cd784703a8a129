"""A worksheet's cells as its user sees them. This runs in the process apart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from io import BytesIO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, MergedCellsNotSupported, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from flowstudio.sdk import Json
from flowstudio.tables.grids import MOST_CELLS, NOT_WORKED_OUT, SAMPLE_ROWS, Cell, Line, filled, heading_key

_ZEROS = re.compile("00+")
_NO_RESULT = re.compile(rb"(?:</f>|<f [^>]*/>)(?:</c>|<v ?/>|<v></v>)")


def read_worksheet(data: bytes, wanted: str, expected: set[str]) -> Json:
    """`sheets` names them all. `sheet` is missing if none fits, and `lines` if it is too large."""
    workbook = CalamineWorkbook.from_filelike(BytesIO(data))
    visible = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    named = [name for name in workbook.sheet_names if name.strip().casefold() == wanted.strip().casefold()]
    first: Json = {}
    in_doubt = {"sheets": visible, "in_doubt": True}
    for name in named if wanted else visible:
        try:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            merges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet, merges = workbook.get_sheet_by_name(name, load_merged_cells=False), []
        if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
            return {"sheets": visible, "sheet": name}
        lines = _lines(data, sheet, merges)
        found = {"sheets": visible, "sheet": name, "lines": lines}
        sample = [filled(cells) for _, cells in lines[:SAMPLE_ROWS]]
        if wanted:
            return found
        if lines and first and not expected:  # The one before has one column: a cover page, or a list?
            return in_doubt
        has_heading = expected & {heading_key(str(cell)) for cells in sample for cell in cells}
        if has_heading if expected else any(len(cells) > 1 for cells in sample):
            # With a sheet for each month, the first alone would be a short result.
            following = map(workbook.get_sheet_by_name, visible[visible.index(name) + 1 :][:1])
            return in_doubt if any(_headings(sheet) == _headings(other) for other in following) else found
        first = first or (found if lines else {})
    return first or {"sheets": visible}


def _headings(sheet: CalamineSheet) -> list[Cell]:
    """As far as it takes to tell that two sheets are alike: the first of its widest lines."""
    sample = (filled([_cell(value) for value in row]) for row in sheet.to_python(nrows=SAMPLE_ROWS))
    return max(sample, key=len, default=[])


def _lines(data: bytes, sheet: CalamineSheet, merges: list[tuple[tuple[int, int], tuple[int, int]]]) -> list[Line]:
    rows = [[_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    with suppress(BadZipFile, KeyError):  # Only .xlsx has these parts.
        for address, shown in _shown_otherwise(ZipFile(BytesIO(data)), sheet.name):
            row, column = xl_cell_to_rowcol(address)
            if row < len(rows):
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = shown
    # A cell that is merged downwards belongs to each of its rows, though the file has it only in the first.
    for (top, column), (bottom, _) in merges:
        for cells in rows[top + 1 : bottom + 1]:
            if column < len(cells) and filled(cells):
                cells[column] = rows[top][column]
    return [(number, cells) for number, cells in enumerate(rows, 1) if filled(cells)]


def _cell(value: str | float | date | time | timedelta | CellError) -> Cell:
    match value:
        case str():
            return value.strip()
        case CellError():
            return value.value
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case timedelta():
            minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return value


def _shown_otherwise(parts: ZipFile, name: str) -> Iterator[tuple[str, str]]:
    """What the parser does not tell: 123 formatted to show as 00123, and a formula that was never worked out."""

    def part(path: str) -> ElementTree.Element:
        return ElementTree.fromstring(parts.read(path))  # noqa: S314 - this process has limits, and no entity is fetched

    styles = part("xl/styles.xml")
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    formats = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    widths = {str(style): len(code) for style, code in enumerate(formats) if _ZEROS.fullmatch(code)}

    sheet = next(each for each in part("xl/workbook.xml").iterfind("{*}sheets/*") if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(each.attrib["Target"] for each in part("xl/_rels/workbook.xml.rels") if each.get("Id") == link)
    xml = parts.read(target[1:] if target.startswith("/") else f"xl/{target}")
    if not (widths or _NO_RESULT.search(xml)):
        return
    for _, element in ElementTree.iterparse(BytesIO(xml)):  # noqa: S314
        if element.tag.endswith("}row"):
            for cell in element.iterfind("{*}c[@r]"):
                value, is_number = cell.findtext("{*}v") or "", cell.get("t", "n") == "n"
                if is_number and value.isdecimal() and len(value) < widths.get(cell.get("s", "0"), 0):
                    yield cell.attrib["r"], value.zfill(widths[cell.get("s", "0")])
                elif is_number and not value and cell.find("{*}f") is not None:
                    yield cell.attrib["r"], NOT_WORKED_OUT
            element.clear()
