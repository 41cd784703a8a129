"""What the memory nodes share: their settings, their limits, and how they ask. It needs no Django."""

from flowstudio.sdk import Ask, Failure, Field, Json, say, to_json

LONGEST_KEY = 500
LARGEST_VALUE_MB = 1
HUNDRED_YEARS = 100 * 366 * 86_400

NAME = Field(
    "name",
    "text",
    "Remembered as",
    help="Nodes of this flow that use the same name share it.",
    required=True,
    never_empty=True,
)
KEY = Field(
    "key",
    "text",
    "Key",
    help="To keep one for each customer, say, choose the customer's number.",
    default="",
    never_empty=True,
)
KEEP_FOR = Field(
    "keep_for",
    "duration",
    "Forget after",
    help="Without it, it is kept for good.",
    minimum=1,
    maximum=HUNDRED_YEARS,
    advanced=True,
)


def ask(action: str, settings: Json, provisional: str | None = None) -> Ask:
    name, key = settings["name"].strip(), settings["key"]
    for field, text in (("name", name), ("key", key)):
        if len(text) > LONGEST_KEY or "\0" in text:
            phrase = say("A name or a key must be plain text of at most {most} characters.", most=LONGEST_KEY)
            raise Failure("bad_config", phrase, field=field)
    if len(to_json(settings.get("value"))) > LARGEST_VALUE_MB * 2**20:
        phrase = say("A flow can remember values of up to {most} MB.", most=LARGEST_VALUE_MB)
        raise Failure("too_large", phrase, field="value")
    return Ask("memory", {"action": action, **settings, "name": name, "key": key}, provisional)
