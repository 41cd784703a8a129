from datetime import timedelta

from django.db import models

from designer.models import Flow, FlowVersion
from flowstudio.accounts.models import Workspace

BLOCK_SIZE = 2048
"""Larger blocks take longer to read for one match; smaller ones make more sieves to ask."""
TALLY_PERIOD = timedelta(minutes=30)
"""Nearly every time zone's midnight falls between two."""


class Block(models.Model):
    """Describes the runs with `BLOCK_SIZE` ids in a row. Runs with no block are simply read."""

    number = models.BigIntegerField(primary_key=True)
    sieve = models.BinaryField(help_text="Of the runs that had ended: `runs.finding.sieves`.")
    words = models.IntegerField(help_text="The sieve's length.")
    loose = models.TextField(help_text="JSON text: the ids of the runs that had not ended.")
    earliest = models.DateTimeField(null=True)
    latest = models.DateTimeField(null=True)
    sealed_at = models.DateTimeField()
    look_again_at = models.DateTimeField(null=True, db_index=True, help_text="Whether loose runs have ended since.")

    def __str__(self) -> str:
        return f"block {self.number}"


def ids_of(block: int) -> tuple[int, int]:
    """The first and the last."""
    return block * BLOCK_SIZE + 1, (block + 1) * BLOCK_SIZE


def block_of(run_id: int) -> int:
    return (run_id - 1) // BLOCK_SIZE


class Tally(models.Model):
    """The ended runs of a block that went one way in one period. The columns are named as theirs, to share filters."""

    block = models.ForeignKey(Block, models.CASCADE, related_name="+")
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+", db_index=False)
    flow = models.ForeignKey(Flow, models.CASCADE, related_name="+", db_index=False)
    version = models.ForeignKey(FlowVersion, models.CASCADE, related_name="+", db_index=False)
    created_at = models.DateTimeField(help_text="The start of the period.")
    test = models.BooleanField()
    trigger = models.CharField(max_length=16)
    status = models.CharField(max_length=16)
    outcome = models.TextField()
    failed_node = models.TextField()
    taken = models.TextField()
    runs = models.IntegerField()
    timed = models.IntegerField(default=0, help_text="The runs that are no retries. `total_ms` is of these.")
    total_ms = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["flow", "created_at"], name="tally_of_flow")]

    def __str__(self) -> str:
        return f"{self.runs} runs of flow {self.flow_id}"
