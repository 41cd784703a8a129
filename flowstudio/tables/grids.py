"""What the readers of both formats give: the rows that hold anything, each with its number in the file."""

import re
from typing import TypeAlias

from flowstudio.sdk import Failure, Phrase, say
from flowstudio.sdk.written import tidy_text

MOST_COLUMNS = 1000
MOST_CELLS = 3_000_000
MOST_LISTED = 20
SAMPLE_ROWS = 50
"""The rows that a table's layout is told from."""
NOT_WORKED_OUT = "#FORMULA!"
"""Stands for a formula whose result the workbook does not hold."""

Cell: TypeAlias = str | int | float | bool
"""Text has no space round it, and is "" for an empty cell. Only a workbook has the other kinds."""
Line: TypeAlias = tuple[int, list[Cell]]


def unreadable(phrase: Phrase, **details: object) -> Failure:
    return Failure("bad_table", phrase, **details)


def no_column(name: str, headings: list[str]) -> Phrase:
    found = ", ".join(map(excerpt, headings[:MOST_LISTED]))
    return say("There is no column “{name}”. The headings are: {found}.", name=name, found=found)


def too_large() -> Failure:
    phrase = say(
        "A table can have up to {columns} columns and {cells} cells. Split it, or delete what is not needed.",
        columns=f"{MOST_COLUMNS:,}",
        cells=f"{MOST_CELLS:,}",
    )
    return Failure("too_large", phrase)


def heading_key(heading: str) -> str:
    """The same for "Order No", "order_no" and "ORDER NO."."""
    folded = tidy_text(heading).casefold()
    return re.sub(r"[ _.:*-]+", "", folded) or folded


def filled(cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell != ""]


def excerpt(cell: object) -> str:
    text = str(cell)
    return text if len(text) <= 40 else f"{text[:40]}…"
