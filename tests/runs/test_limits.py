"""Queues, their limits and their fairness."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.runs.flows import assign, begin, call, end, flow, for_each, run, start, subflow, wait
from tests.support.processes import wait_until


def statuses(api, flow_id):
    return [each["status"] for each in reversed(api.get(f"runs/?flow={flow_id}").json["results"])]


def reach(api, flow_id, expected):
    wait_until(lambda: statuses(api, flow_id) == expected, f"the runs to be {expected}")


@pytest.fixture
def team(studio, request):
    """An admin's API in a workspace of its own, whose limits the test may change."""
    name = f"team{abs(hash(request.node.name))}"
    return studio.add_user(name, workspace=name).api


def test_limit_two_with_one_running_and_one_queued_run_cancelled(studio, service):
    api, release = studio.api, service.hold("/slow")
    flow_id = api.publish(flow([start(), call("slow", service.url + "/slow?n=${n}")], concurrency=2))
    runs = [begin(api, flow_id, {"n": n})["id"] for n in range(5)]
    reach(api, flow_id, ["running", "running", "queued", "queued", "queued"])
    assert api.get(f"runs/{runs[4]}/").json["queue"] == {"reason": "flow", "place": 3, "limit": 2}
    wait_until(lambda: len(service.calls) == 2, "both calls were made")

    assert api.post(f"runs/{runs[2]}/cancel/").expect(200)["status"] == "cancelled"
    api.post(f"runs/{runs[0]}/cancel/").expect(200)
    reach(api, flow_id, ["cancelled", "running", "cancelled", "running", "queued"])
    release()
    reach(api, flow_id, ["cancelled", "succeeded", "cancelled", "succeeded", "succeeded"])
    assert sorted(made.query["n"] for made in service.calls) == ["0", "1", "3", "4"]


def test_one_at_a_time_holds_while_a_run_waits_and_an_admin_can_lift_it(studio):
    api = studio.api
    flow_id = api.publish(flow([start(), wait("day", 86_400)], concurrency=1))
    _, _, last = (begin(api, flow_id)["id"] for _ in range(3))
    assert api.post(f"runs/{last}/pause/").expect(200)["status"] == "paused"
    studio.wait_for_run(api.post(f"flows/{flow_id}/test-runs/").expect(201)["id"], "waiting")
    reach(api, flow_id, ["waiting", "queued", "paused", "waiting"])

    api.put(f"limits/flows/{flow_id}/", {"override": 5}).expect(200)
    reach(api, flow_id, ["waiting", "waiting", "paused", "waiting"])
    api.post(f"runs/{last}/resume/").expect(200)
    reach(api, flow_id, ["waiting"] * 4)


def test_a_waiting_caller_is_turned_away_and_its_run_never_starts(embedded):
    api = embedded.api
    flow_id = api.publish(flow([start(), wait("day", 86_400)], concurrency=1))
    url = api.post(f"flows/{flow_id}/triggers/", {"type": "webhook", "reply": "output"}).json["url"]
    begin(api, flow_id)
    with ThreadPoolExecutor() as callers:
        replies = list(callers.map(api.post, [url, f"flows/{flow_id}/runs/?wait=60"]))
    assert [(reply.status, reply.headers["Retry-After"]) for reply in replies] == [(429, "10")] * 2
    assert statuses(api, flow_id) == ["waiting", "cancelled", "cancelled"]


def test_a_full_workspace_queues_then_refuses(team, service):
    team.patch("limits/", {"concurrency": 1, "queue_limit": 2}).expect(200)
    release = service.hold("/slow")
    flow_id = team.publish(flow([start(), call("slow", f"{service.url}/slow")]))
    begin(team, flow_id)
    reach(team, flow_id, ["running"])
    assert team.post(f"flows/{flow_id}/test-runs/").expect(429)["code"] == "busy"
    assert [begin(team, flow_id)["queue"] for _ in range(2)] == [
        {"reason": "workspace", "place": place, "limit": 1} for place in (1, 2)
    ]
    assert team.post(f"flows/{flow_id}/runs/").expect(429)["code"] == "queue_full"
    release()
    reach(team, flow_id, ["succeeded"] * 3)


