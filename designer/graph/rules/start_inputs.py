"""The inputs that the start node declares."""

from collections.abc import Iterator

from designer.graph.inputs import INPUT_TYPES, fit_input
from designer.graph.outline import Outline
from designer.graph.problems import Problem, about, error, nearest, suggesting
from designer.graph.rules.config import name_fault
from flowstudio.sdk import Failure, Json, Phrase, say

KEYS = ("name", "type", "required", "default", "label", "choices")

Fault = tuple[str, Phrase]


def declared_inputs(flow: Outline) -> Iterator[Problem]:
    for start in flow.starts:
        inputs = start.config.get("inputs")
        seen: set[str] = set()
        for number, entry in enumerate(inputs if isinstance(inputs, list) else (), 1):
            name = entry.get("name") if isinstance(entry, dict) else None
            if not isinstance(name, str) or not name.strip():
                yield error(
                    "bad_config", say("Input {number} has no name yet.", number=number), node=start.id, field="inputs"
                )
                continue
            faults = list(_faults(entry))
            if name in seen:
                faults.append(("bad_config", say("Another input has the same name.")))
            seen.add(name)
            for code, sentence in faults or _default_faults(entry):
                yield error(code, about(say("The input “{name}”", name=name), sentence), node=start.id, field="inputs")


def _faults(entry: Json) -> Iterator[Fault]:
    if fault := name_fault(entry["name"]):
        yield fault
    for key in entry:
        if key not in KEYS:
            yield "unknown_key", suggesting(say("There is no setting called “{key}”.", key=key), nearest(key, KEYS))
    if entry.get("type") not in (None, *INPUT_TYPES):
        yield "bad_config", say("“{key}” must be one of: {choices}.", key="type", choices=", ".join(INPUT_TYPES))
    if not isinstance(entry.get("required"), bool | None):
        yield "bad_config", say("“{key}” must be true or false.", key="required")
    if not isinstance(entry.get("label"), str | None):
        yield "bad_config", say("“{key}” must be text. Put it in quotes.", key="label")
    choices = entry.get("choices")
    if choices is not None and not (isinstance(choices, list) and all(isinstance(choice, str) for choice in choices)):
        yield "bad_config", say("Its choices must be a list of texts.")


def _default_faults(entry: Json) -> Iterator[Fault]:
    try:
        fit_input([entry | {"required": False}], {})
    except Failure as failure:
        yield "bad_config", say("Its default does not fit. {sentence}", sentence=failure.phrase)
