"""Flows in and out as files."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer import drafts
from designer.api.base import FlowBaseView
from designer.formats import parse_flow, write_yaml
from designer.graph.rules.ranges import FORMAT
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json


class Upload(Struct):
    name: str
    content: bytes
    """In base64."""


class ExportView(FlowBaseView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request, flow_id: int) -> HttpResponse:
        flow = self.flow(flow_id)
        # The key goes along, so that flows which call each other still do in another workspace.
        heading: Json = {"format": FORMAT, "key": flow.key}
        text = write_yaml(heading | drafts.read(flow))
        download = content_disposition_header(as_attachment=True, filename=f"{flow.key}.yaml")
        return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": download})


class ImportView(FlowBaseView):
    needs = {"POST": Ability.EDIT}

    def post(self, _request: Request) -> Response:
        """Always a new flow. If the file's key is taken, the flow gets another."""
        upload = self.body(Upload)
        content = drafts.drawable(parse_flow(upload.content, upload.name))
        if content.get("key"):
            content["key"] = drafts.free_key(self.workspace, drafts.column(content["key"]))
        return self.create(content)
