"""Finding runs, exporting them and summing them up, on both databases."""

import csv
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache
from io import StringIO
from urllib.parse import urlencode

import pytest

from designer.models import Flow
from runs.api import downloads
from runs.store import new_runs, terms
from tests.runs.flows import assign, begin, edge, end, flow, run, start, wait

LONG_NUMBER = 12345678901234567890123456789
CLAIMS = [
    {"order": "A-100", "amount": Decimal("8200.00"), "customer": {"email": "Zoë@Example.com"}},
    {"order": "100%_'\"\\\0\t\n", "amount": 20},
    {"order": "报销 ÄÖ Привет", "amount": 0},
    {"order": LONG_NUMBER, "amount": 7},
    {"order": "=1+1", "amount": 9000},
]


def claims():
    """Over 5,000 is rejected, nothing at all fails, and the rest is paid."""
    nodes = [
        start(),
        assign("share", share="${1 / amount}") | {"name": "Work out the share"},
        end(node_id="rejected", name="Rejected"),
        end(node_id="paid", name="已支付"),
    ]
    return flow(nodes, [edge("start", "share"), edge("share", "rejected", "amount > 5000"), edge("share", "paid")])


@cache
def claims_in(studio):
    """The id of a flow that has run each of `CLAIMS`, in order."""
    flow_id = studio.api.publish(claims())
    for claim in CLAIMS:
        begin(studio.api, flow_id, claim, wait=60)
    return flow_id


def numbers(api, flow_id, filters):
    found = api.get(f"runs/?{urlencode({'flow': flow_id} | filters)}").expect(200)["results"]
    return sorted(each["number"] for each in found)


def exported(api, query):
    reply = api.get(f"runs/export/?{query}")
    assert reply.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(reply.content.decode("utf-8-sig"), newline="")))


def test_each_filter_finds_exactly_its_runs(studio):
    flow_id = claims_in(studio)
    third = studio.api.get(f"runs/?flow={flow_id}&status=failed").expect(200)["results"][0]
    expected = {
        ("outcome", "Rejected"): [1, 5],
        ("outcome", "已支付"): [2, 4],
        ("outcome", "\0"): [],
        ("failed_node", "share"): [3],
        ("edge", "share-paid"): [2, 4],
        ("edge", "start-share"): [1, 2, 3, 4, 5],
        ("edge", "share"): [],
        ("edge", "SHARE-PAID"): [],
        ("since", third["created_at"]): [3, 4, 5],
        ("until", third["created_at"]): [1, 2],
        ("trigger", "api"): [1, 2, 3, 4, 5],
        ("trigger", "webhook"): [],
        ("requester", third["requester"]): [1, 2, 3, 4, 5],
        ("requester", "nobody\0"): [],
        ("version", "1"): [1, 2, 3, 4, 5],
        ("version", "2"): [],
        ("input.order", "a-100"): [1],
        ("input.order", "A-10"): [],
        ("input.order", "%"): [],
        ("input.order", CLAIMS[1]["order"]): [2],
        ("input.order", str(LONG_NUMBER)): [4],
        ("input.order", str(LONG_NUMBER + 1)): [],
        ("input.amount", "8,200.0"): [1],
        ("input.amount", "007"): [],
        ("input.customer.email", "ZOË@example.com"): [1],
        ("input.email", "zoë@example.com"): [],
        ("search", "#3"): [3],
        ("search", "Run 3"): [3],
        ("search", "100"): [1, 2],
        ("search", "%_"): [2],
        ("search", "äö привет"): [3],
        ("search", "报销"): [3],
        ("search", str(LONG_NUMBER)): [4],
        ("search", "zoë@example.com"): [1],
        ("search", "amount"): [],
    }
    assert {pair: numbers(studio.api, flow_id, dict([pair])) for pair in expected} == expected
    assert numbers(studio.api, flow_id, {"outcome": "Rejected", "input.amount": "9000"}) == [5]


def test_the_outcome_is_the_end_that_gave_the_result(embedded):
    nodes = [start(), end("yes", "answer", name="Answered"), end(node_id="aside")]
    done = run(embedded.api, flow(nodes, [edge("start", "answer"), edge("start", "aside")]))
    assert (done["outcome"], done["output"]) == ("Answered", "yes")


def test_a_waiting_run_is_found_by_the_edges_that_it_has_taken_so_far(embedded):
    flow_id = embedded.api.publish(flow([start(), wait("nap", 7200), end()]))
    assert embedded.wait_for_run(begin(embedded.api, flow_id)["id"], "waiting")["outcome"] is None
    assert numbers(embedded.api, flow_id, {"edge": "start-nap"}) == [1]
    assert numbers(embedded.api, flow_id, {"edge": "nap-end"}) == []


