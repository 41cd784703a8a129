"""Groups: who is asked to approve, and who reaches what is limited."""

from django.db import transaction
from django.db.models import Count
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from flowstudio.accounts import audit, names
from flowstudio.accounts.api import ApiError, WorkspaceView
from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.models import LONGEST_GROUP_NAME, Group, Installation, Member
from flowstudio.accounts.roles import Ability
from flowstudio.accounts.signals import members_changed
from flowstudio.accounts.sockets import recheck_sockets
from flowstudio.sdk import Failure, say


class GroupMembers(Struct, forbid_unknown_fields=True):
    members: list[str]
    """Usernames."""


class NewGroup(Struct, forbid_unknown_fields=True):
    name: str
    """Flows refer to it by this, so it never changes."""
    members: list[str] = []


class ListedGroup(Struct):
    id: int
    name: str
    size: int


class GroupBaseView(WorkspaceView):
    def fill(self, group: Group, usernames: list[str]) -> ListedGroup:
        members = dict(self.workspace.members.values_list("user__username", "pk"))
        wanted, present = set(usernames), set(group.members.values_list("user__username", flat=True))
        if strangers := sorted(wanted - members.keys()):
            raise Failure("unknown_member", say("{name} is not a member.", name=strangers[0]), field="members")
        group.members.set(members[username] for username in wanted)
        moves = {"added": sorted(wanted - present), "removed": sorted(present - wanted)}
        if wanted != present:
            audit.record(self.member, "group.changed", group.name, new={way: who for way, who in moves.items() if who})
            members_changed.send(Member, members=[members[username] for username in moves["removed"]])
            recheck_sockets(self.workspace)
        return ListedGroup(group.pk, group.name, len(wanted))


class GroupsView(GroupBaseView):
    needs = {"GET": None, "POST": Ability.ADMIN}

    @replies(Page[ListedGroup])
    def get(self, _request: Request) -> Response:
        """List the groups."""
        groups = self.workspace.groups.annotate(size=Count("members")).order_by("name")
        return Response(Page([ListedGroup(group.pk, group.name, group.size) for group in groups], None))

    @replies(ListedGroup)
    @transaction.atomic
    def post(self, _request: Request) -> Response:
        """Add a group."""
        body = self.body(NewGroup)
        name = names.checked_name(body.name, LONGEST_GROUP_NAME)
        Installation.lock()
        # An import could not tell "finance" from "Finance".
        if twins := [group.name for group in self.workspace.groups.all() if group.name.casefold() == name.casefold()]:
            raise ApiError(
                409, "name_taken", say("There is already a group named {name}.", name=twins[0]), field="name"
            )
        group = self.workspace.groups.create(name=name)
        audit.record(self.member, "group.created", name)
        return Response(self.fill(group, body.members), status=201)


class GroupView(GroupBaseView):
    needs = {"PUT": Ability.ADMIN, "DELETE": Ability.ADMIN}

    @replies(ListedGroup)
    @transaction.atomic
    def put(self, _request: Request, group_id: int) -> Response:
        """Set who is in a group."""
        group = get_object_or_404(self.workspace.groups.select_for_update(no_key=True), pk=group_id)
        return Response(self.fill(group, self.body(GroupMembers).members))

    @transaction.atomic
    def delete(self, _request: Request, group_id: int) -> Response:
        """Delete a group. What was limited to it alone is left to admins."""
        group = get_object_or_404(self.workspace.groups, pk=group_id)
        members = dict(group.members.values_list("user__username", "pk"))
        audit.record(self.member, "group.deleted", group.name, old={"members": sorted(members)})
        group.delete()
        members_changed.send(Member, members=list(members.values()))
        recheck_sockets(self.workspace)
        return Response(status=204)
