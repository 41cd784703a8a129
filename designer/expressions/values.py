"""What a value counts as where a text, a number or a yes or no is needed."""

from collections.abc import Sequence
from decimal import Decimal

from designer.expressions.evaluation import Evaluation, nested_too_deeply
from designer.expressions.numbers import Number, number_in, write_number
from designer.expressions.syntax import Literal, Tree, shorten
from flowstudio.sdk import Failure, Phrase, Value, say, to_json_text

_EMPTY = say("an empty value")


def truthy(value: Value) -> bool:
    if type(value) is str and len(value) == len("false"):
        return value.lower() != "false"
    return bool(value)


def is_blank(value: Value) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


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


def blame(failure: Failure, tree: Tree, parts: Sequence[Tree], values: Sequence[Value]) -> Failure:
    """As `tree.blame`, but a failure over an empty value names the part that gave it."""
    empty = [part for part, value in zip(parts, values, strict=True) if value is None and part != Literal(None)]
    if not empty or _EMPTY not in failure.phrase.args.values():
        return tree.blame(failure)
    cause = say("{formula} is empty", formula=empty[0].quoted)
    phrase = say("{cause}, so {formula} cannot be worked out.", cause=cause, formula=tree.quoted)
    return Failure(failure.code, phrase, position=tree.position)


def describe(value: Value) -> Phrase:
    if value is None:
        return _EMPTY
    if isinstance(value, bool):
        return say("the answer yes") if value else say("the answer no")
    if isinstance(value, str):
        return say("the text “{text}”", text=shorten(value))
    if isinstance(value, list):
        return say("a list")
    if isinstance(value, dict):
        return say("a record")
    return say("the number {number}", number=shorten(write_number(value, grouped=True)))
