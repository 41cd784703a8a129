from flowstudio.sdk import Field, NodeType

# The engine answers this node itself, with the run's input once it fits the declared fields.
NODE = NodeType(
    type="start",
    title="Start",
    help="Where every run begins. List what a run must be told, and test runs ask for it in a form.",
    family="flow",
    icon="play",
    summary="Where a run begins",
    fields=[Field("inputs", "inputs", "Inputs", help="What a run is told when it starts.")],
)
