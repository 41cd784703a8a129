"""Puts users into workspaces and takes them out, never leaving one without an admin."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction

from flowstudio.accounts import audit
from flowstudio.accounts.errors import ApiError
from flowstudio.accounts.models import JOINED, Installation, Invitation, Member, Workspace
from flowstudio.accounts.roles import Role
from flowstudio.accounts.signals import members_changed, workspace_created
from flowstudio.accounts.sockets import recheck_sockets
from flowstudio.sdk import say

DEFAULT_WORKSPACE = "default"


@transaction.atomic
def enrol(user: User, slug: str, role: str, name: str = "") -> Member:
    """Give `user` this role at once, in a workspace that is created if it is new."""
    name = name or slug.replace("-", " ").replace("_", " ").capitalize()
    workspace, is_new = Workspace.objects.get_or_create(slug=slug, defaults={"name": name})
    member, _ = Member.objects.update_or_create(workspace=workspace, user=user, defaults={"role": role})
    Invitation.objects.filter(member=member).delete()
    members_changed.send(Member, members=[member.pk])
    if is_new:
        workspace_created.send(Workspace, workspace=workspace)
    return member


def let_in(member: Member) -> None:
    """Someone who was invited has shown who they are."""
    Invitation.objects.filter(member=member).delete()
    audit.record(member, "member.joined", member.user.username)


def remove(member: Member, by: Member | Workspace) -> None:
    """Their tokens go too. What they made and ran stays."""
    with keeping_an_admin(member.workspace.slug):
        audit.record(by, "member.removed", member.user.username, old={"role": member.role})
        member.delete()
        recheck_sockets(member.user)


@contextmanager
def keeping_an_admin(slug: str) -> Iterator[None]:
    """A transaction that is undone if it takes away the workspace's last admin.

    The invitations' links of anyone who stops being an admin end with it, or they could come back by one.
    """
    with transaction.atomic():
        Installation.lock()
        admins = Member.objects.filter(JOINED, workspace__slug=slug, role=Role.ADMIN)
        had_one = admins.exists()
        yield
        if had_one and not admins.exists():
            raise ApiError(409, "last_admin", say("A workspace needs an admin. Make someone else one first."))
        links = Invitation.objects.filter(member__workspace__slug=slug).exclude(digest="")
        links.exclude(made_by__in=admins).update(digest="", expires_at=None)


def manages_account(admin: Member, user: User) -> bool:
    """Whoever sets an account's address or password can enter it, so they must have all its rights already."""
    if admin.user.is_superuser:
        return True
    governed = admin.user.memberships.filter(JOINED, role=Role.ADMIN).values("workspace")
    if user.is_superuser or user.memberships.exclude(workspace__in=governed).exists():
        return False
    # Anyone can be invited, so an invitation gives no hold on an account that someone has used.
    return is_unclaimed(user) or user.memberships.filter(invitation=None).exists()


def is_unclaimed(user: User) -> bool:
    return not (user.has_usable_password() or user.last_login or user.memberships.filter(JOINED).exists())


def record_everywhere(user: User, action: str, details: object = None) -> None:
    """What happens to an account concerns each workspace that it has joined. Anyone can invite it to another."""
    for member in user.memberships.filter(JOINED):
        audit.record(member, action, user.username, new=details)
