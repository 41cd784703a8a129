from flowstudio.sdk import Field, NodeType

NODE = NodeType(
    type="end",
    title="End",
    help="Ends its branch, and can give the run's result.",
    family="finish",
    icon="flag",
    summary="Ends with the result",
    fields=[Field("output", "value", "Result", help="What the run answers with.")],
    ports={},
    decide=lambda settings, _now: settings["output"],
)
