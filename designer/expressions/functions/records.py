"""Functions on records (JSON's objects), and on JSON text."""

from designer.expressions.evaluation import Evaluation
from designer.expressions.functions.declaration import Group
from designer.expressions.values import written, wrong_kind
from flowstudio.sdk import Value, from_json, say, to_json_text

group = Group(say("Records and JSON"))


@group(say("The names of a record's fields."), 'keys({city: "Oslo", qty: 2})', '["city", "qty"]')
def keys(record: dict[str, Value]) -> Value:
    return list(record)


@group(say("The values of a record's fields."), 'values({city: "Oslo", qty: 2})', '["Oslo", 2]')
def values(record: dict[str, Value]) -> Value:
    return list(record.values())


@group(say("One record with the fields of several. Later ones win."), "merge({a: 1, b: 1}, {b: 2})", "{a: 1, b: 2}")
def merge(*record: dict[str, Value]) -> Value:
    return {name: value for each in record for name, value in each.items()}


@group(say("The value that a JSON text stands for."), """parse_json('{"qty": 2}').qty""", "2", cost=30)
def parse_json(evaluation: Evaluation, text: str) -> Value:
    evaluation.spend(len(text) // 3 + 3 * (text.count("[") + text.count("{")))
    try:
        value: Value = from_json(text)
    except ValueError:
        raise wrong_kind(say("a text in JSON"), text) from None
    return value


@group(say("A value written as JSON text."), "to_json({qty: 2})", """'{"qty":2}'""", cost=30)
def to_json(evaluation: Evaluation, value: Value) -> str:
    if not isinstance(value, str | None):
        return written(evaluation, value)
    evaluation.spend_on_text(2 * len(value or ""))
    return to_json_text(value)
