"""Turns a tree into closures, so that evaluating it decides nothing twice."""

from collections.abc import Iterator

from designer.expressions import paths
from designer.expressions.evaluation import Evaluation, Run
from designer.expressions.functions import Function, Parameter, RowFormula, find_function
from designer.expressions.operators import OPERATORS
from designer.expressions.syntax import (
    Binary,
    Call,
    Choice,
    ListOf,
    Literal,
    Name,
    NamedRow,
    Not,
    ObjectOf,
    Path,
    Series,
    Text,
    Tree,
    bad_expression,
)
from designer.expressions.templates import escape_for_url
from designer.expressions.values import blame, truthy, written
from designer.expressions.workdays import CALENDAR
from flowstudio.sdk import Failure, Value, say

ROW = "row"
_PART_COST = 2


class Compiler:
    def __init__(self) -> None:
        self.references = paths.References()
        self.row_names: list[str] = []
        self.cost = 0
        """The work that the parts compiled so far take on small values. Each row of a list function is charged it."""

    def compile(self, tree: Tree, *, guarded: bool = False) -> Run:
        """Where `guarded`, a name or path that is missing counts as null."""
        self.cost += _PART_COST
        match tree:
            case Literal(value):
                return lambda _evaluation: value
            case Name():
                return self.path(tree, tree, [], guarded)
            case Path(start, keys):
                return self.path(tree, start, keys, guarded)
            case ListOf(items):
                runs = [self.compile(item) for item in items]
                return lambda evaluation: [run(evaluation) for run in runs]
            case ObjectOf(fields):
                named = [(name, self.compile(field)) for name, field in fields.items()]
                return lambda evaluation: {name: run(evaluation) for name, run in named}
            case Not(operand):
                run = self.compile(operand)
                return lambda evaluation: not truthy(run(evaluation))
            case Choice(condition, then, otherwise) | Call("if", [condition, then, otherwise]):
                test, yes, no = self.compile(condition), self.compile(then), self.compile(otherwise)
                return lambda evaluation: yes(evaluation) if truthy(test(evaluation)) else no(evaluation)
            case Binary():
                return self.binary(tree)
            case Series("??", operands):
                return self.fallback(operands, guarded)
            case Series(operator, operands):
                return self.logic(operands, settled_by=operator == "||")
            case Call():
                return self.call(tree)
            case Text():
                return self.text(tree)
        raise bad_expression(say("A row can be named only in a list function such as filter or map."), tree.position)

    def path(self, tree: Tree, start: Tree, keys: list[Tree], guarded: bool) -> Run:
        self.cost += len(keys)
        fixed = paths.fixed_keys(keys) if isinstance(start, Name) else []
        if not isinstance(start, Name):
            run = self.compile(start, guarded=guarded)
        elif start.name in self.row_names:
            level = max(level for level, name in enumerate(self.row_names) if name == start.name)
            run = paths.read_row(level, fixed, tree, guarded=guarded)
        else:
            self.cost += _PART_COST
            run = paths.read_name(start.name, fixed, tree, guarded=guarded)
            self.references.note(start.name, fixed, guarded=guarded)
        if len(fixed) == len(keys):
            return run
        self.cost += 10 * (len(keys) - len(fixed))
        return paths.read_within(run, [self.compile(key) for key in keys[len(fixed) :]], tree, guarded=guarded)

    def operands(self, tree: Binary) -> tuple[Run, Run]:
        guarded = tree.operator in ("==", "!=") and Literal(None) in (tree.left, tree.right)
        return self.compile(tree.left, guarded=guarded), self.compile(tree.right, guarded=guarded)

    def binary(self, tree: Binary) -> Run:
        self.cost += _PART_COST
        apply, (left, right) = OPERATORS[tree.operator], self.operands(tree)

        def run(evaluation: Evaluation) -> Value:
            one, other = left(evaluation), right(evaluation)
            try:
                return apply(evaluation, one, other)
            except Failure as failure:
                raise blame(failure, tree, (tree.left, tree.right), (one, other)) from None

        return run

    def fallback(self, operands: list[Tree], guarded: bool) -> Run:
        preferred = [self.compile(operand, guarded=True) for operand in operands[:-1]]
        last = self.compile(operands[-1], guarded=guarded)

        def run(evaluation: Evaluation) -> Value:
            for operand in preferred:
                if (value := operand(evaluation)) is not None:
                    return value
            return last(evaluation)

        return run

    def logic(self, operands: list[Tree], *, settled_by: bool) -> Run:
        runs = [self.compile(operand) for operand in operands]

        def run(evaluation: Evaluation) -> bool:
            for operand in runs:
                if truthy(operand(evaluation)) is settled_by:
                    return settled_by
            return not settled_by

        return run

    def arguments(self, tree: Call) -> tuple[Function, list[Run]]:
        function = find_function(tree)
        if function.by_calendar:
            self.references.note("env", [CALENDAR], guarded=True)
        self.cost += function.cost + _PART_COST * len(tree.arguments)
        return function, [self.argument(*pair) for pair in zip(tree.arguments, function.each_parameter(), strict=False)]

    def call(self, tree: Call) -> Run:
        function, arguments = self.arguments(tree)
        return lambda evaluation: function.apply(evaluation, [argument(evaluation) for argument in arguments], tree)

    def argument(self, tree: Tree, parameter: Parameter) -> Run:
        if not parameter.per_row:
            return self.compile(tree, guarded=parameter.guarded)
        name, body = (tree.name, tree.body) if isinstance(tree, NamedRow) else (ROW, tree)
        if isinstance(tree, Literal) and isinstance(tree.value, str):
            body = Path(Name(ROW), [tree], source=tree.source, position=tree.position)
        level, cost_before = len(self.row_names), self.cost
        self.row_names.append(name)
        run = self.compile(body)
        self.row_names.pop()
        cost, self.cost = self.cost - cost_before + _PART_COST, cost_before + 10
        return lambda evaluation: _row_formula(evaluation, run, level, cost)  # type: ignore[return-value]

    def text(self, tree: Text) -> Run:
        pieces = [part if isinstance(part, str) else self.compile(part) for part in tree.parts]
        following = [part if isinstance(part, str) else None for part in (*tree.parts[1:], "")]

        def run(evaluation: Evaluation) -> str:
            text = ""
            for piece, after in zip(pieces, following, strict=True):
                if isinstance(piece, str):
                    text += piece
                elif tree.is_url:
                    value = written(evaluation, piece(evaluation))
                    evaluation.spend(2 * len(value) + len(text))
                    text += escape_for_url(value, text, after)
                else:
                    text += written(evaluation, piece(evaluation))
            evaluation.spend_on_text(len(text))
            return text

        return run


def _row_formula(evaluation: Evaluation, run: Run, level: int, cost: int) -> RowFormula:
    def results(rows: list[Value]) -> Iterator[Value]:
        for number, row in enumerate(rows, 1):
            evaluation.spend(cost)
            evaluation.rows[level] = row
            try:
                yield run(evaluation)
            except Failure as failure:
                phrase = say("Row {number}: {problem}", number=number, problem=failure.phrase)
                raise Failure(failure.code, phrase, **failure.details) from None

    return results
