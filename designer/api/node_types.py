"""The declarations that the palette and the settings forms are made from."""

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts.api import WorkspaceView
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, NodeType, only_reads
from flowstudio.sdk.registry import node_types

_AS_DECLARED = (
    "type",
    "title",
    "help",
    "family",
    "icon",
    "summary",
    "fields",
    "one_of",
    "ports",
    "port_needs",
    "outputs",
    "container",
    "timeout",
    "chinese",
)


@method_decorator(gzip_page, name="dispatch")  # The designer waits for it, and it holds no secret.
class NodeTypesView(WorkspaceView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request) -> Response:
        """List the node types, with their settings and ports."""
        return Response({"results": [_node_type_json(node_type) for node_type in node_types().values()], "next": None})


def _node_type_json(node_type: NodeType) -> Json:
    return {name: getattr(node_type, name) for name in _AS_DECLARED} | {
        "outside": node_type.decide is None and node_type.perform is not None,
        "only_reads": node_type.effect is only_reads,
    }
