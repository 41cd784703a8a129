"""The checks that need the workspace: whether a draft may use the flows and credentials that it names."""

from collections.abc import Iterator

from designer.access import check_call
from designer.graph.ids import is_key
from designer.graph.problems import Place, Problem, warning
from designer.models import Flow
from flowstudio.accounts.reach import only_for_its_groups
from flowstudio.credentials.models import StoredCredential
from flowstudio.sdk import Failure, Json, say
from flowstudio.sdk.registry import node_types

Mention = tuple[str, Place]


def workspace_problems(flow: Flow, content: Json) -> list[Problem]:
    """Only warnings, since either flow may yet be published or limited. A run that meets one fails."""
    settings = content.get("settings")
    handler = settings.get("on_failure") if isinstance(settings, dict) else None
    calls = _mentions(content, "flow")
    if isinstance(handler, str) and handler:
        calls.append((handler, {"field": "settings"}))
    return [*_check_flows(flow, calls, content), *_check_credentials(flow, _mentions(content, "credential"))]


def _check_flows(flow: Flow, calls: list[Mention], content: Json) -> Iterator[Problem]:
    configs = {node["id"]: node.get("config") for node in content["nodes"]}
    keys = {key for key, _ in calls if is_key(key)}
    live = Flow.objects.filter(workspace_id=flow.workspace_id, deleted_at=None, key__in=keys)
    found = {other.key: other for other in live.only("key", "name", "published", "limited")}
    for key, place in calls:
        other = found.get(key)
        if other is None:
            yield warning("unknown_flow", say("There is no flow “{key}” in this workspace.", key=key), **place)
            continue
        try:
            # A handler of failures that more people can edit is told nothing of the run's data.
            check_call(flow, other, configs.get(place.get("node"), {"trusted": True}))
        except Failure as failure:
            yield warning(failure.code, failure.phrase, **place)
            continue
        if other.published_id is None and other != flow:
            sentence = say("“{name}” is not published yet, so this flow cannot run it.", name=other.name)
            yield warning("unknown_flow", sentence, **place)


def _check_credentials(flow: Flow, uses: list[Mention]) -> Iterator[Problem]:
    names = {name for name, _ in uses if name.isprintable()}
    limited = StoredCredential.objects.filter(workspace_id=flow.workspace_id, name__in=names, limited=True)
    closed = {credential.name for credential in limited if not flow.may_use(credential)}
    return (warning("limited", only_for_its_groups(name), **place) for name, place in uses if name in closed)


def _mentions(content: Json, kind: str) -> list[Mention]:
    types = node_types()
    named: list[tuple[object, Place]] = [
        ((node.get("config") or {}).get(field.name), {"node": node["id"], "field": field.name})
        for node in content["nodes"]
        if node["type"] in types and not node.get("disabled")
        for field in types[node["type"]].fields
        if field.kind == kind
    ]
    return [(name, place) for name, place in named if isinstance(name, str) and name]
