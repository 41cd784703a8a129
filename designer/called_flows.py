"""The one check that needs the workspace: whether the flows that a draft calls can be run."""

from designer.graph.ids import is_key
from designer.graph.problems import Place, Problem, warning
from designer.models import Flow
from flowstudio.sdk import Json, say
from flowstudio.sdk.registry import node_types


def unready_flows(flow: Flow, content: Json) -> list[Problem]:
    """Only warnings: the other flow may well be published after this one."""
    calls = _calls(content)
    if not calls:
        return []
    live = Flow.objects.filter(
        workspace_id=flow.workspace_id, deleted_at=None, key__in={key for key, _ in calls if is_key(key)}
    )
    found = {other.key: other for other in live.only("key", "name", "published")}
    problems = []
    for key, place in calls:
        if key not in found:
            problems.append(
                warning("unknown_flow", say("There is no flow “{key}” in this workspace.", key=key), **place)
            )
        elif found[key].published_id is None and key != flow.key:
            sentence = say("“{name}” is not published yet, so this flow cannot run it.", name=found[key].name)
            problems.append(warning("unknown_flow", sentence, **place))
    return problems


def _calls(content: Json) -> list[tuple[str, Place]]:
    types = node_types()
    calls: list[tuple[object, Place]] = [
        ((node.get("config") or {}).get(field.name), {"node": node["id"], "field": field.name})
        for node in content["nodes"]
        if node["type"] in types and not node.get("disabled")
        for field in types[node["type"]].fields
        if field.kind == "flow"
    ]
    if isinstance(content.get("settings"), dict):
        calls.append((content["settings"].get("on_failure"), {"field": "settings"}))
    return [(key, place) for key, place in calls if isinstance(key, str) and key]
