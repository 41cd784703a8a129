"""The node that stands for each event, gateway and activity."""

import re
from datetime import datetime

from designer.expressions import is_name
from designer.formats.bpmn.diagram import Part
from flowstudio.sdk import Json

UNNAMED = {
    "exclusiveGateway": "One way",
    "inclusiveGateway": "Some ways",
    "parallelGateway": "All ways",
    "startEvent": "Start",
    "endEvent": "End",
    "subProcess": "Sub-process",
    "boundaryEvent": "Boundary event",
}
"""Names for what often has none, since the title of its node's type would mislead."""
_CODE = (
    "xecutionListener",
    "xecutionListeners",
    "askListener",
    "askListeners",
    "inputOutput",
    "ioMapping",
    "connector",
)
"""Vendors' extensions that do work of their own."""
_DOES_NOTHING = {"task", "manualTask", "exclusiveGateway", "inclusiveGateway", "parallelGateway"}
_STANDS_FOR = {
    "userTask": "user_task",
    "serviceTask": "service",
    "scriptTask": "script",
    "businessRuleTask": "rule",
    "sendTask": "send",
    "receiveTask": "receive",
    "callActivity": "call",
    "subProcess": "subprocess",
    "boundaryEvent": "boundary",
}
_TELLING = ("assignee", "candidateUsers", "candidateGroups", "formKey", "calledElement", "decisionRef", "topic")
_TELLING_OF_CODE = ("class", "expression", "delegateExpression", "scriptFormat")
_DURATION = re.compile(r"P(?:(\d{1,6})W)?(?:(\d{1,6})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,6})M)?(?:(\d{1,9})S)?)?", re.ASCII)
_SECONDS = (604_800, 86_400, 3600, 60, 1)
LONGEST_DETAILS = 4000


def node_for(part: Part, *, nested: bool) -> Json:
    """Its `type` and `config`. Inside a sub-process, a plain start or end is only a point on the way."""
    if part.children("LoopCharacteristics") or {part["startQuantity"], part["completionQuantity"]} - {"", "1"}:
        return placeholder(part, "repeated")
    if has_code(part):
        return placeholder(part, _STANDS_FOR.get(part.kind, "script"))
    if part.kind in _DOES_NOTHING:
        return {"type": "set"}
    found = None
    if part.kind.endswith("Event"):
        found = _event(part, nested=nested)
    elif part.kind == "userTask":
        found = _task_for_people(part)
    elif part.kind == "subProcess" and part.nodes and part["triggeredByEvent"] != "true":
        found = {"type": "repeat", "config": {"until": "true"}}
    other = "event" if part.kind.endswith("Event") else "gateway" if part.kind.endswith("Gateway") else "other"
    return found or placeholder(part, _STANDS_FOR.get(part.kind, other))


def placeholder(part: Part, stands_for: str) -> Json:
    """Its details are what whoever replaces it needs to know."""
    settings = (part, *part.extensions)
    lines = [
        ", ".join([part.kind, *(inner.kind for inner in (*causes(part), *part.children("LoopCharacteristics")))]),
        *(f"{name}: {each[name]}" for each in settings for name in (*_TELLING, *_TELLING_OF_CODE) if each[name]),
        *(cause.text for cause in causes(part)),
        part.text_of("}script"),
        part.text_of("}documentation"),
        ", ".join(inner.name for inner in part.nodes if inner.name),
    ]
    details = "\n".join(filter(None, lines))[:LONGEST_DETAILS]
    return {"type": "placeholder", "config": {"stands_for": stands_for, "details": _literally(details)}}


def causes(event: Part) -> list[Part]:
    """What an event waits for or sets off. A plain one has none."""
    return event.children("EventDefinition", "eventDefinitionRef")


def link_of(event: Part) -> str | None:
    return next((link.name or event.name for link in event.children("}linkEventDefinition")), None)


def has_code(part: Part) -> bool:
    return any(extension.kind.endswith(_CODE) for extension in part.extensions)


def gathers_data(part: Part) -> bool:
    fields = part.within("dataOutput", "dataOutputAssociation", "formData", "formProperty", "formDefinition")
    return bool(fields or part["formKey"] or part["formRef"])


def _event(event: Part, *, nested: bool) -> Json | None:
    found: Json | None = None
    match event.kind, [cause.kind.removesuffix("EventDefinition") for cause in causes(event)]:
        case "startEvent", _ if not nested:
            found = {"type": "start"}
        case "endEvent", [] if not nested:
            found = {"type": "end"}
        case ("startEvent" | "endEvent" | "intermediateThrowEvent", []) | (_, ["link"]):
            found = {"type": "set"}
        case "endEvent", ["error"]:
            found = {"type": "fail", "config": {"message": _literally(event.title)}}
        case "intermediateCatchEvent", ["timer"]:
            found = _wait(causes(event)[0])
    return found


def _wait(timer: Part) -> Json | None:
    """Not for months or years, whose length varies, nor for a time in the unstated zone of another engine."""
    if (duration := _DURATION.fullmatch(timer.text_of("}timeDuration"))) and any(duration.groups()):
        seconds = sum(int(count or 0) * unit for count, unit in zip(duration.groups(), _SECONDS, strict=True))
        return {"type": "wait", "config": {"seconds": seconds}}
    try:
        time = datetime.fromisoformat(timer.text_of("}timeDate"))
    except ValueError:
        return None
    return {"type": "wait", "config": {"time": time.isoformat()}} if time.tzinfo else None


def _task_for_people(task: Part) -> Json | None:
    """Only one that names its people and gathers no data: a form is kept outside the diagram."""
    if gathers_data(task):
        return None

    def listed(attribute: str) -> list[str]:
        names = ",".join(each[attribute] for each in (task, *task.extensions)).split(",")
        return [name.strip() for name in names if name.strip()]

    people, groups = (
        (listed("assignee"), []) if listed("assignee") else (listed("candidateUsers"), listed("candidateGroups"))
    )
    if not (people or groups) or not all(map(_is_plain, (*people, *groups))):
        return None
    config = {"title": _literally(task.title), "assignees": [*people, *({"group": group} for group in groups)]}
    if details := task.text_of("}documentation"):
        config["details"] = _literally(details)
    return {"type": "form", "config": config}


def _is_plain(name: str) -> bool:
    """A name as it stands, or one variable."""
    variable = re.fullmatch(r"\$\{(\w+)\}", name)
    return is_name(variable[1]) if variable else not re.search(r"[{}=]", name)


def _literally(text: str) -> str:
    return text.replace("${", "$${")
