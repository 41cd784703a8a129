from typing import NoReturn

from flowstudio.sdk import Failure, Field, Json, NodeType, say

LONGEST_MESSAGE = 2000


def fail(settings: Json, _now: int) -> NoReturn:
    message = (settings["message"] or "")[:LONGEST_MESSAGE]
    raise Failure("failed_by_flow", say("{message}", message=message) if message else say("The flow stopped here."))


NODE = NodeType(
    type="fail",
    title="Stop with an error",
    help="Fails the run with your own message. Inside a loop it fails that pass.",
    family="finish",
    icon="circle-x",
    summary="{message}",
    fields=[Field("message", "text", "Message", help="Shown as the reason why the run failed.")],
    ports={},
    decide=fail,
)
