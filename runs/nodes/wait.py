from datetime import datetime

from flowstudio.sdk import Ask, Field, Json, NodeType, Sleep
from runs.approvals.declaration import TEN_YEARS, WORKING_DAYS


def wait(settings: Json, now: int) -> Sleep | Ask:
    if settings["date"] is not None or settings["working_days"]:
        return Ask("calendar", {name: value for name, value in settings.items() if value is not None})
    if settings["time"] is not None:
        return Sleep(int(datetime.fromisoformat(settings["time"]).timestamp() * 1000))
    return Sleep(now + int(settings["seconds"] * 1000))


NODE = NodeType(
    type="wait",
    title="Wait",
    help="Holds this branch for a while, or until a set time. A wait survives restarts.",
    family="logic",
    icon="clock",
    summary="{seconds}{time}{date}",
    fields=[
        Field("seconds", "duration", "Wait for", minimum=0, maximum=TEN_YEARS),
        Field("time", "time", "Wait until", help="A time with no zone is in the workspace's."),
        Field("date", "date", "Until a day", help="Until it begins in the workspace's time zone."),
        WORKING_DAYS,
    ],
    one_of=("seconds", "time", "date"),
    decide=wait,
)
