"""Fits a value to one of a node's settings: in validation if it is written out, else when its step runs."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from designer.decisions import DecisionTable
from designer.expressions import as_number, as_text, as_time
from designer.graph.inputs import quote
from designer.graph.people import read_people
from flowstudio.sdk import Failure, Field, Json, Phrase, Value, say

YEARS = range(1900, 3000)


def fit_setting(field: Field, value: Value) -> Any:
    """A time becomes a `datetime`. Null stays null. Raises `Failure`, naming the setting."""
    if value is None:
        return None
    match field.kind:
        case "text" | "long_text" | "url":
            return as_text(value)
        case "several":
            return _flat(value)
        case "number" | "duration":
            return _number(field, value)
        case "time":
            return _time(field, value, say("a time, such as 2027-03-31 09:00"))
        case "date":
            return _time(field, value, say("a date, such as 2027-03-31")).date().isoformat()
        case "people":
            return _people(field, value)
    _check_shape(field, value)
    return value


def _check_shape(field: Field, value: Value) -> None:
    match field.kind:
        case "pairs" | "variables" if not isinstance(value, dict):
            raise _unfit(field, value, say("a record with named fields"))
        case "boolean" if not isinstance(value, bool):
            raise _unfit(field, value, say("yes or no"))
        case "choice" if not isinstance(value, str) or value not in field.choices:
            raise _unfit(field, value, say("one of: {choices}", choices=", ".join(field.choices)))
        case "decisions":
            DecisionTable(value)
        case "sql" | "html" | "python" | "column" | "credential" | "flow" | "knowledge" if not isinstance(value, str):
            raise _unfit(field, value, say("text"))
        case "rows" if not isinstance(value, list) or not all(isinstance(row, dict) for row in value):
            raise _unfit(field, value, say("a list of records"))
        case "inputs" | "fields" if not isinstance(value, list):
            raise _unfit(field, value, say("a list"))


def is_blank(field: Field, value: Value) -> bool:
    """An emptied box is the same as no setting, unless empty text is a value that the setting can have."""
    if isinstance(value, str) and not value.strip():
        return field.required or field.kind not in ("text", "long_text", "value")
    if value == []:
        return field.kind in ("ports", "rows", "people", "fields") or (field.kind == "inputs" and field.required)
    return value is None


def filled_cells(field: Field, row: Json) -> Iterator[tuple[Field, Value]]:
    """Of one row of a setting of the kind `rows`."""
    return ((column, row[column.name]) for column in field.columns if not is_blank(column, row.get(column.name)))


def _flat(value: Value) -> list[Value]:
    lists = [each if isinstance(each, list) else [each] for each in (value if isinstance(value, list) else [value])]
    return [item for items in lists for item in items if item not in (None, "")]


def _number(field: Field, value: Value) -> Value:
    try:
        number = as_number(value)
    except Failure:
        raise _unfit(field, value, say("a number")) from None
    if field.minimum is not None and number < field.minimum:
        raise _unfit(field, value, say("{least} or more", least=f"{field.minimum:,}"))
    if field.maximum is not None and number > field.maximum:
        raise _unfit(field, value, say("{most} or less", most=f"{field.maximum:,}"))
    return number


def _people(field: Field, value: Value) -> list[Value]:
    people = read_people(value)
    if people is None:
        raise _unfit(field, value, say("a list of people and groups"))
    return people


def _time(field: Field, value: Value, kind: Phrase) -> datetime:
    with suppress(Failure):
        if (time := as_time(value)).year in YEARS:
            return time
    raise _unfit(field, value, kind)


def _unfit(field: Field, value: Value, kind: Phrase) -> Failure:
    sentence = say("{label} must be {kind}, but it is “{value}”.", label=label(field), kind=kind, value=quote(value))
    return Failure("bad_config", sentence, field=field.name)


def label(field: Field) -> Phrase:
    return say("“{name}”", name=Phrase(field.label, {}))
