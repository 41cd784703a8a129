"""A list of records, seen as a table."""

from collections.abc import Callable
from decimal import Decimal
from itertools import chain

from designer.expressions import as_text
from designer.expressions.numbers import number_in
from designer.expressions.values import describe, wrong_kind
from flowstudio.sdk import Failure, Json, Value, say
from flowstudio.sdk.written import tidy_text
from flowstudio.tables.grids import heading_key, no_column

LIKENESS: dict[str, Callable[[str], str]] = {
    "exact": str,
    "usual": lambda text: tidy_text(text).casefold(),
    "without_zeros": lambda text: (usual := LIKENESS["usual"](text)).lstrip("0") or usual[:1],
}
"""For each way to compare keys, what two texts that count as the same have in common."""


def list_in(settings: Json, name: str) -> list[Value]:
    items = settings[name]
    if not isinstance(items, list):
        failure = wrong_kind(say("a list"), items)
        failure.details["field"] = name
        raise failure
    return items


def records_in(settings: Json, name: str) -> list[Json]:
    records: list[Json] = []
    for number, item in enumerate(list_in(settings, name), 1):
        if not isinstance(item, dict):
            phrase = say(
                "This needs rows with columns, but item {number} is {found}.", number=number, found=describe(item)
            )
            raise Failure("type_error", phrase, field=name)
        records.append(item)
    return records


def columns_of(records: list[Json]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def column_called(records: list[Json], name: str) -> str:
    """As the records spell it. Some may lack it, but if all do it is a mistake."""
    if all(name in record for record in records):
        return name
    columns = columns_of(records)
    alike = [column for column in columns if heading_key(column) == heading_key(name)]
    if name not in alike and len(alike) != 1:
        raise Failure("missing_value", no_column(name, columns))
    # No row has both spellings if the rows of two files were put together.
    if name in alike and (others := set(alike) - set(columns_of([record for record in records if name in record]))):
        phrase = say(
            "Some rows call a column “{name}”, and others “{other}”. Make them the same.", name=name, other=min(others)
        )
        raise Failure("missing_value", phrase)
    return name if name in alike else alike[0]


def cells_of(records: list[Json], column: str) -> list[Value]:
    return [record.get(column) for record in records]


def keys_of(columns: list[list[Value]], likeness: str = "usual") -> list[tuple[str, ...]]:
    """For each row, the texts of its cells: the number 7 is the text "7"."""
    return list(zip(*(map(LIKENESS[likeness], _texts(cells)) for cells in columns), strict=True))


def _texts(cells: list[Value]) -> list[str]:
    """Among numbers, "10.50" is 10.5. Among texts it is not, as version 1.10 is not 1.1."""
    if {int, Decimal}.isdisjoint(map(type, cells)):
        return list(map(as_text, cells))
    decimals = (number_in(cell) if isinstance(cell, str) and "." in cell else None for cell in cells)
    return [as_text(cell if number is None else number) for cell, number in zip(cells, decimals, strict=True)]
