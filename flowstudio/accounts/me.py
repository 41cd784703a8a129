"""Who is signed in, and in which workspace."""

import msgspec
from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.accounts.authentication import CHOSEN_WORKSPACE, BearerAuthentication
from flowstudio.accounts.models import JOINED, Member, Workspace
from flowstudio.accounts.roles import ABILITIES
from flowstudio.sdk import Json, say


def describe(member: Member) -> Json:
    workspaces = Workspace.objects.filter(members__in=member.user.memberships.filter(JOINED)).order_by("name")
    return {
        "id": member.pk,
        "username": member.user.username,
        "name": member.user.first_name or member.user.username,
        "has_password": member.user.has_usable_password(),
        "role": member.role,
        "abilities": ABILITIES[member.role],
        "superuser": member.user.is_superuser,
        "workspace": describe_workspace(member.workspace),
        "workspaces": [describe_workspace(workspace) for workspace in workspaces],
    }


def describe_workspace(workspace: Workspace) -> Json:
    return {"id": workspace.pk, "slug": workspace.slug, "name": workspace.name}


class MeView(WorkspaceView):
    needs = {"GET": None}

    def get(self, _request: Request) -> Response:
        """Say who is calling, with which role, in which workspace."""
        return Response(describe(self.member))


class Choice(msgspec.Struct):
    slug: str


class ChosenWorkspaceView(WorkspaceView):
    needs = {"POST": None}

    def post(self, request: Request) -> Response:
        """Switch a session to another workspace."""
        if isinstance(request.successful_authenticator, BearerAuthentication):
            raise ApiError(400, "bad_request", say("A token belongs to one workspace and cannot switch."))
        member = get_object_or_404(Member, JOINED, user=self.member.user, workspace__slug=self.body(Choice).slug)
        request.session[CHOSEN_WORKSPACE] = member.workspace_id
        return Response(describe(member))
