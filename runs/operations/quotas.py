"""Refuses new runs once a workspace or a flow has used what it may in a month. Runs under way go on."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from django.db.models import Q
from django.utils import timezone

from designer.models import Flow
from flowstudio.accounts.errors import ApiError
from flowstudio.sdk import say
from runs.models import WorkflowRun
from runs.operations import usage
from runs.operations.models import Quota, Usage
from runs.store import new_runs
from runs.store.new_runs import NewRun

MEASURES = ("runs", "steps", "tokens")
SECONDS_TO_NOTICE = 1
"""How long another process may take to learn of a workspace's first quota."""


class Limited:
    """The workspaces that have a quota, remembered so that all others are admitted with no query."""

    _ids: frozenset[int] = frozenset()
    _good_until = 0.0

    @classmethod
    def workspaces(cls) -> frozenset[int]:
        if cls._good_until < time.monotonic():
            cls._ids = frozenset(Quota.objects.values_list("workspace", flat=True))
            cls._good_until = time.monotonic() + SECONDS_TO_NOTICE
        return cls._ids

    @classmethod
    def forget(cls) -> None:
        cls._good_until = 0
        _sum_once.cache_clear()


def insert_within(runs: list[NewRun]) -> Sequence[int | ApiError]:
    """Insert the runs that the quotas allow. Gives for each its id or the refusal. Call it in a transaction."""
    if not (refusals := _charge(runs)):
        return new_runs.insert(runs)
    ids = iter(new_runs.insert([run for place, run in enumerate(runs) if place not in refusals]))
    return [refusals.get(place) or next(ids) for place in range(len(runs))]


def _charge(runs: list[NewRun]) -> dict[int, ApiError]:
    limited = Limited.workspaces() if runs else frozenset()
    if not limited or not (workspace_ids := limited & {run.workspace_id for run in runs}):
        return {}
    flow_ids = new_runs.lock_flows(runs)  # Always taking flows before quotas rules out a deadlock.
    concerned = Quota.objects.filter(Q(flow=None) | Q(flow__in=flow_ids), workspace__in=workspace_ids)
    spent = {quota: used(quota) for quota in concerned.order_by("pk").select_for_update()}

    refusals = {}
    for place, run in enumerate(runs):
        own = [
            quota for quota in spent if quota.workspace_id == run.workspace_id and quota.flow_id in {None, run.flow_id}
        ]
        if reached := [(quota, measure) for quota in own for measure in used_up(quota, spent[quota])]:
            refusals[place] = _refusal(*reached[0])
        else:
            for quota in own:
                spent[quota]["runs"] += 1
    for quota, counts in spent.items():
        Quota.objects.filter(pk=quota.pk).update(month=this_month(), accepted=counts["runs"])
    return refusals


def used(quota: Quota) -> Counter[str]:
    first = max(this_month(), usage.first_open_day())
    counts = _sum_once(_within(quota) & Q(day__gte=this_month(), day__lt=first)) + _sum(
        _within(quota) & Q(day__gte=first)
    )
    if quota.month == this_month():
        counts["runs"] = max(counts["runs"], quota.accepted)
    return counts


def _sum(days: Q) -> Counter[str]:
    return sum(usage.summed(Usage.objects.filter(days, measure__in=MEASURES), by="workspace").values(), Counter())


_sum_once = lru_cache(maxsize=1024)(_sum)
"""For days that are over. Every admission would otherwise add up the whole month, with the quota locked."""


def used_up(quota: Quota, counts: Counter[str]) -> list[str]:
    return [measure for measure, limit in limits_of(quota).items() if limit is not None and counts[measure] >= limit]


def limits_of(quota: Quota) -> dict[str, int | None]:
    return {measure: getattr(quota, measure) for measure in MEASURES}


def put(workspace_id: int, flow: Flow | None, limits: Mapping[str, int | None]) -> None:
    """With no limit left, there is no quota."""
    if all(limit is None for limit in limits.values()):
        Quota.objects.filter(workspace=workspace_id, flow=flow).delete()
    else:
        new = Quota(workspace_id=workspace_id, flow=flow, month=this_month(), accepted=0)
        accepted = used(new)["runs"] + WorkflowRun.objects.filter(_within(new), status="queued").count()
        start = {**limits, "month": new.month, "accepted": accepted}
        Quota.objects.update_or_create(workspace_id=workspace_id, flow=flow, defaults=limits, create_defaults=start)
    Limited.forget()


def this_month() -> date:
    return usage.today().replace(day=1)


def next_month() -> date:
    return (this_month() + timedelta(days=31)).replace(day=1)


def _within(quota: Quota) -> Q:
    return Q(flow=quota.flow_id) if quota.flow_id else Q(workspace=quota.workspace_id)


def _refusal(quota: Quota, measure: str) -> ApiError:
    most = f"{getattr(quota, measure):,}"
    amounts = {
        "runs": say("{most} runs", most=most),
        "steps": say("{most} steps", most=most),
        "tokens": say("{most} tokens", most=most),
    }
    phrase = say(
        "{who} has used its monthly quota of {amount}. Runs can start again on {day}, or when an admin raises it.",
        who=say("This flow") if quota.flow_id else say("This workspace"),
        amount=amounts[measure],
        day=next_month().isoformat(),
    )
    wait = datetime.combine(next_month(), datetime.min.time(), UTC) - timezone.now()
    return ApiError(429, "quota_used", phrase, {"Retry-After": str(int(wait.total_seconds()) + 1)}, measure=measure)
