from datetime import datetime

from flowstudio.sdk import Field, Json, NodeType, Sleep

TEN_YEARS = 10 * 366 * 86_400


def wait(settings: Json, now: int) -> Sleep:
    if settings["time"] is not None:
        return Sleep(int(datetime.fromisoformat(settings["time"]).timestamp() * 1000))
    return Sleep(now + int(settings["seconds"] * 1000))


NODE = NodeType(
    type="wait",
    title="Wait",
    help="Holds this branch for a while, or until a set time. A wait survives restarts.",
    family="logic",
    icon="clock",
    summary="{seconds}{time}",
    fields=[
        Field("seconds", "duration", "Wait for", minimum=0, maximum=TEN_YEARS),
        Field("time", "time", "Wait until", help="A time with no zone is in UTC."),
    ],
    one_of=("seconds", "time"),
    decide=wait,
)
