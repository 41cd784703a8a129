"""Says in words what a condition compared."""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce

from designer.expressions.numbers import write_number
from designer.expressions.syntax import shorten
from designer.expressions.values import as_text
from flowstudio.sdk import Json, Phrase, Value, say

_MOST_CHECKS = 10

_IS, _IS_NOT = say("{left} is {right}"), say("{left} is not {right}")
SENTENCES: dict[str, tuple[Phrase, Phrase]] = {
    "==": (_IS, _IS_NOT),
    "!=": (_IS_NOT, _IS),
    ">": (say("{left} is over {right}"), say("{left} is not over {right}")),
    ">=": (say("{left} is at least {right}"), say("{left} is under {right}")),
    "<": (say("{left} is under {right}"), say("{left} is not under {right}")),
    "<=": (say("{left} is at most {right}"), say("{left} is over {right}")),
    "in": (say("{left} is in {right}"), say("{left} is not in {right}")),
    "contains": (say("{left} contains {right}"), say("{left} does not contain {right}")),
    "starts_with": (say("{left} starts with {right}"), say("{left} does not start with {right}")),
    "ends_with": (say("{left} ends with {right}"), say("{left} does not end with {right}")),
    "is_before": (say("{left} is before {right}"), say("{left} is not before {right}")),
    "is_after": (say("{left} is after {right}"), say("{left} is not after {right}")),
}
"""For each comparison of two values: what is so when it holds, and when it does not."""


def explain(checks: Sequence[Json]) -> Phrase:
    """What was found to be so, such as "amount (8,200) is over 5,000"."""
    facts = [_fact(check) for check in checks[:_MOST_CHECKS]]
    if not facts:
        return say("nothing was compared")
    if len(checks) > _MOST_CHECKS:
        facts.append(say("{count} more were compared", count=len(checks) - _MOST_CHECKS))
    return reduce(lambda first, second: say("{first}, and {second}", first=first, second=second), facts)


def _fact(check: Json) -> Phrase:
    if "op" not in check:
        return say("{left} is {right}", left=shorten(check["left"]), right=_show(check["left_value"]))
    left = _side(check["left"], check["left_value"])
    if check["op"] == "is_empty":
        return say("{left} is empty", left=left) if check["holds"] else say("{left} is not empty", left=left)
    sentence = SENTENCES[check["op"]][0 if check["holds"] else 1]
    return Phrase(sentence.text, {"left": left, "right": _side(check["right"], check["right_value"])})


def _side(source: str, value: Value) -> str | Phrase:
    """A value that was written out is shown once; any other, with where it came from."""
    text = "null" if value is None else as_text(value)
    if source.strip("\"'") == text or source.replace(" ", "") == text or source.lstrip("-").replace(".", "").isdigit():
        return _show(value)
    return say("{name} ({value})", name=shorten(source), value=_show(value))


def _show(value: Value) -> str | Phrase:
    if value is None:
        return say("empty")
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, int | Decimal):
        return write_number(value, grouped=True)
    return f"“{shorten(value)}”" if isinstance(value, str) else shorten(as_text(value))
