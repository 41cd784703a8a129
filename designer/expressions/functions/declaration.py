"""A function's one declaration, which the compiler, the editor and the manual all read.

A parameter's annotation says what its argument is converted to, and so how a wrong one is reported.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import chain, repeat
from typing import Annotated, Any, TypeAlias, TypeVar

from designer.expressions.evaluation import Evaluation
from designer.expressions.numbers import Number
from designer.expressions.syntax import Call
from designer.expressions.times import Moment, as_moment, as_zone
from designer.expressions.values import as_number, as_text, blame, wrong_kind
from flowstudio.sdk import Failure, Json, Phrase, Value, say

RowFormula: TypeAlias = Callable[[list[Value]], Iterator[Value]]
"""An argument that is worked out once for each row. It gives the results one by one."""
Guarded: TypeAlias = Annotated[Value, "null if missing"]
_Implementation = TypeVar("_Implementation", bound=Callable[..., Value])


def _text(evaluation: Evaluation, value: Value) -> str:
    if isinstance(value, list | dict):
        raise wrong_kind(say("a text"), value)
    text = as_text(value)
    evaluation.spend_on_text(len(text))
    return text


def _whole_number(_evaluation: Evaluation, value: Value) -> int:
    number = as_number(value)
    if number != int(number):
        raise wrong_kind(say("a whole number"), value)
    return int(number)


def _list(_evaluation: Evaluation, value: Value) -> list[Value]:
    if not isinstance(value, list):
        raise wrong_kind(say("a list"), value)
    return value


def _record(evaluation: Evaluation, value: Value) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise wrong_kind(say("a record"), value)
    evaluation.spend(len(value))
    return value


_CONVERSIONS: dict[object, Callable[[Evaluation, Value], object]] = {
    str: _text,
    int: _whole_number,
    int | None: _whole_number,
    Number: lambda _evaluation, value: as_number(value),
    list[Value]: _list,
    dict[str, Value]: _record,
    Moment: lambda _evaluation, value: as_moment(value),
    tzinfo | None: lambda _evaluation, value: as_zone(value),
    **dict.fromkeys((Value, Guarded, RowFormula, RowFormula | None), lambda _evaluation, value: value),
}


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    convert: Callable[[Evaluation, Value], object]
    optional: bool
    repeats: bool
    per_row: bool
    guarded: bool
    refuses_empty: bool

    @classmethod
    def read(cls, parameter: inspect.Parameter) -> "Parameter":
        return cls(
            name=parameter.name.rstrip("_"),
            convert=_CONVERSIONS[parameter.annotation],
            optional=parameter.default is not parameter.empty,
            repeats=parameter.kind is parameter.VAR_POSITIONAL,
            per_row=parameter.annotation in (RowFormula, RowFormula | None),
            guarded=parameter.annotation == Guarded,
            refuses_empty=parameter.annotation in (int, int | None, Number, list[Value], dict[str, Value], Moment),
        )

    def __str__(self) -> str:
        return f"{self.name}, …" if self.repeats else f"[{self.name}]" if self.optional else self.name


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    help: Phrase
    example: str
    result: str
    """What the example gives, written as a formula."""
    cost: int
    """Units of work for one call on small values."""
    parameters: Sequence[Parameter]
    needs_evaluation: bool
    by_calendar: bool
    """It reads the workspace's calendar."""
    run: Callable[..., Value]

    def takes(self, count: int) -> bool:
        if count < sum(not parameter.optional for parameter in self.parameters):
            return False
        return count <= len(self.parameters) or any(parameter.repeats for parameter in self.parameters)

    def each_parameter(self) -> Iterator[Parameter]:
        """Endless, as the last may repeat."""
        return chain(self.parameters, repeat(self.parameters[-1]) if self.parameters else ())

    def apply(self, evaluation: Evaluation, values: Sequence[Value], call: Call) -> Value:
        try:
            pairs = zip(values, self.each_parameter(), strict=False)
            arguments: list[Any] = [parameter.convert(evaluation, value) for value, parameter in pairs]
            return self.run(evaluation, *arguments) if self.needs_evaluation else self.run(*arguments)
        except Failure as failure:
            raise blame(failure, call, call.arguments, values) from None
        except (ArithmeticError, ValueError):  # how `datetime` and `decimal` refuse the year 10000 or the root of -1
            phrase = say("A value is outside the range that {name} can work with.", name=self.name)
            raise call.blame(Failure("out_of_range", phrase)) from None

    def usage(self) -> dict[str, str]:
        return {"signature": f"{self.name}({', '.join(map(str, self.parameters))})", "example": self.example}

    def as_json(self) -> Json:
        return {"name": self.name, "help": str(self.help), **self.usage(), "result": self.result}


@dataclass(frozen=True, slots=True)
class Group:
    """Functions on one subject. Calling the group declares one."""

    title: Phrase
    cost: int = 20
    functions: list[Function] = field(default_factory=list)

    def __call__(
        self, help_: Phrase, example: str, result: str, *, cost: int | None = None, by_calendar: bool = False
    ) -> Callable[[_Implementation], _Implementation]:
        def declare(run: _Implementation) -> _Implementation:
            declared = list(inspect.signature(run).parameters.values())
            parameters = [Parameter.read(each) for each in declared if each.annotation is not Evaluation]
            name, needs_evaluation = run.__name__.rstrip("_"), len(parameters) < len(declared)
            self.functions.append(
                Function(
                    name, help_, example, result, cost or self.cost, parameters, needs_evaluation, by_calendar, run
                )
            )
            return run

        return declare
