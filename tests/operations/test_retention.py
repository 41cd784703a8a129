"""Retention, on rows that are given an age."""

from datetime import timedelta

import pytest
from django.utils import timezone

from designer.models import Flow
from runs.models import StepLog, WorkflowRun
from runs.operations import retention
from runs.operations.models import Retention
from tests.runs.flows import begin, end, flow, start


@pytest.fixture
def add(api):
    """Adds a run that was created 100 days ago and ended `days` ago, or has not."""
    stored = Flow.objects.get(pk=api.publish(flow([start(), end()], key="aged")))

    def add_run(days=100, parent=None, retry_of=None, of=stored):
        now = timezone.now()
        run = WorkflowRun.objects.create(
            workspace=stored.workspace,
            flow=of,
            version=stored.published,
            number=1,
            test=False,
            input="{}",
            options="{}",
            status="waiting" if days is None else "failed",
            created_at=now - timedelta(days=100),
            started_at=now - timedelta(days=100),
            finished_at=None if days is None else now - timedelta(days=days),
            parent_id=parent,
            parent_seq=parent and WorkflowRun.objects.filter(parent=parent).count() + 1,
            root_id=parent and (WorkflowRun.objects.get(pk=parent).root_id or parent),
            retry_of_id=retry_of,
        )
        StepLog.objects.create(run=run, last=1, packed=b"0")
        return run.pk

    return add_run


def left():
    return set(WorkflowRun.objects.values_list("pk", flat=True))


def sweep(api, days=30):
    """Gives how many runs each batch deleted."""
    api.put("retention/", {"days": days}).expect(200)
    counts = []
    while Retention.objects.filter(due_at__lte=timezone.now()).exists():
        before = len(left())
        retention.sweep_a_batch()
        counts.append(before - len(left()))
    return counts


def test_nothing_is_deleted_until_an_admin_of_that_workspace_says_so(api, api_as, add):
    old = add()
    retention.clear_away_old_runs()
    sweep(api_as("admin", workspace="other"))
    api.put("retention/", {"days": 1}).expect(200)
    api.put("retention/", {"days": None}).expect(200)
    retention.clear_away_old_runs()
    assert left() == {old}


def test_old_runs_go_with_their_logs_and_usage_stays(api, add):
    add(days=31)
    young = add(days=29)
    cancelled = begin(api, Flow.objects.get(key="aged").pk)["id"]
    api.post(f"runs/{cancelled}/cancel/").expect(200)
    long_ago = timezone.now() - timedelta(days=50)
    WorkflowRun.objects.filter(pk=cancelled).update(created_at=long_ago, finished_at=long_ago)
    assert api.get("retention/outlook/?days=30").json == {"runs": 2}

    api.put("retention/", {"days": 30}).expect(200)
    retention.clear_away_old_runs()
    assert left() == set(StepLog.objects.values_list("run", flat=True)) == {young}
    assert api.get("retention/").json == {"days": 30, "deleted": 2}
    assert api.get("usage/").json["total"]["runs"] == 1


@pytest.mark.parametrize("reason", ["unfinished", "young", "test"])
@pytest.mark.parametrize("needed", range(6))
def test_one_needed_run_keeps_its_whole_family(api, add, reason, needed):
    def member(place, **relatives):
        return add({"unfinished": None, "young": 1, "test": 100}[reason] if place == needed else 100, **relatives)

    root = member(0)
    child = member(1, parent=root)
    child_alone = member(2, retry_of=child)
    again = member(3, retry_of=root)
    child_again = member(4, parent=again, retry_of=child_alone)
    family = [root, child, child_alone, again, child_again, member(5, parent=child_again)]
    if reason == "test":
        api.put(f"runs/{family[needed]}/as-test/").expect(200)
    add(parent=add(retry_of=add()))
    sweep(api)
    assert left() == set(family)


def test_a_large_family_goes_in_small_batches_past_runs_that_stay(api, add, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 5)
    staying = {add(days=None) for _ in range(7)}
    root = add()
    for _ in range(12):
        add(parent=add(parent=root))
    assert max(sweep(api)) <= 5
    assert left() == staying


def test_what_is_left_of_a_family_stays_hidden(api, api_as, add):
    closed = api.publish(flow([start(), end()]))
    api.post("groups/", {"name": "Finance"}).expect(201)
    api.patch(f"flows/{closed}/access/", {"groups": ["Finance"]}).expect(200)
    root = add(of=Flow.objects.get(pk=closed))
    add(parent=add(parent=root))
    add(parent=root)
    outsider = api_as("auditor")
    api.put("retention/", {"days": 30}).expect(200)
    for remaining in (3, 1, 0):
        retention.sweep_a_batch()
        assert len(left()) == remaining
        assert outsider.get("runs/").json["results"] == []


def test_a_backtest_keeps_its_runs_for_a_day(api, add):
    run, stored = add(), Flow.objects.get(key="aged")
    api.post(f"flows/{stored.pk}/backtests/").expect(201)
    stored.backtests.get().findings.create(run_id=run, verdict="changed", cause="{}")
    sweep(api)
    assert left() == {run}
    stored.backtests.update(sent_at=timezone.now() - timedelta(days=2))
    sweep(api)
    assert not left()
    assert not stored.backtests.exists()


def test_a_run_stays_while_a_test_run_goes_over_it_again(api, add):
    run, stored = add(), Flow.objects.get(key="aged")
    again = api.post(f"flows/{stored.pk}/test-runs/", {"again": {"run": run, "node": "end"}}).expect(201)["id"]
    sweep(api)
    assert left() == {run, again}
    long_ago = timezone.now() - timedelta(days=50)
    WorkflowRun.objects.filter(pk=again).update(status="cancelled", created_at=long_ago, finished_at=long_ago)
    sweep(api)
    sweep(api)
    assert not left()


def test_a_pin_keeps_its_run_and_so_stays_hidden(api, api_as, add):
    closed, stored = api.publish(flow([start(), end()])), Flow.objects.get(key="aged")
    api.post("groups/", {"name": "Finance"}).expect(201)
    api.patch(f"flows/{closed}/access/", {"groups": ["Finance"]}).expect(200)
    run = add()
    add(parent=run, of=Flow.objects.get(pk=closed))
    stored.pins.create(node="pay", port="out", output='"salary"', run_id=run)
    sweep(api)
    pins = f"flows/{stored.pk}/pins/"
    assert (len(api.get(pins).json["results"]), api_as("editor").get(pins).json["results"]) == (1, [])
    api.delete(f"{pins}?node=pay").expect(204)
    sweep(api)
    assert not left()
