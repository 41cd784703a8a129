"""Puts users into workspaces."""

from django.contrib.auth.models import User
from django.db import transaction

from flowstudio.accounts.models import Member, Workspace
from flowstudio.accounts.signals import workspace_created

DEFAULT_WORKSPACE = "default"


@transaction.atomic
def enrol(user: User, slug: str, role: str) -> Member:
    """Give `user` this role in a workspace, which is created if it is new."""
    name = slug.replace("-", " ").replace("_", " ").capitalize()
    workspace, is_new = Workspace.objects.get_or_create(slug=slug, defaults={"name": name})
    member, _ = Member.objects.update_or_create(workspace=workspace, user=user, defaults={"role": role})
    if is_new:
        workspace_created.send(Workspace, workspace=workspace)
    return member
