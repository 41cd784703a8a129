from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.lists import in_order
from flowstudio.sdk import Field, Json, NodeType, Value, only_reads
from runs.lists.columns import cells_of, column_called, list_in, records_in
from runs.lists.work import TIMEOUT, ListWork


def sort_items(settings: Json, evaluation: Evaluation) -> Value:
    items = list_in(settings, "items")
    evaluation.spend(20 * len(items))
    # Each sort keeps the order of equal rows, so the first column is sorted by last.
    for by in reversed(settings["by"]):
        values = items
        if by["column"] is not None:
            records = records_in({"items": items}, "items")
            values = cells_of(records, column_called(records, by["column"]))
        items = in_order(evaluation, items, values, descending=by["order"] == "descending")
    rows = items[: settings["first"] and int(settings["first"])]
    return {"rows": rows, "count": len(rows)}


_work = ListWork(sort_items)

NODE = NodeType(
    type="sort",
    title="Sort a list",
    help="Puts a list in order: numbers by size, text and dates from A to Z, and empty values last.",
    family="data",
    icon="arrow-down-narrow-wide",
    summary="{items} by {by}",
    fields=[
        Field("items", "expression", "List", required=True),
        Field(
            "by",
            "rows",
            "Sort by",
            help="Where rows are equal, the next column decides.",
            required=True,
            columns=[
                Field("column", "column", "Column", help="Leave it empty for a list of plain values.", of="items"),
                Field(
                    "order",
                    "choice",
                    "Order",
                    default="ascending",
                    choices={"ascending": "Smallest or A first", "descending": "Largest or Z first"},
                ),
            ],
        ),
        Field("first", "number", "Keep only the first", help="Such as 10, for a top ten.", minimum=1, advanced=True),
    ],
    outputs={"rows": "Rows in order", "count": "How many rows"},
    decide=_work.decide,
    perform=_work.perform,
    effect=only_reads,
    timeout=TIMEOUT,
)