def test_a_retry_is_found_by_its_input(embedded):
    failed = run(embedded.api, claims(), {"order": "B-7", "amount": 0})
    embedded.api.post(f"runs/{failed['id']}/retry/", {"version": "same"}).expect(201)
    assert numbers(embedded.api, failed["flow"], {"input.order": "B-7"}) == [1, 2]


def test_the_terms_of_a_large_input_stay_small():
    given = {"deep": {"id": 1}, "text": "x" * 101, "huge": Decimal("1e999999")} | {f"f{n}": n for n in range(1000)}
    lines = terms.of_input("Title", given).splitlines()
    assert lines == ["title", *(f"f{n}\t{n}" for n in range(terms.MOST_FIELDS - 3))]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=yesterday", "since must be a time"),
        ("until=0001-01-01T00:00%2B08:00", "until must be a time"),
        ("trigger=cron", "trigger must be one of"),
        ("version=99999999999", "version must be a whole number"),
        (f"search={'9' * 101}", "up to 100 characters"),
        ("&".join(f"input.f{n}=1" for n in range(11)), "at most 10 input fields"),
    ],
)
def test_a_bad_filter_is_named(api, query, cause):
    for path in ("runs/", "runs/export/"):
        assert cause in api.get(f"{path}?{query}").expect(400)["message"]


def test_the_export_has_the_filtered_runs_and_their_text_stays_text(studio):
    rows = exported(studio.api, f"flow={claims_in(studio)}")
    assert [(row["number"], row["outcome"], row["failed_node"]) for row in rows] == [
        ("5", "Rejected", ""),
        ("4", "已支付", ""),
        ("3", "", "Work out the share"),
        ("2", "已支付", ""),
        ("1", "Rejected", ""),
    ]
    assert [rows[0]["title"], rows[3]["title"]] == ["'=1+1 · 9000", "100%_'\"\\\t\n · 20"]
    assert [row["number"] for row in exported(studio.api, f"flow={claims_in(studio)}&status=failed")] == ["3"]


def test_the_export_goes_on_from_batch_to_batch(api, monkeypatch):
    monkeypatch.setattr(downloads, "ROWS_AT_A_TIME", 2)
    stored = Flow.objects.get(pk=api.publish(claims()))
    ids = {"workspace_id": stored.workspace_id, "flow_id": stored.pk, "version_id": stored.published_id}
    titles = ["@SUM(A1)", " -2", "\uff1d1", "00123", str(LONG_NUMBER), "123"]
    new_runs.insert([new_runs.NewRun(**ids, trigger="api", **new_runs.with_input({"a": each})) for each in titles])
    assert [row["title"] for row in reversed(exported(api, ""))] == [*(f"'{each}" for each in titles[:-1]), "123"]


def test_a_flows_health_is_its_latest_statuses_newest_first(studio):
    flow_id = claims_in(studio)
    (health,) = (row for row in studio.api.get("runs/health/").expect(200)["results"] if row["flow"] == flow_id)
    assert health["recent"] == ["succeeded", "succeeded", "failed", "succeeded", "succeeded"]
    assert health["last_run_at"] == studio.api.get(f"runs/?flow={flow_id}").json["results"][0]["created_at"]


def test_insights_count_what_the_list_finds(studio):
    flow_id = claims_in(studio)
    since = datetime.now(UTC) - timedelta(days=2, hours=12)
    summary = studio.api.get(f"flows/{flow_id}/insights/?{urlencode({'since': since.isoformat()})}").expect(200)
    series = [(each["runs"], each["succeeded"], each["failed"]) for each in summary["series"]]
    assert series == [(0, 0, 0), (0, 0, 0), (5, 4, 1)]
    assert {each["outcome"]: each["runs"] for each in summary["outcomes"]} == {"Rejected": 2, "已支付": 2}
    assert summary["failures"] == [{"node": "share", "runs": 1}]
    edges = {each["edge"]: each["runs"] for each in summary["edges"]}
    assert edges == {"start-share": 5, "share-rejected": 2, "share-paid": 2}
    steps = {each["node"]: each["steps"] for each in summary["times"]}
    assert (summary["timed_runs"], steps) == (5, {"start": 5, "share": 5, "rejected": 2, "paid": 2})
    assert studio.api.get(f"flows/{flow_id}/insights/?test=true").expect(200)["edges"] == []
    assert "400 intervals" in studio.api.get(f"flows/{flow_id}/insights/?since=2000-01-01").expect(400)["message"]


def test_insights_time_a_step_from_its_start_to_its_end(studio):
    done = run(studio.api, flow([start(), wait("nap", Decimal("0.05"))]))
    summary = studio.api.get(f"flows/{done['flow']}/insights/").expect(200)
    (nap,) = (each["median_ms"] for each in summary["times"] if each["node"] == "nap")
    (whole,) = (each["mean_ms"] for each in summary["series"] if each["runs"])
    assert 50 <= nap <= whole + 2  # Both ends of the run are rounded to milliseconds.
