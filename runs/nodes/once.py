from flowstudio.sdk import Field, NodeType
from runs.memory.questions import KEEP_FOR, ask

NODE = NodeType(
    type="once",
    title="Only once",
    help="Goes on only the first time it sees a key. If the work fails with nothing sent, the key is new again.",
    family="logic",
    icon="list-checks",
    summary="{key}",
    fields=[
        Field(
            "key",
            "text",
            "Key",
            help="What tells one from another, such as an order's number.",
            required=True,
            never_empty=True,
        ),
        Field("name", "text", "Name of the list", help="Such as “posted orders”.", required=True, never_empty=True),
        KEEP_FOR,
    ],
    ports={"new": "new", "seen": "seen before"},
    ports_required=True,
    decide=lambda settings, _now: ask("once", settings, provisional="new"),
)
