"""The settings that the nodes `approval` and `form` share. No Django here: node types load without it."""

from flowstudio.sdk import Ask, Field, Json

TEN_YEARS = 10 * 366 * 86_400

TITLE = Field("title", "text", "What it is about", help="The heading in the inbox and in mail.", required=True)
ASSIGNEES = Field("assignees", "people", "Who is asked", required=True)
DETAILS = Field("details", "long_text", "Message")
SHOW = Field("show", "pairs", "Values to show", help="They see no other values of the run. Files get a preview.")
BUTTONS = Field("buttons", "ports", "Buttons of your own", help="Such as “Send back”. Each becomes a way out.")
WORKING_DAYS = Field(
    "working_days",
    "boolean",
    "Count working days only",
    help="The clock stops on the days off and holidays in the workspace's calendar.",
    default=False,
)
TIMES = [
    Field(
        "remind",
        "duration",
        "Overdue after",
        help="Reminders then go out at this interval, up to ten.",
        minimum=1,
        maximum=TEN_YEARS,
    ),
    Field(
        "deadline",
        "duration",
        "Expires after",
        help="The run then goes on by “expired”.",
        minimum=0,
        maximum=TEN_YEARS,
    ),
    WORKING_DAYS,
]
RARE = [
    Field("last_day", "date", "Last day to answer", help="It expires when this day ends.", advanced=True),
    Field("otherwise", "people", "If nobody is found, ask", help="Without this, the step fails.", advanced=True),
    Field("hand_over", "boolean", "Can be handed over to a colleague", default=True, advanced=True),
    Field(
        "confidential", "boolean", "Hide this step from the requester and later approvers", default=False, advanced=True
    ),
]
PORT_NEEDS = {"expired": ("deadline", "last_day")}


def ask(settings: Json, _now: int) -> Ask:
    return Ask("approval", {name: value for name, value in settings.items() if value is not None})
