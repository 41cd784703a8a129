"""Functions that choose and check."""

from designer.expressions.functions.declaration import Group, Guarded
from designer.expressions.numbers import number_in
from designer.expressions.values import truthy
from flowstudio.sdk import Value, say

group = Group(say("Logic"))


@group(say("One value if a condition holds, and another if not."), 'if(8200 > 5000, "high", "low")', '"high"')
def if_(condition: Value, then: Value, otherwise: Value) -> Value:
    """The compiler gives the same result without working out the value that is not chosen."""
    return then if truthy(condition) else otherwise


@group(say("Whether a value is missing, empty, an empty text or an empty list."), 'is_empty("")', "true")
def is_empty(value: Guarded) -> bool:
    return value is None or (isinstance(value, str | list | dict) and not value)


@group(say("Whether a value is a number, or text that spells one."), 'is_number("12.5")', "true")
def is_number(value: Value) -> bool:
    return number_in(value) is not None
