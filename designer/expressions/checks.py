"""Compiles a condition so that it also records what it compared."""

from collections.abc import Callable
from itertools import islice
from typing import TypeAlias

from designer.expressions.compiler import Compiler
from designer.expressions.evaluation import Evaluation, Run
from designer.expressions.explanation import SENTENCES
from designer.expressions.operators import COMPARISONS
from designer.expressions.syntax import Binary, Call, Not, Series, Tree, shorten
from designer.expressions.values import blame, truthy
from flowstudio.sdk import Failure, Json, Value

Test: TypeAlias = Callable[[Evaluation, list[Json]], bool]

_KEPT_CHARACTERS = 200
_KEPT_MEMBERS = 10


def compile_test(tree: Tree) -> Test:
    match tree:
        case Not(operand):
            test = compile_test(operand)
            return lambda evaluation, checks: not test(evaluation, checks)
        case Series("&&" | "||" as operator, operands):
            tests, combine = [compile_test(operand) for operand in operands], all if operator == "&&" else any
            return lambda evaluation, checks: combine(test(evaluation, checks) for test in tests)
        case Binary(operator, left, right) if operator in COMPARISONS:
            return _comparison(tree, operator, COMPARISONS[operator], [left, right], *Compiler().operands(tree))
        case Call(name, [_, _] as sides) as call if name in SENTENCES:
            function, runs = Compiler().arguments(tree)
            return _comparison(
                tree, name, lambda evaluation, *both: function.apply(evaluation, both, call), sides, *runs
            )
        case Call("is_empty", [subject]):
            function, (run,) = Compiler().arguments(tree)
            return _single(subject, run, function.run, op="is_empty")
    return _single(tree, Compiler().compile(tree), truthy)


def _comparison(tree: Tree, op: str, compare: Callable[..., Value], sides: list[Tree], left: Run, right: Run) -> Test:
    left_source, right_source = (side.quoted for side in sides)

    def test(evaluation: Evaluation, checks: list[Json]) -> bool:
        one, other = left(evaluation), right(evaluation)
        try:
            holds = bool(compare(evaluation, one, other))
        except Failure as failure:
            raise blame(failure, tree, sides, (one, other)) from None
        checks.append(
            {
                "left": left_source,
                "left_value": abbreviate(one),
                "op": op,
                "right": right_source,
                "right_value": abbreviate(other),
                "holds": holds,
            }
        )
        return holds

    return test


def _single(tree: Tree, run: Run, judge: Callable[[Value], Value], **op: str) -> Test:
    source = tree.quoted

    def test(evaluation: Evaluation, checks: list[Json]) -> bool:
        value = run(evaluation)
        holds = bool(judge(value))
        checks.append({"left": source, "left_value": abbreviate(value), **op, "holds": holds})
        return holds

    return test


def abbreviate(value: Value, levels: int = 1) -> Value:
    """Enough of a value to recognise it by. An ellipsis stands for what is left out."""
    if isinstance(value, str):
        return shorten(value, _KEPT_CHARACTERS)
    if not isinstance(value, list | dict) or not value:
        return value
    if not levels:
        return "…"
    is_cut = len(value) > _KEPT_MEMBERS
    if isinstance(value, list):
        return [abbreviate(item, levels - 1) for item in value[:_KEPT_MEMBERS] + ["…"] * is_cut]
    fields = [*islice(value.items(), _KEPT_MEMBERS), *[("…", "…")] * is_cut]
    return {shorten(name): abbreviate(field, levels - 1) for name, field in fields}
