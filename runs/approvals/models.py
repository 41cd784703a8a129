"""What waits for a person or for a day. Each row is the one arbiter between answers that race."""

from datetime import datetime
from functools import cached_property

from django.db import models
from django.db.models import Q

from designer.expressions.workdays import Workdays, read_workdays
from flowstudio.accounts.models import Member, Workspace
from flowstudio.sdk import Json, from_json, to_json_text
from runs.approvals.terms import Terms, read_terms
from runs.models import WorkflowRun


class Approval(models.Model):
    """One step of an `approval` or a `form` node. Lock it before changing it or its assignments."""

    class Status(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"
        EXPIRED = "expired"
        WITHDRAWN = "withdrawn"

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+", db_index=False)
    run = models.ForeignKey(WorkflowRun, models.CASCADE, related_name="approvals", db_index=False)
    seq = models.IntegerField()
    origin_id = models.BigIntegerField(help_text="The run that the requester started, before children and retries.")
    requester = models.TextField()
    test = models.BooleanField()

    kind = models.CharField(max_length=16, help_text="The node's type.")
    name = models.TextField(help_text="The node's name.")
    title = models.TextField()
    request = models.TextField(help_text="JSON text: the node's settings, worked out.")
    values = models.TextField(help_text="JSON text: its fields as they now stand.")
    confidential = models.BooleanField(help_text="Hidden from the requester and from later approvers.")
    in_loop = models.BooleanField(default=False)
    corrections = models.TextField(default="{}", help_text="JSON text: changes to what the requester sent, by field.")
    needed = models.IntegerField(help_text="How many must approve.")
    rehearsal = models.TextField(default="null", help_text="JSON text: in a test run, what a real one would have done.")

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    decision = models.TextField(default="")
    revision = models.IntegerField(default=0, help_text="Counts the changes to `values`.")
    reminders = models.IntegerField(default=0)
    created_at = models.DateTimeField()
    overdue_at = models.DateTimeField(null=True)
    remind_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "seq"], name="one_approval_for_a_step")]
        indexes = [
            models.Index(fields=["workspace", "id"], name="approval_open", condition=Q(status="open")),
            models.Index(fields=["remind_at"], name="approval_to_remind", condition=Q(status="open")),
            models.Index(fields=["expires_at"], name="approval_to_expire", condition=Q(status="open")),
            models.Index(fields=["workspace", "requester", "origin_id"], name="approval_of_requester"),
        ]

    def __str__(self) -> str:
        return self.title

    @cached_property
    def terms(self) -> Terms:
        return read_terms(self.kind, from_json(self.request))

    @property
    def current_values(self) -> Json:
        values: Json = from_json(self.values)
        return values

    def has_run_out(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


class Assignment(models.Model):
    """One person's part in an approval. It keeps their name, so that it still says who it was after they leave."""

    approval = models.ForeignKey(Approval, models.CASCADE, related_name="assignments")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="assignments")
    username = models.TextField()
    name = models.TextField()
    waiting = models.BooleanField(default=True, help_text="The approval is open and this person has not answered.")
    vacant = models.BooleanField(default=False, help_text="They left, and it has been reported that they are needed.")
    through = models.TextField(
        default="", help_text="JSON text: the groups and roles that they were asked for. Empty if asked in person."
    )
    handed_by = models.TextField(default="")
    handed_note = models.TextField(default="")
    decision = models.TextField(default="")
    comment = models.TextField(default="")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["approval", "member"], name="one_say_for_a_person")]
        indexes = [models.Index(fields=["member", "approval"], name="assignment_waiting", condition=Q(waiting=True))]

    def __str__(self) -> str:
        return self.name if self.name == self.username else f"{self.name} ({self.username})"

    def give_to(self, member: Member, through: str = "") -> "Assignment":
        self.member, self.username, self.name = member, member.user.username, name_of(member)
        self.through, self.vacant = through, False
        return self


def name_of(member: Member) -> str:
    return member.user.first_name or member.user.username


class Timer(models.Model):
    """A wait that goes by the calendar. Whoever deletes the row ends the step."""

    run = models.ForeignKey(WorkflowRun, models.CASCADE, related_name="+")
    seq = models.IntegerField()
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"wait until {self.due_at}"


class Calendar(models.Model):
    """A workspace without a row has the defaults."""

    workspace = models.OneToOneField(Workspace, models.CASCADE, primary_key=True, related_name="+")
    time_zone = models.CharField(max_length=64, default="UTC")
    language = models.CharField(max_length=16, default="en", help_text="Of the workspace's mail, and its dates.")
    week = models.TextField(default="[0,1,2,3,4]", help_text="JSON text: the days worked. Monday is 0.")
    special_days = models.TextField(default="[]", help_text="JSON text: a list of {date, name, working}.")

    def __str__(self) -> str:
        return self.time_zone

    @classmethod
    def of(cls, workspace_id: int) -> "Calendar":
        return cls.objects.filter(pk=workspace_id).first() or cls(workspace_id=workspace_id)

    @cached_property
    def for_formulas(self) -> str:
        special = {day["date"]: day["working"] for day in from_json(self.special_days)}
        return to_json_text([self.time_zone, from_json(self.week), special])

    @property
    def workdays(self) -> Workdays:
        return read_workdays(self.for_formulas)
