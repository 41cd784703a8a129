"""The functions of the language, one module for each group."""

from difflib import get_close_matches

from designer.expressions.functions import dates, formats, lists, logic, numbers, records, text
from designer.expressions.functions.declaration import Function, Parameter, RowFormula
from designer.expressions.syntax import Call, bad_expression, shorten
from flowstudio.sdk import say

__all__ = ["FUNCTIONS", "GROUPS", "Function", "Parameter", "RowFormula", "find_function"]

GROUPS = [text.group, numbers.group, lists.group, dates.group, formats.group, logic.group, records.group]
FUNCTIONS = {function.name: function for group in GROUPS for function in group.functions}


def find_function(call: Call) -> Function:
    """The function that a call names, if the call gives it the right number of values."""
    function = FUNCTIONS.get(call.name)
    if function is None:
        name = shorten(call.name)
        if near := get_close_matches(name, FUNCTIONS, n=1, cutoff=0.7):
            phrase = say("There is no function “{name}”. Did you mean {near}?", name=name, near=near[0])
        else:
            phrase = say("There is no function “{name}”.", name=name)
        raise bad_expression(phrase, call.position)
    if not function.takes(len(call.arguments)):
        phrase = say("Write it as {signature}, for example {example}.", **function.usage())
        raise bad_expression(phrase, call.position)
    return function
