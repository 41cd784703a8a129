"""The members of a workspace, as its admins manage them."""

from datetime import datetime

from django.db import transaction
from django.shortcuts import get_object_or_404
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts import audit, invitations, names, passwords
from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.members import keeping_an_admin, manages_account, remove
from flowstudio.accounts.models import Member
from flowstudio.accounts.reach import groups_named
from flowstudio.accounts.roles import Ability, Role
from flowstudio.accounts.team.roster import Change, Details, Roster, details_of, members_of
from flowstudio.sdk import say


class Newcomer(Struct, forbid_unknown_fields=True):
    email: str
    name: str = ""
    role: Role = Role.MEMBER
    groups: list[str] = []
    manager: str | None = None


class MemberChange(Struct, forbid_unknown_fields=True):
    name: str | UnsetType = UNSET
    email: str | UnsetType = UNSET
    role: Role | UnsetType = UNSET
    groups: list[str] | UnsetType = UNSET
    manager: str | UnsetType | None = UNSET


class ListedMember(Details):
    id: int
    username: str
    has_password: bool
    last_login: datetime | None
    invited: bool
    link_expires_at: datetime | None


class Link(Struct):
    link: str | None
    """Null if it went by mail."""


class InvitedMember(ListedMember):
    link: str | None


def listed(member: Member) -> ListedMember:
    invitation = getattr(member, "invitation", None)
    return ListedMember(
        **asdict(details_of(member)),
        id=member.pk,
        username=member.user.username,
        has_password=member.user.has_usable_password(),
        last_login=None if invitation else member.user.last_login,
        invited=invitation is not None,
        link_expires_at=invitation and invitation.expires_at,
    )


class MemberBaseView(WorkspaceView):
    def find(self, member_id: int) -> Member:
        return get_object_or_404(members_of(self.workspace), pk=member_id)

    def write(self, roster: Roster, change: Change) -> None:
        change.new.groups = sorted(group.name for group in groups_named(self.workspace, change.new.groups))
        roster.check(change)
        roster.write([change])


class MembersView(MemberBaseView):
    needs = {"GET": Ability.AUDIT, "POST": Ability.ADMIN}

    @replies(Page[ListedMember])
    def get(self, _request: Request) -> Response:
        """List the members, with their roles, groups and managers."""
        return self.page(members_of(self.workspace), lambda rows: map(listed, rows))

    @replies(InvitedMember)
    def post(self, request: Request) -> Response:
        """Invite someone."""
        body = self.body(Newcomer)
        with keeping_an_admin(self.workspace.slug):
            roster = Roster(self.member)
            change = roster.add(
                names.checked_address(body.email), body.name.strip() and names.checked_name(body.name), body.role
            )
            change.new.groups, change.new.manager = body.groups, body.manager
            self.write(roster, change)
            link = invitations.invite(request, change.member, by=self.member)
        return Response(InvitedMember(**asdict(listed(self.find(change.member.pk))), link=link), status=201)


class MemberView(MemberBaseView):
    needs = {"PATCH": Ability.ADMIN, "DELETE": Ability.ADMIN}

    @replies(ListedMember)
    def patch(self, _request: Request, member_id: int) -> Response:
        """Change a member's name, address, role, groups or manager."""
        given = {name: value for name, value in asdict(self.body(MemberChange)).items() if value is not UNSET}
        with keeping_an_admin(self.workspace.slug):
            member = self.find(member_id)
            old = details_of(member)
            new = replace(old, **given)
            new.name = new.name.strip() and names.checked_name(new.name)
            new.email = new.email and names.checked_address(new.email)
            self.write(Roster(self.member), Change(member, old, new))
        return Response(listed(self.find(member_id)))

    def delete(self, _request: Request, member_id: int) -> Response:
        """Take someone out of the workspace, or withdraw their invitation."""
        remove(self.find(member_id), by=self.member)
        return Response(status=204)


class InvitationView(MemberBaseView):
    needs = {"POST": Ability.ADMIN}

    @replies(Link)
    @transaction.atomic
    def post(self, request: Request, member_id: int) -> Response:
        """Invite a member again, by a new link."""
        member = self.find(member_id)
        if not hasattr(member, "invitation"):
            raise ApiError(409, "already_joined", say("This person has joined already."))
        return Response(Link(invitations.invite(request, member, by=self.member)))


class PasswordResetView(MemberBaseView):
    needs = {"POST": Ability.ADMIN}

    @replies(Link)
    @transaction.atomic
    def post(self, request: Request, member_id: int) -> Response:
        """Make a link by which a member sets a new password."""
        user = self.find(member_id).user
        if not user.has_usable_password():
            raise ApiError(409, "no_password", say("This person does not log in with a password."))
        if not manages_account(self.member, user):
            problem = say("This person also belongs elsewhere, so only the first admin can change their account.")
            raise ApiError(409, "shared_account", problem)
        audit.record(self.member, "member.reset_link_made", user.username)
        return Response(Link(passwords.send_reset_link(request, user)))
