"""Finds the rows of a decision table that hold, and records what was compared."""

from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any, Literal

import msgspec

from designer.decisions.cells import read_cell
from designer.decisions.comparisons import Comparison, Subject
from designer.expressions import Context, Expression, compile_template
from designer.expressions.syntax import shorten
from designer.expressions.values import as_text, describe
from flowstudio.sdk import Failure, Json, Phrase, Value, say

MOST_ROWS = 2000
MOST_COLUMNS = 20
LONGEST_CELL = 2000
MOST_EXPLAINED = 20
"""Of the rows that hold, and of those that do not. More would swell every step's record."""


class Written(msgspec.Struct, forbid_unknown_fields=True):
    when: Annotated[list[str], msgspec.Meta(max_length=MOST_COLUMNS)] = []
    """The value that each column of conditions is about, as `${amount}`."""
    then: Annotated[list[str], msgspec.Meta(max_length=MOST_COLUMNS)] = []
    """The name of each column of results."""
    rows: list[list[Any]] = []
    pick: Literal["first", "only", "all"] = "first"


@dataclass(frozen=True, slots=True)
class Rule:
    number: int
    comparisons: list[tuple[int, Comparison]]
    """Each with its column."""
    results: Expression


class DecisionTable:
    def __init__(self, setting: Value) -> None:
        """Raises `Failure` for the first thing that is wrong with it."""
        written = _checked(setting)
        self._pick = written.pick
        self._formulas = [source.strip()[2:-1].strip() for source in written.when]
        self._columns = [compile_template(source.strip()) for source in written.when]
        # A row that is all empty is one that has not been filled in yet, not a rule that takes anything.
        numbered = (each for each in enumerate(written.rows, 1) if any(as_text(cell).strip() for cell in each[1]))
        self._rules = [_rule(number, cells, written) for number, cells in numbered]
        if not self._rules:
            raise Failure("bad_config", say("The table has no rules yet."))
        self.expressions = [*self._columns, *(rule.results for rule in self._rules)]

    def decide(self, context: Context) -> tuple[Value, list[Json]]:
        """The step's output, and its checks: all of a row that holds, and of any other the one that failed."""
        values = [column.evaluate(context) for column in self._columns]
        subjects = list(map(Subject, values))
        held: list[Rule] = []
        checks: list[Json] = []
        for tried, rule in enumerate(self._rules):
            failed = _first_to_fail(rule, subjects)
            if (tried - len(held) if failed else len(held)) < MOST_EXPLAINED:
                for column, each in [failed] if failed else rule.comparisons:
                    check = each.as_check(self._formulas[column], values[column], each.wanted != bool(failed))
                    checks.append(check | {"row": rule.number, "column": column, "fits": not failed})
            if not failed:
                held.append(rule)
                if self._pick == "first":
                    break
        if self._pick == "all":
            return {"rows": [rule.results.evaluate(context) for rule in held], "count": len(held)}, checks
        if len(held) != 1:
            raise self._undecided(held, values)
        return held[0].results.evaluate(context), checks

    def _undecided(self, held: list[Rule], values: list[Value]) -> Failure:
        if held:
            phrase = say(
                "Rows {one} and {other} both hold, but only one may.", one=held[0].number, other=held[1].number
            )
            return Failure("several_rules", phrase)
        facts = [
            say("{left} is {right}", left=say("{formula}", formula=shorten(formula)), right=describe(value))
            for formula, value in zip(self._formulas, values, strict=True)
        ]
        found = reduce(lambda first, second: say("{first}, and {second}", first=first, second=second), facts)
        return Failure("no_rule", say("No row holds: {found}. Add a last row with no conditions.", found=found))


def _first_to_fail(rule: Rule, subjects: list[Subject]) -> tuple[int, Comparison] | None:
    for column, comparison in rule.comparisons:
        try:
            if comparison.holds(subjects[column]) != comparison.wanted:
                return column, comparison
        except Failure as failure:
            raise _in_cell(rule.number, column, failure) from None
    return None


def _checked(setting: Value) -> Written:
    try:
        written = msgspec.convert(setting, Written)
    except msgspec.ValidationError as error:
        raise Failure(
            "bad_config", say("The table does not have the right form: {reason}", reason=str(error))
        ) from None
    if fault := _fault(written):
        raise Failure("bad_config", fault)
    return written


def _fault(written: Written) -> Phrase | None:
    if len(written.rows) > MOST_ROWS:
        return say("A decision table can have up to {most} rows. For more, use “Match two lists”.", most=MOST_ROWS)
    for number, source in enumerate(written.when, 1):
        if not (source.strip().startswith("${") and source.strip().endswith("}")):
            return say("Choose the value that column {number} is about.", number=number)
    for number, name in enumerate(written.then, len(written.when) + 1):
        if not name.strip() or name == "row" or written.then.count(name) > 1:
            return say("Column {number} needs a name of its own, other than “row”.", number=number)
    width = len(written.when) + len(written.then)
    for number, cells in enumerate(written.rows, 1):
        if len(cells) != width:
            return say("Row {number} must have {width} cells, one for each column.", number=number, width=width)
        if any(len(as_text(cell)) > LONGEST_CELL for cell in cells):
            return say("A cell in row {number} has over {most} characters.", number=number, most=LONGEST_CELL)
    return None


def _rule(number: int, cells: list[Value], written: Written) -> Rule:
    comparisons = []
    for column, cell in enumerate(cells[: len(written.when)]):
        try:
            comparisons += [(column, each) for each in read_cell(cell)]
        except Failure as failure:
            raise _in_cell(number, column, failure) from None
    results = (None if cell == "" else cell for cell in cells[len(written.when) :])
    return Rule(number, comparisons, compile_template(dict(zip(written.then, results, strict=True)) | {"row": number}))


def _in_cell(row: int, column: int, failure: Failure) -> Failure:
    phrase = say("Row {row}, column {column}: {fault}", row=row, column=column + 1, fault=failure.phrase)
    return Failure(failure.code, phrase)