def test_limits_cannot_deadlock_a_flow_that_calls_itself(team):
    team.patch("limits/", {"concurrency": 1, "queue_limit": 10}).expect(200)
    nodes = [
        start(),
        for_each("loop", "range(0, n)"),
        subflow("again", "tree", {"n": "${n - 1}"}, parent="loop"),
        end("done"),
    ]
    assert run(team, flow(nodes, key="tree", concurrency=1), {"n": 3})["output"] == "done"


def test_one_workspaces_backlog_does_not_go_before_anothers_run(own_scaled):
    api, other = own_scaled.api, own_scaled.add_user("other", workspace="other").api
    own_scaled.workers[0].stop()
    first = begin(api, api.publish(flow([start(), assign("a", x=1)])))
    assert first["queue"]["reason"] == "no_worker"
    with psycopg.connect(own_scaled.env["DATABASE_URL"], autocommit=True) as database:
        columns = (
            "workspace_id, flow_id, version_id, status, test, trigger, requester, title, input, options, lane, "
            "created_at"
        )
        copies = f"SELECT {columns}, n FROM workflow_run, generate_series(2, 3000) AS n"
        database.execute(f"INSERT INTO workflow_run ({columns}, number) {copies}")
        late = begin(other, other.publish(flow([start()])))
        own_scaled.start_worker()
        wait_until(lambda: not api.get("runs/?status=queued&limit=1").json["results"], "the backlog was done")
        ahead = (
            "SELECT count(*) FROM workflow_run WHERE started_at < (SELECT started_at FROM workflow_run WHERE id = %s)"
        )
        assert database.execute(ahead, [late["id"]]).fetchone() == (0,)


def test_a_run_that_only_computes_leaves_room_for_others(own_embedded):
    api = own_embedded.api
    spin = [for_each("outer", "range(0, 1000)"), for_each("inner", "range(0, 1000)", parent="outer")]
    heavy = begin(api, api.publish(flow([start(), *spin, assign("sum", "inner", x="${sum(range(0, 20000))}")])))
    own_embedded.wait_for_run(heavy["id"], "running")
    assert run(api, flow([start(), wait("nap", 0.1), end("done")]))["output"] == "done"
    api.post(f"runs/{heavy['id']}/cancel/").expect(200)
    assert own_embedded.wait_for_run(heavy["id"])["status"] == "cancelled"


def test_a_run_on_a_long_timer_is_held_by_no_worker(scaled):
    waiting = scaled.wait_for_run(
        begin(scaled.api, scaled.api.publish(flow([start(), wait("day", 86_400)])))["id"], "waiting"
    )
    with psycopg.connect(scaled.env["DATABASE_URL"]) as database:
        row = database.execute("SELECT worker_id, due_at > 0 FROM workflow_run WHERE id = %s", [waiting["id"]])
        assert row.fetchone() == (None, True)


def test_one_workspaces_children_leave_room_for_anothers_run(own_embedded, service):
    api, other = own_embedded.api, own_embedded.add_user("other", workspace="other").api
    api.patch("limits/", {"concurrency": 2, "worker_concurrency": 20}).expect(200)
    release, child = service.hold("/slow"), flow([start(), call("slow", f"{service.url}/slow")])
    api.publish(child)
    wide = [start(), for_each("loop", "range(0, 30)", concurrency=30), subflow("child", child["key"], parent="loop")]
    parent = begin(api, api.publish(flow(wide)))
    wait_until(lambda: len(service.calls) == 10, "half the worker to be taken")

    assert (run(other, flow([start()]))["status"], len(service.calls)) == ("succeeded", 10)
    release()
    assert own_embedded.wait_for_run(parent["id"])["status"] == "succeeded"
