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
    ],
    decide=lambda settings, _now: RunFlow(settings["flow"], settings["input"]),
)
