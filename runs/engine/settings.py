"""A node's settings, compiled once and worked out for each step."""

from collections.abc import Callable, Iterable
from typing import Protocol

from designer.decisions import DecisionTable
from designer.expressions import (
    Context,
    Expression,
    as_text,
    compile_expression,
    compile_marked,
    compile_several,
    compile_template,
    compile_url,
)
from designer.expressions.per_item import capture
from designer.expressions.times import as_moment
from designer.expressions.workdays import workdays_in
from designer.graph.inputs import names_of
from designer.graph.settings import filled_cells, fit_setting, label
from flowstudio.sdk import Failure, Field, Json, NodeType, Value, say


class StepContext(Context, Protocol):
    sets: Json
    """The variables that the step has set so far."""
    checks: list[Json]
    """The comparisons that its conditions made."""


Getter = Callable[[StepContext], Value]

_TODAY = compile_expression("today()")
"""Listed among a node's formulas, it has the run record the workspace's calendar."""


class Settings:
    def __init__(self, node_type: NodeType, config: Json) -> None:
        self.expressions: list[Expression] = []
        self.variables: list[str] = []
        self.answered: list[str] = []
        """The variables that are set from the `values` of the step's output."""
        self.per_pass: dict[str, Getter] = {}
        self._getters: list[tuple[str, Getter]] = []
        self.fixed: Json = {field.name: None for field in node_type.fields}
        for field in node_type.fields_in_use(config):
            written = config.get(field.name)
            if written is None or field.syntax == "literal":
                self.fixed[field.name] = field.default if written is None else written
            elif field.per_pass:
                self.per_pass[field.name] = self._compile(field, written)
            else:
                self._getters.append((field.name, self._compile(field, written)))

    def read(self, context: StepContext) -> Json:
        settings = self.fixed.copy()
        for name, get in self._getters:
            try:
                settings[name] = get(context)
            except Failure as failure:
                failure.details.setdefault("field", name)
                raise
        return settings

    def _compile(self, field: Field, written: Value) -> Getter:
        if field.kind == "variables" and isinstance(written, dict):
            return self._compile_variables(written)
        if field.syntax == "literal":
            return lambda _context: written
        if field.kind == "fields":
            self.answered = names_of(written)
            self.variables += self.answered
        if field.kind == "rows":
            return self._compile_rows(field, fit_setting(field, written))
        if field.kind == "decisions":
            table = DecisionTable(written)
            self.expressions += table.expressions
            return lambda context: _decide(table, context)
        expression = _expression(field, written)
        self.expressions.append(expression)
        if field.of:
            return lambda context: capture(as_text(written), context)
        if field.kind == "condition":
            return lambda context: _test(expression, context)
        if field.kind == "time":
            self.expressions.append(_TODAY)
            return lambda context: _time(field, expression.evaluate(context), context)
        if field.never_empty and written != "":
            return lambda context: _filled(field, as_text(expression.evaluate(context)))
        if field.kind in {"value", "expression", "sql", "html"}:
            return expression.evaluate
        return lambda context: _fit(field, expression.evaluate(context))

    def _compile_rows(self, field: Field, written: list[Json]) -> Getter:
        defaults = {column.name: column.default for column in field.columns}
        rows = [
            {column.name: self._compile(column, cell) for column, cell in filled_cells(field, row)} for row in written
        ]
        return lambda context: [defaults | {name: get(context) for name, get in row.items()} for row in rows]

    def _compile_variables(self, written: Json) -> Getter:
        templates = {name: compile_template(value) for name, value in written.items()}
        self.expressions += templates.values()
        self.variables += templates

        def assign(context: StepContext) -> Value:
            for name, template in templates.items():
                context.sets[name] = template.evaluate(context)
            return context.sets

        return assign


def env_names(expressions: Iterable[Expression]) -> frozenset[str] | None:
    """The workspace settings that the expressions read; `None` if they may read any."""
    names: set[str] = set()
    for expression in expressions:
        if expression.env is None:
            return None
        names |= expression.env
    return frozenset(names)


def _expression(field: Field, written: Value) -> Expression:
    if field.syntax == "expression":
        return compile_expression(as_text(written))
    match field.kind:
        case "url":
            return compile_url(as_text(written))
        case "sql" | "html":
            return compile_marked(as_text(written))
        case "several":
            return compile_several(written)
    return compile_template(written)


def _test(expression: Expression, context: StepContext) -> bool:
    holds, context.checks = expression.test(context)
    return holds


def _decide(table: DecisionTable, context: StepContext) -> Value:
    decision, context.checks = table.decide(context)
    return decision


def _time(field: Field, value: Value, context: StepContext) -> str:
    """One with no zone is on the workspace's clock."""
    given = field.default if value is None else value
    _fit(field, given)
    return as_moment(given, workdays_in(context).zone).time.isoformat()


def _fit(field: Field, value: Value) -> Value:
    fitted: Value = fit_setting(field, value)
    if fitted is None and field.kind in {"number", "duration", "time", "date"} and field.default is None:
        raise _empty(field)
    return field.default if fitted is None else fitted


def _filled(field: Field, text: str) -> str:
    if not text.strip():
        raise _empty(field)
    return text


def _empty(field: Field) -> Failure:
    return Failure("missing_value", say("{label} came out empty.", label=label(field)))
