"""What a value counts as where a text, a number or a yes or no is needed."""

from decimal import Decimal

from designer.expressions.evaluation import Evaluation, nested_too_deeply
from designer.expressions.numbers import Number, number_in, write_number
from designer.expressions.syntax import shorten
from flowstudio.sdk import Failure, Phrase, Value, say, to_json_text


def truthy(value: Value) -> bool:
    if type(value) is str and len(value) == len("false"):
        return value.lower() != "false"
    return bool(value)


def as_text(value: Value) -> str:
    """Null is written as nothing, and lists and objects as JSON."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Decimal):
        return write_number(value)
    try:
        return to_json_text(value)
    except RecursionError:
        raise nested_too_deeply() from None


def written(evaluation: Evaluation, value: Value) -> str:
    """`as_text` within an evaluation's limits."""
    if isinstance(value, list | dict):
        evaluation.weigh(value)
    text = as_text(value)
    evaluation.spend_on_text(len(text))
    return text


def as_number(value: Value) -> Number:
    number = number_in(value)
    if number is None:
        raise wrong_kind(say("a number"), value)
    return number


def wrong_kind(needed: Phrase, value: Value) -> Failure:
    return Failure("type_error", say("This needs {needed}, but got {found}.", needed=needed, found=describe(value)))


def describe(value: Value) -> Phrase:
    if value is None:
        return say("an empty value")
    if isinstance(value, bool):
        return say("the answer yes") if value else say("the answer no")
    if isinstance(value, str):
        return say("the text “{text}”", text=shorten(value))
    if isinstance(value, list):
        return say("a list")
    if isinstance(value, dict):
        return say("a record")
    return say("the number {number}", number=shorten(write_number(value, grouped=True)))
