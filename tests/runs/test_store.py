"""Admission, commits and desks, called directly."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from designer.models import Flow
from flowstudio.accounts.models import Installation
from flowstudio.sdk import from_json, to_json
from runs.driver.world import Asking, BreakerNews, Progress
from runs.live import waiting
from runs.live.hub import Watch
from runs.memory import desk as memory
from runs.memory.models import Memory
from runs.models import LargeValue, Signal, WorkflowRun
from runs.store import breakers, claims, commits, desks, leases, logs, terms
from runs.store.admission import Applicant, admit
from runs.store.new_runs import NewRun, with_input
from runs.triggers.models import Callback
from tests.people.rows import lease_of
from tests.runs.flows import begin, end, expense, flow, start


def published(api, **settings):
    return Flow.objects.get(pk=api.publish(flow([start(), end()], **settings)))


def claimed():
    Installation.load()
    return claims.claim(claims.Capacity(worker_id=1, held=0, suspects=0, takes_runs=True)).leases


@pytest.fixture
def lease(api):
    begin(api, published(api).pk)
    return claimed()[0]


def progress(**parts):
    return Progress(status="running", lines=[], last_n=0, worked_ms=0, **parts)


def ask_memory(lease, action, keys, keep_for=None):
    """Gives the answers."""
    request = {"action": action, "name": "orders", "keep_for": keep_for, "otherwise": "none"}
    askings = [Asking("memory", seq, "node", str(seq), request | {"key": key}) for seq, key in enumerate(keys)]
    Signal.objects.all().delete()
    desks.serve([(lease, progress(askings=askings))])
    return [from_json(signal.details)["output"] for signal in Signal.objects.order_by("pk")]


def nested(depth):
    return b'{"deep":%b}' % (b"[" * depth + b"]" * depth)


def test_a_batch_with_a_key_locks_all_its_flows_at_once(api):
    """Locking the later flow first would deadlock with a batch that takes them in order."""
    flows = [published(api), published(api)]
    runs = [
        NewRun(
            workspace_id=each.workspace_id,
            flow_id=each.pk,
            version_id=each.published_id,
            trigger="api",
            idempotency_key=key,
            **with_input({}),
        )
        for each, key in zip(flows, ["", "march"], strict=True)
    ]
    with CaptureQueriesContext(connection) as asked:
        admit([Applicant(run, 100, waits=False) for run in runs])
    first = next(query["sql"] for query in asked if "designer_flow" in query["sql"])
    assert f"IN ({flows[0].pk}, {flows[1].pk})" in first


def test_a_commit_takes_breakers_in_one_order_whatever_the_order_of_its_runs(api, monkeypatch):
    for each in (published(api), published(api)):
        begin(api, each.pk)
    first, second = claimed()
    told = []
    monkeypatch.setattr(breakers, "record", lambda flow_id, news: told.append((flow_id, news.node, news.succeeded)))
    news = [BreakerNews(node, went_well, 3, 60) for node, went_well in [("b", True), ("a", True), ("a", False)]]
    commits.write([commits.Commit(run, progress(breakers=news)) for run in (second, first)])
    each_flow = [("a", True), ("a", False), ("b", True)]
    assert told == [(run.flow_id, *one) for run in (first, second) for one in each_flow]


def test_an_input_that_a_worker_could_not_read_back_is_refused(api):
    starts = f"flows/{published(api).pk}/runs/"
    replies = [api.post(starts, b'{"input":%b}' % nested(depth)) for depth in (500, 800)]
    assert (replies[0].status, replies[1].expect(400)["code"]) == (201, "too_large")


def test_a_failure_is_handled_without_an_input_that_is_too_deep_to_hand_on(api):
    handler = published(api)
    begin(api, published(api, on_failure=handler.key).pk)
    run = replace(claimed()[0], input=nested(800).decode())
    commits.write([commits.Commit(run, commits.abrupt_end(run, "failed", {"code": "broken", "message": ""}))])
    assert from_json(handler.runs.get().input)["run_input"] == {}


def test_a_question_for_a_desk_that_is_not_there_fails_its_step_and_not_the_commit(lease):
    [receipt] = commits.write([commits.Commit(lease, progress(askings=[Asking("lost", 2, "node", "key", {})]))])
    assert [signal.details["error"]["code"] for signal in receipt.signals] == ["unknown_desk"]
    desks.serve([(lease, progress(withdrawn={2: "lost"}))])


def test_many_steps_of_a_run_leave_their_desks_in_a_query_each(lease, django_assert_max_num_queries):
    ask_memory(lease, "once", map(str, range(51)))
    Callback.objects.bulk_create(Callback(run_id=lease.id, seq=seq) for seq in range(51))
    gone = progress(taken_back=dict.fromkeys(range(50), "memory"), withdrawn=dict.fromkeys(range(50), "callback"))
    with django_assert_max_num_queries(2):
        desks.serve([(lease, gone)])
    assert (Memory.objects.get().seq, Callback.objects.exclude(seq=None).get().seq) == (50, 50)


def test_what_is_forgotten_is_gone_for_a_worker_whose_clock_is_behind(lease, monkeypatch):
    earlier = timezone.now() - timedelta(seconds=1)
    ask_memory(lease, "forget", ["A1"])
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    assert ask_memory(lease, "recall", ["A1"]) == ["none"]


def test_expired_keys_are_cleared_however_many_there_are(lease, monkeypatch):
    monkeypatch.setattr(memory, "CLEARED_AT_A_TIME", 2)
    ask_memory(lease, "once", "abcde", keep_for=0)
    ask_memory(lease, "once", "f")
    memory.clear_expired()
    assert Memory.objects.get().key == "f"


def test_the_input_is_read_once_for_all_the_large_values_that_lie_in_it(lease):
    items = {str(number): f"item {number}" for number in range(30)}
    text = to_json(items).decode()
    WorkflowRun.objects.update(input=text)
    LargeValue.objects.bulk_create(LargeValue.of(lease.id, digest, f'"{item}"', text) for digest, item in items.items())
    with CaptureQueriesContext(connection) as asked:
        assert list(map(logs.large_values(lease.id), items)) == list(items.values())
    assert sum('"workflow_run"."input"' in query["sql"] for query in asked) == 1


def test_a_large_input_is_not_searched_for_each_small_part_of_it():
    text = to_json([f"item {number}" for number in range(1000)]).decode()
    assert [LargeValue.of(1, "", part, text).json for part in (text, '"item 7"')] == ["", '"item 7"']


def test_a_name_too_long_to_search_by_is_not_copied_for_each_field_below_it():
    given = {"x" * 1000: {"a": {"b": 1}}, "order": {"id": 7}}
    assert sum(len(name) for name, _ in terms._fields(given)) < 1100
    assert terms.of_field("order.id", "7") in terms.of_input("", given)


async def test_a_caller_is_told_of_a_run_that_a_busy_database_would_not_withdraw(monkeypatch):
    """A 503 would make them start it again."""

    class BusyHub:
        reader = property(lambda self: self)

        async def wait(self, _run_id, _seconds):
            return Watch()

        async def run(self, *_job):
            raise OperationalError("database is locked")

    monkeypatch.setattr(waiting, "hub", BusyHub)
    assert (await waiting.wait_for(1, 60, keyed=False)).status == "queued"


def test_nothing_on_the_path_of_a_run_reads_all_runs(api):
    Installation.load()
    flow_id = api.publish(expense())
    with CaptureQueriesContext(connection) as asked:
        begin(api, flow_id, {"amount": 1})
        (lease,) = claims.claim(claims.Capacity(worker_id=1, held=0, suspects=0, takes_runs=True)).leases
        leases.free_strays(1, [lease.id])
        commits.write([commits.Commit(lease, commits.abrupt_end(lease, "cancelled", None))])
        leases.rescue()
        api.get("runs/health/").expect(200)
    plans = {
        detail
        for each in asked
        if "workflow_run" in each["sql"]
        for *_, detail in connection.cursor().execute(f"EXPLAIN QUERY PLAN {each['sql']}")
    }
    reading_all = (
        r"^SCAN (workflow_run|run|[UV]\d)\b(?! USING (COVERING )?INDEX run_(queued|leased|due))|run_in_workspace"
    )
    assert any("run_leased" in detail for detail in plans)
    assert [detail for detail in plans if re.search(reading_all, detail)] == []


def test_a_list_names_where_runs_failed_in_the_same_queries_however_many(api):
    def queries_with_one_more(name):
        run = lease_of(begin(api, api.publish(flow([start(), end(name=name)])))["id"])
        commits.write([commits.Commit(run, commits.abrupt_end(run, "failed", {"code": "failed", "node": "end"}))])
        with CaptureQueriesContext(connection) as queries:
            assert api.get("runs/").json["results"][0]["failed_at"] == {"name": name, "type": "end"}
        return len(queries)

    assert queries_with_one_more("Pay") == queries_with_one_more("Post") == queries_with_one_more("File")
