from flowstudio.sdk import Field, NodeType, Repeat

NODE = NodeType(
    type="repeat",
    title="Repeat until",
    help="Runs the nodes inside it again and again, until a condition holds.",
    family="logic",
    icon="rotate-cw",
    summary="{until}",
    fields=[
        Field("until", "condition", "Stop when", help="Tried after each pass.", required=True, per_pass=True),
        Field("collect", "expression", "Collect from each pass", help="These make the loop's result.", per_pass=True),
        Field("max_passes", "number", "Most passes", default=100, minimum=1, advanced=True),
    ],
    container=True,
    decide=lambda settings, _now: Repeat(int(settings["max_passes"])),
)
