"""Reads a worksheet's cells, in a process apart: one stray cell at XFD1048576 makes the parser ask for 500 GB."""

from flowstudio.apart import BrokeDownError, run_apart
from flowstudio.sdk import Phrase, say
from flowstudio.tables.grids import Line, too_large, unreadable

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How .xlsx, .xlsb and .ods begin; and .xls, and any workbook with a password."""


def read_workbook(data: bytes, wanted: str, expected: set[str]) -> tuple[list[Line], list[Phrase]]:
    """The lines of the sheet so named, or of the first with an expected heading; and a note if there was a choice."""
    from flowstudio.tables.worksheets import read_worksheet  # noqa: PLC0415 - a command that reads none starts sooner

    try:
        found = run_apart(read_worksheet, data, wanted, expected)
    except BrokeDownError:
        phrase = say(
            "This cannot be read as a workbook. It may be damaged, be locked with a password, "
            "or have a stray cell far below or beside its table."
        )
        raise unreadable(phrase) from None
    sheets = ", ".join(found["sheets"])
    if "in_doubt" in found:
        raise unreadable(
            say("Say which sheet holds the table, or keep only that one. The workbook has: {sheets}.", sheets=sheets)
        )
    if "sheet" not in found:
        if not wanted:
            return [], []
        raise unreadable(
            say("There is no sheet called “{name}”. The workbook has: {sheets}.", name=wanted, sheets=sheets)
        )
    if "lines" not in found:
        raise too_large()
    note = say("The sheet “{name}” was read. The workbook has: {sheets}.", name=found["sheet"], sheets=sheets)
    return found["lines"], [note] if len(found["sheets"]) > 1 and not wanted else []
