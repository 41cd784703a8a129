import hashlib
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from flowstudio.accounts.roles import ABILITIES, Ability, Role

LONGEST_GROUP_NAME = 60
TOKEN_DAYS = 90
MOST_TOKEN_DAYS = 730

JOINED = models.Q(invitation=None, user__is_active=True)
"""The members who can enter their workspace."""


def in_days(days: int = TOKEN_DAYS) -> datetime:
    return timezone.now() + timedelta(days=days)


class Installation(models.Model):
    """The one row of what all workspaces share."""

    key_fingerprint = models.CharField(max_length=64)
    worker_concurrency = models.PositiveIntegerField(default=5000)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_installation")]

    def __str__(self) -> str:
        return "Flow Studio"

    @classmethod
    def load(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1, defaults={"key_fingerprint": key_fingerprint()})[0]

    @classmethod
    def lock(cls) -> None:
        """Changes to users and roles take turns, until the transaction ends."""
        cls.objects.select_for_update().get(pk=cls.load().pk)


def key_fingerprint() -> str:
    """Tells whether two processes have the same secret key, without giving the key away."""
    return salted_hmac("flowstudio.fingerprint", "", secret=settings.SECRET_KEY, algorithm="sha256").hexdigest()


class Workspace(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    env = models.TextField(default="{}", help_text="JSON text: what flows read as env.NAME.")
    concurrency = models.PositiveIntegerField(default=2500)
    queue_limit = models.PositiveIntegerField(default=100_000)

    def __str__(self) -> str:
        return self.slug


class Group(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=LONGEST_GROUP_NAME)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["workspace", "name"], name="one_group_for_a_name")]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    """The user's `first_name` is the whole name."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    groups = models.ManyToManyField(Group, related_name="members")
    manager = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reports")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "user"], name="one_role_in_a_workspace")]

    def __str__(self) -> str:
        return f"{self.user} ({self.role} in {self.workspace})"

    def can(self, ability: Ability | None) -> bool:
        """None is what every member may do."""
        return ability is None or ability in ABILITIES[self.role]


class Limitable(models.Model):
    """What can be limited to groups. It stays limited when its last group is deleted: then only admins reach it."""

    limited = models.BooleanField(default=False, db_default=False)
    groups = models.ManyToManyField(Group, related_name="+")

    class Meta:
        abstract = True

    def audience(self) -> list[str] | None:
        """The names of its groups, or None if it is not limited."""
        return [group.name for group in self.groups.all()] if self.limited else None

    def limit_to(self, groups: Iterable[Group] | None) -> None:
        self.limited = groups is not None
        self.save(update_fields=["limited"])
        self.groups.set(groups or ())

    def may_use(self, other: "Limitable") -> bool:
        """Only if whoever reaches this also reaches `other`, or it would lend them what they must not have."""
        theirs = other.audience()
        if theirs is None or self == other:
            return True
        ours = set(self.audience() or ())
        return bool(ours) and ours <= set(theirs)


class AuditEntry(models.Model):
    """Rows are only ever added. They name things by text and plain ids, and so outlive them."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="audit_log", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    actor = models.TextField(help_text="A username. Empty for a command on the server.")
    action = models.CharField(max_length=40)
    target = models.TextField()
    old = models.TextField(help_text="JSON text.")
    new = models.TextField(help_text="JSON text.")
    flow_id = models.BigIntegerField(null=True)
    run_id = models.BigIntegerField(null=True)
    credential_id = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "id"], name="audit_in_workspace"),
            models.Index(fields=["workspace", "action", "id"], name="audit_by_action"),
        ]

    def __str__(self) -> str:
        return f"{self.actor} {self.action} {self.target}"


class Session(AbstractBaseSession):
    """Names its user in a column, so that one query leads from a cookie to a member."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sessions")


def digest_of(secret: str) -> str:
    """Tokens and invitations are long and random, so a fast hash is enough to keep them unusable in a stolen copy."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Invitation(models.Model):
    """While a member has one, they can be named in flows but cannot enter the workspace."""

    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="invitation")
    digest = models.CharField(max_length=64, db_index=True, help_text="Empty until a link has been made.")
    expires_at = models.DateTimeField(null=True)
    made_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"invitation of {self.member}"


class Token(models.Model):
    """Lets a program act as a member."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="tokens")
    name = models.TextField(default="")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(default=in_days)
    used_on = models.DateField(null=True, help_text="Only the day, so that a busy token costs one write a day.")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, member: Member, name: str = "", days: int = TOKEN_DAYS) -> str:
        secret = f"fs_{secrets.token_urlsafe(32)}"
        cls.objects.create(member=member, name=name, digest=digest_of(secret), expires_at=in_days(days))
        return secret
