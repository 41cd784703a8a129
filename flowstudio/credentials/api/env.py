"""The values that a workspace's flows read as `env.NAME`."""

from typing import Any

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts import audit
from flowstudio.accounts.api import WorkspaceView
from flowstudio.accounts.roles import Ability
from flowstudio.credentials.values import change_values, named
from flowstudio.sdk import Failure, from_json, say

LONGEST_NAME = 64


class Change(Struct, forbid_unknown_fields=True):
    values: dict[str, Any]
    """Null removes a value, and those that are not named stay."""


class EnvView(WorkspaceView):
    needs = {"GET": Ability.READ, "PATCH": Ability.ADMIN}

    def get(self, _request: Request) -> Response:
        """Read the values that flows see as `env.NAME`."""
        return Response({"values": named(from_json(self.workspace.env))})

    @transaction.atomic
    def patch(self, _request: Request) -> Response:
        """Set or remove values that flows see as `env.NAME`."""
        changes = self.body(Change).values
        for name in changes:
            _check_name(name)
        old, values = change_values(self.workspace, changes)
        audit.record(self.member, "values.changed", self.workspace.name, old=old, new=values)
        return Response({"values": values})


def _check_name(name: str) -> None:
    if not name.isidentifier() or len(name) > LONGEST_NAME:
        problem = say("A name has up to {limit} letters, digits and _, and no digit first.", limit=LONGEST_NAME)
        raise Failure("bad_name", problem, field="name")
