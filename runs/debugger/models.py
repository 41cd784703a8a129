"""Backtests and what they found, runs saved as tests, pinned outputs, and reruns.

Retention keeps a run for as long as a row restricts its deletion.
"""

from django.db import models

from designer.models import Flow, FlowVersion
from runs.models import WorkflowRun


class Backtest(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    flow = models.ForeignKey(Flow, models.CASCADE, related_name="backtests")
    draft = models.ForeignKey(FlowVersion, models.CASCADE, related_name="+")
    env = models.TextField(help_text="JSON text: the workspace's values that the draft reads, as they were.")
    runs = models.TextField(help_text="JSON text: the ids of the runs to replay, newest first.")
    of_tests = models.BooleanField(help_text="Its runs are those saved as tests.")
    total = models.IntegerField()
    checked = models.IntegerField(default=0, help_text="Every write checks it, so no run is counted twice.")
    status = models.CharField(max_length=16, choices=Status)
    created_at = models.DateTimeField(auto_now_add=True)
    sent_at = models.DateTimeField(help_text="When a worker was last asked to go on with it.")
    reminders = models.IntegerField(default=0, help_text="Times that workers were asked again since it last advanced.")

    def __str__(self) -> str:
        return f"backtest {self.pk}"


class Finding(models.Model):
    backtest = models.ForeignKey(Backtest, models.CASCADE, related_name="findings")
    run = models.ForeignKey(WorkflowRun, models.CASCADE, related_name="findings")
    verdict = models.CharField(max_length=16)
    cause = models.TextField(help_text="JSON text. Findings with the same text are one group.")

    def __str__(self) -> str:
        return f"run {self.run_id} is {self.verdict}"


class FlowTest(models.Model):
    """A run that every later draft of its flow is expected to repeat."""

    flow = models.ForeignKey(Flow, models.CASCADE, related_name="tests")
    run = models.OneToOneField(WorkflowRun, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"run {self.run_id} as a test"


class Pin(models.Model):
    """What a node gives in test runs, in place of being carried out."""

    flow = models.ForeignKey(Flow, models.CASCADE, related_name="pins", db_index=False)
    node = models.TextField()
    port = models.TextField()
    output = models.TextField(help_text="JSON text.")
    run = models.ForeignKey(
        WorkflowRun, models.RESTRICT, null=True, related_name="+", help_text="Its source, by which it is hidden."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["flow", "node"], name="one_pin_for_a_node")]

    def __str__(self) -> str:
        return f"pin on {self.node}"


class Rerun(models.Model):
    """A test run that goes over an earlier run again. It reads that one's log whenever it is loaded or replayed."""

    run = models.OneToOneField(WorkflowRun, models.CASCADE, primary_key=True, related_name="+")
    earlier = models.ForeignKey(WorkflowRun, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return f"run {self.earlier_id} again"
