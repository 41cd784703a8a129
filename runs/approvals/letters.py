"""Writes mail to a workspace's people, in its language and time zone."""

from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from designer.access import flows_for
from designer.models import Flow
from flowstudio import mail
from flowstudio.accounts.models import Member, Workspace
from flowstudio.accounts.roles import Ability, Role
from flowstudio.sdk import Json, Phrase
from flowstudio.template_tags import t
from runs.approvals.assignees import present_members
from runs.approvals.models import Calendar


class Letters:
    def __init__(self, workspace_id: int) -> None:
        self._workspace = Workspace.objects.get(pk=workspace_id)
        self._calendar = Calendar.of(workspace_id)

    def write(self, text: str, /, **values: object) -> str:
        """`text` is a literal, with its Chinese in templates/zh.json."""
        with translation.override(self._calendar.language):
            return t(text).format_map(values)

    def quote(self, said: Json) -> str:
        """A stored sentence, such as a run's error: see `Phrase.as_json`."""
        with translation.override(self._calendar.language):
            return _filled(said["phrase"]) if "phrase" in said else t(said["message"])

    def time(self, time: datetime) -> str:
        return f"{time.astimezone(self._calendar.workdays.zone):%Y-%m-%d %H:%M} ({self._calendar.time_zone})"

    def link(self, path: str) -> str:
        return f"{settings.PUBLIC_URL}{path}?workspace={self._workspace.slug}"

    def send(self, to: Member, subject: str, paragraphs: Iterable[str]) -> None:
        signature = f"-- \nFlow Studio · {self._workspace.name}"
        mail.send([to.user.email], subject, "\n\n".join([*filter(None, paragraphs), signature]))


def _filled(phrase: Json) -> str:
    args = {name: _filled(arg) if isinstance(arg, dict) else arg for name, arg in phrase["args"].items()}
    return str(Phrase(t(phrase["text"]), args))


def keepers_of(flow: Flow) -> list[Member]:
    """Who hears when a flow needs attention: its owner, or the admins if the owner cannot be told or cannot look."""
    reachable: QuerySet[Member] = present_members(flow.workspace_id).exclude(user__email="")
    owner = reachable.filter(user=flow.owner_id).first() if flow.owner_id else None
    if owner and owner.can(Ability.READ) and flows_for(owner).filter(pk=flow.pk).exists():
        return [owner]
    return list(reachable.filter(role=Role.ADMIN))
