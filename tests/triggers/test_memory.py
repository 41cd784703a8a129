"""The memory nodes, on real servers."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from tests.runs.flows import assign, begin, call, edge, end, flow, for_each, node, path, start, subflow
from tests.support.processes import wait_until


def memory(kind, node_id=None, parent=None, **config):
    return node(node_id or kind, kind, config={"name": "orders", **config}, **({"parent": parent} if parent else {}))


def keys_of(api, flow_id):
    return sorted(entry["key"] for entry in api.get(f"flows/{flow_id}/memory/entries/").expect(200)["results"])


def sync(*work, edges=()):
    """Takes each new order through `work`, and gives those that came through."""
    loop = for_each("each", "orders", on_failure="continue", collect="item", concurrency=3)
    nodes = [start(), loop, memory("once", parent="each", key="${item}"), *work, end("${nodes.each.output}")]
    first = edge("once", work[0]["id"], port="new")
    return flow(nodes, [*path("start", "each", "end"), first, *(edges or path(*(each["id"] for each in work)))])


def post(service, node_id="post", **keys):
    return call(node_id, f"{service.url}/{node_id}/${{item}}", "POST", parent="each", **keys)


def test_a_value_is_recalled_by_the_next_run(studio):
    nodes = [start(), memory("recall", otherwise="none"), memory("remember", value="${value}")]
    flow_id = studio.api.publish(flow([*nodes, end("${nodes.recall.output}")]))
    values = [{"text": "a\0b", "id": 7615917337495251231, "price": Decimal("0.10")}, 2, 3]
    outputs = [begin(studio.api, flow_id, {"value": value}, wait=60)["output"] for value in values]
    assert outputs == ["none", *values[:2]]


def test_parallel_runs_count_exactly_and_one_of_them_is_first(studio):
    nodes = [start(), memory("remember", name="count", value=1, how="add"), memory("once", key="A1")]
    edges = [*path("start", "remember", "once"), edge("once", "new", port="new"), edge("once", "seen", port="seen")]
    ends = [end([name, "${nodes.remember.output}"], name) for name in ("new", "seen")]
    flow_id = studio.api.publish(flow([*nodes, *ends], edges))
    with ThreadPoolExecutor(12) as pool:
        outputs = list(pool.map(lambda _: begin(studio.api, flow_id, wait=60)["output"], range(12)))
    assert sorted(count for _, count in outputs) == list(range(1, 13))
    assert [port for port, _ in outputs].count("new") == 1


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        ([9, "10", 2], "10"),
        (["2027-01-01T09:00:00Z", "2027-01-01T12:00:00+08:00"], "2027-01-01T09:00:00Z"),
        ([1, "soon"], None),
    ],
)
def test_the_highest_value_never_goes_back(embedded, values, kept):
    nodes = [start(), for_each("each", "values", collect="nodes.remember.output")]
    nodes += [memory("remember", parent="each", value="${item}", how="highest"), end("${nodes.each.output[-1]}")]
    ended = begin(embedded.api, embedded.api.publish(flow(nodes)), {"values": values}, wait=60)
    assert (ended["output"], ended["status"]) == (kept, "succeeded" if kept else "failed")


def test_a_bad_order_is_tried_again_and_a_retry_posts_nothing_twice(studio, service):
    service.answer("/post/2", status=422)
    flow_id = studio.api.publish(sync(post(service)))
    first = begin(studio.api, flow_id, {"orders": [1, 2, 3, 3]}, wait=60)
    assert (first["output"], keys_of(studio.api, flow_id)) == ([1, 3], ["1", "3"])

    service.answer("/post/2", status=200)
    assert begin(studio.api, flow_id, {"orders": [1, 2, 3, 4]}, wait=60)["output"] == [2, 4]
    retried = studio.wait_for_run(studio.api.post(f"runs/{first['id']}/retry/").json["id"])
    assert (retried["output"], retried["failed_items"]) == ([1, 3], 0)
    assert sorted(request.path[-1] for request in service.calls) == ["1", "2", "2", "3", "4"]


def test_a_key_that_is_given_back_is_new_to_the_very_next_pass(embedded, service):
    service.answer("/post/2", status=422)
    document = sync(post(service))
    document["nodes"][1]["config"]["concurrency"] = 1
    ended = begin(embedded.api, embedded.api.publish(document), {"orders": [2, 2]}, wait=60)
    assert (ended["failed_items"], len(service.calls)) == (2, 2)


def test_an_order_that_is_half_done_keeps_its_key_until_a_retry_finishes_it(embedded, service):
    service.answer("/tell/1", status=422)
    flow_id = embedded.api.publish(sync(post(service), post(service, "tell")))
    ended = begin(embedded.api, flow_id, {"orders": [1]}, wait=60)
    assert begin(embedded.api, flow_id, {"orders": [1]}, wait=60)["output"] == []
    for status in (422, 200):
        service.answer("/tell/1", status=status)
        ended = embedded.wait_for_run(embedded.api.post(f"runs/{ended['id']}/retry/").json["id"])
        assert keys_of(embedded.api, flow_id) == ["1"]
    assert ended["output"] == [1]
    assert [request.path for request in service.calls] == ["/post/1", "/tell/1", "/tell/1", "/tell/1"]


def test_a_post_that_got_no_answer_keeps_its_key(embedded, service):
    service.hold("/post/1")
    flow_id = embedded.api.publish(sync(post(service, timeout=0.5)))
    assert begin(embedded.api, flow_id, {"orders": [1]}, wait=60)["error"]["code"] == "outcome_unknown"
    assert keys_of(embedded.api, flow_id) == ["1"]


def test_a_post_that_may_have_been_carried_out_keeps_its_key_until_a_person_retries(embedded, service):
    statuses = {1: 500, 2: 504, 3: 503, 4: 422}
    for order, status in statuses.items():
        service.answer(f"/post/{order}", status=status)
    flow_id = embedded.api.publish(sync(post(service)))
    ended = begin(embedded.api, flow_id, {"orders": [*statuses]}, wait=60)
    assert (ended["failed_items"], keys_of(embedded.api, flow_id)) == (4, ["1", "2"])

    service.answer("/post/1", status=200)
    assert embedded.wait_for_run(embedded.api.post(f"runs/{ended['id']}/retry/").json["id"])["output"] == [1]


def test_a_post_whose_reply_cannot_be_used_keeps_its_key(embedded, service):
    document = sync(post(service))
    document["nodes"][3]["config"] |= {"reply": "pages", "items_at": "nowhere", "paging": "link"}
    flow_id = embedded.api.publish(document)
    assert begin(embedded.api, flow_id, {"orders": [1]}, wait=60)["failed_items"] == 1
    assert keys_of(embedded.api, flow_id) == ["1"]


def test_a_failure_gives_the_key_back_from_an_error_edge_or_another_flow(embedded, service):
    service.answer("/post/2", status=422)
    child = flow([start(), call("post", f"{service.url}/post/${{order}}", "POST")])
    embedded.api.publish(child)
    handled = [post(service), assign("ok", parent="each"), assign("note", parent="each")]
    for document in (
        sync(subflow("child", child["key"], {"order": "${item}"}, parent="each")),
        sync(*handled, edges=[edge("post", "ok"), edge("post", "note", port="error")]),
    ):
        flow_id = embedded.api.publish(document)
        begin(embedded.api, flow_id, {"orders": [1, 2]}, wait=60)
        assert keys_of(embedded.api, flow_id) == ["1"]


def test_items_that_a_loop_only_chose_are_given_back_when_their_batch_fails(embedded, service):
    document = sync(assign("keep", parent="each"))
    document["nodes"].append(call("batch", f"{service.url}/batch", "POST", "${nodes.each.output}"))
    document["edges"][1:2] = path("each", "batch", "end")
    flow_id = embedded.api.publish(document)
    for status, keys in ((422, []), (200, ["1", "2"])):
        service.answer("/batch", status=status)
        begin(embedded.api, flow_id, {"orders": [1, 2]}, wait=60)
        assert keys_of(embedded.api, flow_id) == keys


def test_cancelling_a_run_gives_its_key_back(embedded):
    flow_id = embedded.api.publish(sync(node("wait", "wait", config={"seconds": 600}, parent="each")))
    run_id = begin(embedded.api, flow_id, {"orders": [1]})["id"]
    wait_until(lambda: keys_of(embedded.api, flow_id), "the key to be taken")
    embedded.api.post(f"runs/{run_id}/cancel/")
    embedded.wait_for_run(run_id)
    assert keys_of(embedded.api, flow_id) == []


def test_test_runs_and_backtests_leave_the_memory_alone(embedded):
    api = embedded.api
    document = sync(memory("forget", parent="each", key="${forget}"))
    flow_id = api.publish(document)
    begin(api, flow_id, {"orders": [1], "forget": "none"}, wait=60)
    before = api.get(f"flows/{flow_id}/memory/entries/").json

    tried = api.post(f"flows/{flow_id}/test-runs/", {"input": {"orders": [1, 2, 2, 3], "forget": 1}}).expect(201)
    assert embedded.wait_for_run(tried["id"])["output"] == [2, 3]
    backtest = api.post(f"flows/{flow_id}/backtests/", {"last": 5}).json["id"]
    wait_until(lambda: api.get(f"backtests/{backtest}/").json["status"] == "done", "the backtest")
    assert api.get(f"backtests/{backtest}/").json["same"] == 1
    assert api.get(f"flows/{flow_id}/memory/entries/").json == before


def test_keys_are_forgotten_by_an_editor_or_with_time(embedded):
    api, document = embedded.api, sync(assign("keep", parent="each"))
    flow_id = api.publish(document)
    begin(api, flow_id, {"orders": [1, 2, 3]}, wait=60)
    assert [(row["name"], row["count"]) for row in api.get(f"flows/{flow_id}/memory/").json["results"]] == [
        ("orders", 3)
    ]
    assert api.post(f"flows/{flow_id}/memory/forget/", {"name": "orders", "key": "2"}).json == {"forgotten": 1}
    assert begin(api, flow_id, {"orders": [1, 2, 3]}, wait=60)["output"] == [2]

    document = sync(assign("keep", parent="each"))
    document["nodes"][2]["config"]["keep_for"] = 1
    flow_id = api.publish(document)
    begin(api, flow_id, {"orders": [1]}, wait=60)
    wait_until(lambda: not keys_of(api, flow_id), "the key to expire")
    assert begin(api, flow_id, {"orders": [1]}, wait=60)["output"] == [1]


def test_a_key_that_tells_nothing_apart_fails_its_item(studio):
    orders = [None, " ", "a\0b", "x" * 501, "fine"]
    ended = begin(studio.api, studio.api.publish(sync(assign("keep", parent="each"))), {"orders": orders}, wait=60)
    assert (ended["output"], ended["failed_items"]) == (["fine"], 4)


def test_customers_without_a_number_do_not_share_one_value(embedded):
    flow_id = embedded.api.publish(flow([start(), memory("remember", key="${customer}", value="an address")]))
    error = begin(embedded.api, flow_id, {"customer": None}, wait=60)["error"]
    assert (error["code"], error["field"], keys_of(embedded.api, flow_id)) == ("missing_value", "key", [])
