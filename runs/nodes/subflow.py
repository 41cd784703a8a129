from flowstudio.sdk import Field, NodeType, RunFlow

NODE = NodeType(
    type="subflow",
    title="Run another flow",
    help="Runs the published version of another flow, and goes on with its result.",
    family="connect",
    icon="workflow",
    summary="{flow}",
    fields=[
        Field("flow", "flow", "Flow", required=True),
        Field("input", "pairs", "Its inputs", default={}),
        Field(
            "trusted",
            "boolean",
            "Trust whoever can edit it",
            help="Lets a flow that is limited to groups run one that is not. Its editors could send the data on.",
            default=False,
            advanced=True,
        ),
    ],
    decide=lambda settings, _now: RunFlow(settings["flow"], settings["input"]),
)
