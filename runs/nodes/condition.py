from flowstudio.sdk import Field, Json, Leave, NodeType


def choose(settings: Json, _now: int) -> Leave:
    holds = settings["expression"]
    return Leave("yes" if holds else "no", holds)


NODE = NodeType(
    type="condition",
    title="Yes or no",
    help="Asks a question about the run's values, and goes one way or the other.",
    family="logic",
    icon="split",
    summary="{expression}",
    fields=[Field("expression", "condition", "Go by “yes” when", required=True)],
    ports={"yes": "yes", "no": "no"},
    decide=choose,
)
