from collections import Counter
from collections.abc import Callable
from typing import Any

from designer.expressions import as_number, as_text, as_time
from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.numbers import add_up
from designer.expressions.numbers import calculate, divide, number_in
from designer.expressions.values import is_blank
from flowstudio.sdk import Failure, Field, Json, NodeType, Value, only_reads, say
from runs.lists.columns import cells_of, column_called, keys_of, records_in
from runs.lists.work import TIMEOUT, ListWork


def _extreme(pick: Callable[..., Any]) -> Callable[[list[Value]], Value]:
    """Of numbers, or of dates."""
    return lambda cells: pick(cells, key=as_time if number_in(cells[0]) is None else as_number) if cells else None


TOTALS: dict[str, Callable[[list[Value]], Value]] = {
    "sum": lambda cells: add_up(map(as_number, cells)),
    "average": lambda cells: calculate(divide, add_up(map(as_number, cells)), len(cells)) if cells else None,
    "smallest": _extreme(min),
    "largest": _extreme(max),
    "different": lambda cells: len(set(keys_of([cells]))),
    "joined": lambda cells: ", ".join(map(as_text, cells)),
}
"""Each gets the cells of a group's column that are not empty."""


def group_items(settings: Json, evaluation: Evaluation) -> Value:
    totals = settings["totals"] or []
    records = records_in(settings, "items")
    evaluation.spend(25 * len(records) * (len(settings["by"]) + len(totals)))
    by = [column_called(records, each["column"]) for each in settings["by"]]
    names = [total["name"] or f"{total['function']}_{total['column']}" for total in totals]
    if twice := [name for name, count in Counter([*by, *names, "count", "rows"]).items() if count > 1]:
        raise Failure("bad_config", say("Each group would have two values called “{name}”.", name=twice[0]))

    members: dict[tuple[str, ...], list[Json]] = {}
    for key, record in zip(keys_of([cells_of(records, column) for column in by]), records, strict=True):
        members.setdefault(key, []).append(record)
    groups: list[Any] = [{name: rows[0].get(name) for name in by} | {"count": len(rows)} for rows in members.values()]
    for name, total in zip(names, totals, strict=True):
        column = column_called(records, total["column"])
        for group, rows in zip(groups, members.values(), strict=True):
            group[name] = _total(total["function"], column, rows)
    if settings["with_rows"]:
        for group, rows in zip(groups, members.values(), strict=True):
            group["rows"] = rows
    return {"groups": groups, "count": len(groups)}


def _total(function: str, column: str, rows: list[Json]) -> Value:
    try:
        return TOTALS[function]([cell for cell in cells_of(rows, column) if not is_blank(cell)])
    except Failure as failure:
        raise Failure(failure.code, say("“{name}”: {fault}", name=column, fault=failure.phrase)) from None


_work = ListWork(group_items)

NODE = NodeType(
    type="group",
    title="Group a list",
    help="Gathers the rows with the same value in a column, and counts and totals each group, like a pivot table.",
    family="data",
    icon="group",
    summary="{items} by {by}",
    fields=[
        Field("items", "expression", "List", required=True),
        Field(
            "by",
            "rows",
            "Group by",
            help="Letter case and extra spaces make no difference.",
            required=True,
            columns=[Field("column", "column", "Column", required=True, of="items")],
        ),
        Field(
            "totals",
            "rows",
            "For each group, work out",
            help="Its count comes anyway. Empty cells are left out.",
            columns=[
                Field(
                    "function",
                    "choice",
                    "What",
                    default="sum",
                    choices={
                        "sum": "The sum",
                        "average": "The average",
                        "smallest": "The smallest or earliest",
                        "largest": "The largest or latest",
                        "different": "How many different values",
                        "joined": "All values, as one text",
                    },
                ),
                Field("column", "column", "Of the column", required=True, of="items"),
                Field("name", "column", "Call it", help="If left empty, a name such as sum_amount."),
            ],
        ),
        Field("with_rows", "boolean", "Keep each group's rows", default=True, advanced=True),
    ],
    outputs={"groups": "The groups", "count": "How many groups"},
    decide=_work.decide,
    perform=_work.perform,
    effect=only_reads,
    timeout=TIMEOUT,
)
