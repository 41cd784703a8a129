"""Splits CSV into cells, by whichever sign the file uses between them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import dropwhile, islice

from flowstudio.sdk import Failure, say
from flowstudio.tables.grids import MOST_CELLS, SAMPLE_ROWS, Cell, Line, too_large, unreadable
from flowstudio.tables.writing import NOT_LEFT_AS_TEXT

DELIMITERS = ("\t", ";", ",", "|")
"""Where two fit equally well the earlier wins, since a comma is also a decimal mark."""
ONE_COLUMN = "\x1f"
SAMPLE_CHARACTERS = 200_000

_STATED = re.compile(r'"?sep=([\t;,|])"?[;,]*(?=[\r\n])', re.IGNORECASE)
_OTHER_FORMAT = re.compile(r'\s*(?:<[?!]|<\w[^>]{0,999}>\s*<|MIME-Version:|\[\s*[\[{]|\{\s*")')
"""Many systems export a web page under the name of a workbook."""


def read_delimited(data: bytes, encoding: str) -> tuple[list[Line], str]:
    """The lines, and the delimiter."""
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise _not_text(encoding) from None
    if "\0" in text:
        raise _not_text(encoding)
    if _OTHER_FORMAT.match(text):
        raise unreadable(
            say("This is a web page, XML or JSON, not a table. Open it in Excel, and save it as a workbook.")
        )
    if not text.strip("".join(DELIMITERS) + " \r\n"):
        return [], ""
    if stated := _STATED.match(text):
        text, delimiter = text[stated.end() :], stated[1]
    else:
        delimiter = max((ONE_COLUMN, *DELIMITERS), key=lambda each: _fit(text[:SAMPLE_CHARACTERS], each))
    return list(_lines(text, delimiter)), delimiter


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    number, count = 1, 0
    try:
        for written in reader:
            cells: list[Cell] = [_unguarded(cell) if cell[:1] in "'=" else cell.strip() for cell in written]
            if any(cells):
                if (count := count + len(cells)) > MOST_CELLS:
                    raise too_large()
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        phrase = say(
            "Line {line} cannot be read as CSV ({reason}). Look there for a quotation mark that is not closed.",
            line=number,
            reason=str(error),
        )
        raise unreadable(phrase, line=number) from None


def _fit(sample: str, delimiter: str) -> int:
    """How many rows it splits into the same number of cells, less those after the first that it does not split."""
    widths: list[int] = []
    with suppress(Failure):
        widths.extend(len(cells) for _, cells in islice(_lines(sample, delimiter), SAMPLE_ROWS))
    counts = Counter(dropwhile(lambda width: width == 1, widths))
    unsplit = counts.pop(1, 0)
    return 2 * max(counts.values(), default=0) - unsplit


def _unguarded(cell: str) -> str:
    """Exports write `'=1+1` or `="007"` to make a spreadsheet leave a text alone."""
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1].strip()
    return (cell[1:] if cell[:1] == "'" and NOT_LEFT_AS_TEXT.match(cell, 1) else cell).strip()


def _not_text(encoding: str) -> Failure:
    phrase = say(
        "This is neither an Excel workbook nor text in {encoding}. In Excel, save it as a workbook or as “CSV UTF-8”.",
        encoding=encoding.upper(),
    )
    return unreadable(phrase)
