from flowstudio.sdk import Field, NodeType

NODE = NodeType(
    type="set",
    title="Set values",
    help="Works out values and names them, for the steps that follow.",
    family="data",
    icon="table",
    summary="{values}",
    fields=[Field("values", "variables", "Values", help="Each can use those above it.", default={})],
    decide=lambda settings, _now: settings["values"],
)
