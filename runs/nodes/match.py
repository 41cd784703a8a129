from designer.expressions.evaluation import Evaluation
from flowstudio.sdk import Field, Json, NodeType, Value, only_reads
from runs.lists.columns import cells_of, column_called, columns_of, keys_of, records_in
from runs.lists.work import TIMEOUT, ListWork


def match_lists(settings: Json, evaluation: Evaluation) -> Value:
    records, lookup, pairs = records_in(settings, "items"), records_in(settings, "lookup"), settings["by"]
    evaluation.spend(40 * (len(records) + len(lookup)) * len(pairs))
    own = [column_called(records, pair["column"]) for pair in pairs]
    theirs = [column_called(lookup, pair["lookup_column"] or pair["column"]) for pair in pairs]
    both = [cells_of(records, one) + cells_of(lookup, other) for one, other in zip(own, theirs, strict=True)]
    keys = keys_of(both, settings["compare"])
    own_keys, lookup_keys = keys[: len(records)], keys[len(records) :]
    candidates: dict[tuple[str, ...], list[Json]] = {}
    for key, record in zip(lookup_keys, lookup, strict=True):
        if all(key):  # Two rows that both lack an id are not the same thing.
            candidates.setdefault(key, []).append(record)

    added = _added_columns(records, lookup, theirs)
    evaluation.spend(len(records) * len(added))
    found: Json = {"matched": [], "unmatched": [], "duplicates": []}
    used = set()
    for key, record in zip(own_keys, records, strict=True):
        if key not in candidates:
            found["unmatched"].append(record)
            continue
        used.add(key)
        if len(candidates[key]) > 1 and settings["if_several"] == "set_apart":
            found["duplicates"].append(record)
        else:
            partner = candidates[key][0]
            found["matched"].append(record | {name: partner.get(column) for column, name in added.items()})
    return found | {"unused": [record for key, record in zip(lookup_keys, lookup, strict=True) if key not in used]}


def _added_columns(records: list[Json], lookup: list[Json], keys: list[str]) -> dict[str, str]:
    """The lookup list's columns, each with its name in a matched row, where it must not hide another."""
    own, theirs = set(columns_of(records)), columns_of(lookup)
    taken, added = own | set(theirs), {}
    for column in theirs:
        if column not in own:
            added[column] = column
        elif column not in keys:
            name = column
            while name in taken:
                name = f"lookup_{name}"
            taken.add(name)
            added[column] = name
    return added


_work = ListWork(match_lists)

NODE = NodeType(
    type="match",
    title="Match two lists",
    help="Looks each row up in another list, as VLOOKUP does, and adds the columns of the row that it finds.",
    family="data",
    icon="git-compare-arrows",
    summary="{items} in {lookup}",
    fields=[
        Field("items", "expression", "For each row of", required=True),
        Field(
            "lookup",
            "expression",
            "Look in",
            help="A column that both lists have is added with “lookup_” before its name.",
            required=True,
        ),
        Field(
            "by",
            "rows",
            "Rows match when these are the same",
            required=True,
            columns=[
                Field("column", "column", "Column", required=True, of="items"),
                Field("lookup_column", "column", "In the other list", help="If its name differs.", of="lookup"),
            ],
        ),
        Field(
            "if_several",
            "choice",
            "If a row finds several",
            default="set_apart",
            choices={"set_apart": "Set it apart as a duplicate", "first": "Take the first"},
        ),
        Field(
            "compare",
            "choice",
            "When comparing, ignore",
            default="usual",
            choices={
                "usual": "Letter case and extra spaces",
                "without_zeros": "Those, and zeros in front",
                "exact": "Nothing",
            },
            advanced=True,
        ),
    ],
    outputs={
        "matched": "Matched rows",
        "unmatched": "Rows that found none",
        "duplicates": "Rows that found several",
        "unused": "Rows left over in the other list",
    },
    decide=_work.decide,
    perform=_work.perform,
    effect=only_reads,
    timeout=TIMEOUT,
)
