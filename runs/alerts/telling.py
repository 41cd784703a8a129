"""Mails incidents to whoever keeps their flows: once, and again for each day that one goes on."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from flowstudio.accounts.models import Member
from flowstudio.duties import duty
from flowstudio.sdk import from_json
from runs.access import runs_for
from runs.alerts.models import Incident
from runs.approvals.letters import Letters, keepers_of
from runs.models import WorkflowRun

GATHER = timedelta(seconds=30)
"""From a first failure to the mail. Much less, and the other flows that an outage hits would not be in it."""
BETWEEN_MAILS = timedelta(minutes=15)
"""The least time between two mails to one owner."""
QUIET = timedelta(hours=1)
"""Without a failure for this long, and with a success since, an incident is over."""
DAY = timedelta(days=1)
MOST_LISTED = 20


@duty(every=5)
def tell_of_failures() -> None:
    if not Incident.objects.exists():
        return
    now = timezone.now()
    _forget_those_over(now)
    news = Q(told_at=None) | Q(told_at__lte=now - DAY, latest_at__gt=F("told_at"))
    ripe = Incident.objects.filter(news, began_at__lte=now - GATHER)
    for workspace_id, owner_id in ripe.values_list("flow__workspace", "flow__owner").distinct():
        with transaction.atomic():
            theirs = Incident.objects.filter(flow__workspace=workspace_id, flow__owner=owner_id)
            claimed = list(theirs.filter(news).select_for_update(of=["self"]).order_by("flow_id", "cause"))
            if claimed and not theirs.filter(told_at__gt=now - BETWEEN_MAILS).exists():
                Incident.objects.filter(pk__in=[incident.pk for incident in claimed]).update(told_at=now)
                _tell(Letters(workspace_id), claimed)


def _forget_those_over(now: datetime) -> None:
    later = WorkflowRun.objects.filter(flow=OuterRef("flow"), pk__gt=OuterRef("latest_run_id"), test=False)
    recovered = Q(Exists(later.filter(status="succeeded")), latest_at__lte=now - QUIET)
    Incident.objects.filter(recovered | Q(latest_at__lte=now - DAY), told_at__lte=now - BETWEEN_MAILS).delete()


def _tell(letters: Letters, incidents: list[Incident]) -> None:
    by_keeper = defaultdict(list)
    for incident in incidents:
        for keeper in keepers_of(incident.flow):
            by_keeper[keeper].append(incident)
    for keeper, theirs in by_keeper.items():
        first, *others = dict.fromkeys(incident.flow for incident in theirs)
        flows = (
            letters.write("{title}, and {count} more", title=first.name, count=len(others)) if others else first.name
        )
        letters.send(
            keeper, letters.write("Runs have failed: {flows}", flows=flows), _paragraphs(letters, keeper, theirs)
        )


def _paragraphs(letters: Letters, keeper: Member, incidents: list[Incident]) -> Iterator[str]:
    for incident in incidents[:MOST_LISTED]:
        since = letters.time(incident.began_at)
        lines = [
            incident.flow.name,
            letters.write("Runs affected since {time}: {count}", time=since, count=incident.count),
        ]
        # A run is hidden from those who may not see one of its children, and so is its error.
        if run := runs_for(keeper).filter(pk=incident.latest_run_id).only("error").first():
            error = from_json(run.error)
            lines += [
                letters.quote(error) if error else letters.write("Some items failed."),
                letters.link(f"/runs/{run.pk}"),
            ]
        yield "\n".join(lines)
    yield letters.write("All runs: {link}", link=letters.link("/runs"))
    yield letters.write("While it goes on, you will hear of the same failure once a day at most.")
