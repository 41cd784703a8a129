"""Takes in a node type from outside: checks its declaration, and lets it be written as ordinary Python."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from inspect import iscoroutinefunction
from typing import get_args

from flowstudio.sdk.blocking import on_a_thread
from flowstudio.sdk.context import Context
from flowstudio.sdk.declaration import Family, Field, Kind, NodeType
from flowstudio.sdk.failures import Failure
from flowstudio.sdk.outcomes import Ask, ForEach, Leave, Outcome, Repeat, RunFlow, Sleep
from flowstudio.sdk.phrases import say
from flowstudio.sdk.values import Json, Value, as_value, to_json


def adopt(declared: object) -> NodeType:
    """Raises `ValueError`, saying what is wrong with the declaration."""
    if not isinstance(declared, NodeType):
        raise ValueError(f"It is a {type(declared).__name__}, not a NodeType.")
    if faults := list(_faults(declared)):
        raise ValueError(f"The node type “{declared.type}” {', and '.join(faults)}.")
    own_decide, own_perform = declared.decide, declared.perform

    def decide(settings: Json, now: int) -> Outcome:
        assert own_decide
        outcome = own_decide(as_value(settings), now)
        lasts = isinstance(outcome, Ask | ForEach | Repeat | RunFlow | Sleep)
        return outcome if lasts else _result(declared, settings, outcome)

    async def perform(settings: Json, context: Context) -> Value | Leave:
        assert own_perform
        work = own_perform if iscoroutinefunction(own_perform) else on_a_thread(own_perform)
        return _result(declared, settings, await work(as_value(settings), context))

    return replace(declared, decide=decide) if own_decide else replace(declared, perform=perform)


def _faults(declared: NodeType) -> Iterator[str]:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", declared.type):
        yield "needs a name of small letters, digits and _"
    if declared.family not in get_args(Family):
        yield f"needs a family out of: {', '.join(get_args(Family))}"
    if (declared.decide is None) == (declared.perform is None):
        yield "needs either `decide` or `perform`"
    if iscoroutinefunction(declared.decide):
        yield "has an async `decide`, which only `perform` may be"
    if not all(isinstance(field, Field) and field.kind in get_args(Kind) for field in declared.fields):
        yield f"needs each field to be a Field of a kind out of: {', '.join(get_args(Kind))}"
    else:
        yield from _faults_of_fields(declared)
    for name in ("ports", "outputs"):
        if not isinstance(getattr(declared, name), Mapping):
            yield f"needs `{name}` to be a dictionary of names and their labels"
    if not (isinstance(declared.chinese, Mapping) and all(isinstance(text, str) for text in declared.chinese.values())):
        yield "needs `chinese` to be a dictionary of its English texts and their translations"
    if not callable(declared.effect):
        yield "needs `effect` to be a function of the settings, such as `only_reads`"
    try:
        to_json(replace(declared, decide=None, perform=None, effect=None))  # type: ignore[arg-type]
    except TypeError as error:
        yield f"cannot be sent to the designer ({error})"


def _faults_of_fields(declared: NodeType) -> Iterator[str]:
    named = {*declared.one_of}
    for field in declared.fields:
        named.update(field.shown_when)
        if not isinstance(field.choices, Mapping):
            yield f"needs the `choices` of “{field.name}” to be a dictionary of values and their labels"
    for name in sorted(named - {field.name for field in declared.fields}):
        yield f"names “{name}” in `one_of` or `shown_when`, but has no such field"


def _result(declared: NodeType, settings: Json, result: object) -> Leave:
    port, output = (result.port, result.output) if isinstance(result, Leave) else ("out", result)
    if declared.ports and port not in declared.ports_of(settings):
        raise Failure("internal_error", say("The node left by “{port}”, a way out that it does not have.", port=port))
    return Leave(port, as_value(output))
