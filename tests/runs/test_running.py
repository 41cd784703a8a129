"""A run's whole path, embedded and scaled: API or webhook, worker, step log, websocket."""

import asyncio
from decimal import Decimal

import pytest
from aiohttp import web

from flowstudio.sdk import from_json
from tests.runs.flows import assign, begin, call, end, expense, flow, for_each, node, run, start, steps_of, wait
from tests.support.processes import wait_until


def hook(api, document, reply="output"):
    return api.post(f"flows/{api.publish(document)}/triggers/", {"type": "webhook", "reply": reply}).expect(201)["url"]


async def entries_from(socket):
    return [entry async for message in socket for entry in from_json(message.data)["entries"]]


def test_a_run_records_each_step_and_why_it_went_that_way(studio):
    ran = run(studio.api, expense(), {"amount": "8200"})

    assert (ran["status"], ran["output"], ran["version"]) == ("succeeded", {"tax": 1640, "route": "manager"}, 1)
    assert (ran["number"], ran["requester"], ran["input"]) == (1, "admin", {"amount": 8200})
    steps = {step["node"]: step for step in steps_of(studio.api, ran["id"])}
    assert [(name, step["status"]) for name, step in steps.items()] == [
        ("start", "succeeded"),
        ("tax", "succeeded"),
        ("auto", "skipped"),
        ("manager", "succeeded"),
        ("end", "succeeded"),
    ]
    assert (steps["tax"]["input"], steps["tax"]["output"]) == ({"amount": 8200}, {"tax": 1640})
    to_manager, to_auto = steps["tax"]["edges"]
    assert (to_manager["taken"], to_manager["why"], to_auto["taken"]) == (True, "amount (8,200) is over 5,000", False)


def test_unfit_input_is_refused_and_starts_nothing(embedded):
    flow_id = embedded.api.publish(expense())
    error = embedded.api.post(f"flows/{flow_id}/runs/", {"input": {"amount": "plenty"}}).expect(400)
    assert (error["code"], error["field"]) == ("invalid_input", "amount")
    assert embedded.api.get(f"runs/?flow={flow_id}").expect(200)["results"] == []


async def test_one_idempotency_key_gives_one_run_even_at_the_same_moment(studio):
    flow_id = studio.api.publish(expense())
    key = {"Idempotency-Key": "order-7"}
    runs = await asyncio.gather(
        *(asyncio.to_thread(begin, studio.api, flow_id, {"amount": 1}, **key) for _ in range(6))
    )
    assert len({each["id"] for each in runs}) == 1
    assert begin(studio.api, flow_id, {"amount": 1})["number"] == 2


def test_a_webhook_answers_with_the_output(studio):
    reply = studio.anonymous.post(hook(studio.api, expense()), {"amount": Decimal("120.50")})
    assert reply.expect(200) == {"tax": Decimal("24.1"), "route": "auto"}
    assert studio.api.get(f"runs/{reply.headers['X-Run-Id']}/").expect(200)["trigger"] == "webhook"


def test_a_webhook_can_answer_at_once(studio):
    accepted = studio.anonymous.post(hook(studio.api, expense(), "accepted"), {"amount": 1}).expect(202)
    assert studio.wait_for_run(accepted["id"])["status"] == "succeeded"


def test_a_webhook_takes_forms_and_names_what_is_wrong(embedded):
    url, caller = hook(embedded.api, expense()), embedded.anonymous
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert caller.post(url, b"amount=8200", form).expect(200)["route"] == "manager"
    assert caller.post(url, b'{"amount": 8200}', form).expect(200)["route"] == "manager"
    assert caller.post(url, {}).expect(400)["code"] == "invalid_input"
    assert caller.post(url, b"{").expect(400)["code"] == "bad_request"
    assert caller.post(url, b"[" * 100_000).expect(400)["code"] == "bad_request"
    assert caller.post(url, b'{"amount": 1e99999999999999999999}').expect(400)["code"] == "bad_request"
    assert caller.get(url).status == 405
    assert caller.post(f"{url}x", {"amount": 1}).status == 404


def test_a_webhook_tells_its_caller_only_the_authors_own_message(embedded):
    told = hook(embedded.api, flow([start(), node("no", "fail", config={"message": "Out of stock"})]))
    assert embedded.anonymous.post(told).expect(500)["message"] == "Out of stock"
    untold = hook(embedded.api, flow([start(), assign("a", x="${internal_name}")]))
    reply = embedded.anonymous.post(untold)
    assert (reply.expect(500)["code"], b"internal_name" in reply.content) == ("missing_value", False)


def test_a_deleted_webhook_starts_nothing(embedded):
    flow_id = embedded.api.publish(expense())
    trigger = embedded.api.post(f"flows/{flow_id}/triggers/", {"type": "webhook"}).expect(201)
    embedded.api.delete(f"triggers/{trigger['id']}/").expect(204)
    assert embedded.anonymous.post(trigger["url"], {"amount": 1}).status == 404


async def test_eight_runs_whose_sockets_connect_late_miss_nothing(studio):
    document = flow([start(), wait("first", 0.2), wait("second", 1.2), end("done")])
    flow_id = studio.api.publish(document)
    runs = [begin(studio.api, flow_id)["id"] for _ in range(8)]
    await asyncio.sleep(1)

    async def follow(run_id):
        async with studio.socket(f"/ws/runs/{run_id}/") as socket:
            return await entries_from(socket)

    for run_id, entries in zip(runs, await asyncio.gather(*map(follow, runs)), strict=True):
        assert entries == studio.api.get(f"runs/{run_id}/log/").expect(200)["entries"]
        assert [entry["n"] for entry in entries] == list(range(1, 9))
        assert entries[-1]["output"] == "done"


async def test_a_socket_goes_on_after_the_number_given(studio):
    ran = run(studio.api, flow([start(), for_each("loop", "range(0, 3000)"), assign("a", "loop", x=1)]))
    async with studio.socket(f"/ws/runs/{ran['id']}/?after=4") as socket:
        entries = await entries_from(socket)
    assert [entry["n"] for entry in entries] == list(range(5, 9006))


async def test_the_run_goes_on_when_its_page_is_closed(embedded, service):
    release = service.hold("/slow")
    began = begin(embedded.api, embedded.api.publish(flow([start(), call("slow", f"{service.url}/slow"), end(1)])))
    async with embedded.socket(f"/ws/runs/{began['id']}/") as socket:
        await socket.receive()
    release()
    assert embedded.wait_for_run(began["id"])["output"] == 1


@pytest.mark.parametrize(
    ("sent", "stored"), [(rb"a\u0000b", "a\0b"), (rb"a\ud83d", "a\ufffd"), (rb"a\u2028\n", "a\u2028\n")]
)
def test_odd_characters_in_inputs_and_replies_are_stored(studio, service, sent, stored):
    async def odd(_request):
        return web.Response(body=b'{"text": "%s"}' % sent, content_type="application/json")

    service.handle("/odd", odd)
    document = flow([start(), call("get", f"{service.url}/odd"), end(["${text}", "${nodes.get.output.body.text}"])])
    body = b'{"input": {"text": "%s"}}' % sent
    ran = studio.api.post(f"flows/{studio.api.publish(document)}/runs/?wait=60", body).expect(201)
    assert ran["output"] == steps_of(studio.api, ran["id"])[-1]["output"] == [stored, stored]


def test_a_large_value_is_kept_once_whole_and_paged(studio):
    rows = [{"id": number, "name": f"row {number}"} for number in range(5000)]
    ran = run(
        studio.api, flow([start(), assign("copy", again="${rows}"), wait("rest", 1.5), end("${again}")]), {"rows": rows}
    )

    assert ran["output"] == steps_of(studio.api, ran["id"])[-1]["output"] == rows
    log = studio.api.get(f"runs/{ran['id']}/log/")
    assert len(log.content) < 5000
    (digest,) = {aside["digest"] for entry in log.json["entries"] for aside in entry.get("aside", ())}
    page = studio.api.get(f"runs/{ran['id']}/values/{digest}/?offset=4998&limit=5").expect(200)
    assert page == {"kind": "list", "total": 5000, "value": rows[4998:], "aside": []}


def test_a_large_member_of_a_large_value_is_opened_by_its_path(embedded):
    ran = run(embedded.api, flow([start()]), {"report": {"title": "May", "text": "x" * 50_000}})
    (aside,) = embedded.api.get(f"runs/{ran['id']}/log/").json["entries"][1]["aside"]
    url = f"runs/{ran['id']}/values/{aside['digest']}/"
    page = embedded.api.get(url).expect(200)
    assert (page["value"], page["aside"]) == ({"title": "May", "text": None}, [{"path": ["text"], "size": 50_002}])
    assert embedded.api.get(f'{url}?path=["text"]&limit=3').json == {"kind": "text", "total": 50_000, "value": "xxx"}


def test_steps_come_in_pages(embedded):
    ran = run(
        embedded.api, flow([start(), for_each("loop", "range(0, 9)", collect="x"), assign("a", "loop", x="${item}")])
    )
    paged, url = [], f"runs/{ran['id']}/steps/?limit=4"
    while url:
        page = embedded.api.get(url).expect(200)
        paged, url = paged + page["results"], page["next"]
    assert paged == steps_of(embedded.api, ran["id"])
    assert (paged[1]["output"], paged[-1]["scope"]) == (list(range(9)), [{"loop": "loop", "index": 8}])


def test_a_running_run_keeps_its_version(studio, service):
    release = service.hold("/slow")
    document = flow([start(), call("slow", f"{service.url}/slow"), end("old")])
    flow_id = studio.api.publish(document)
    began = begin(studio.api, flow_id)
    wait_until(lambda: service.calls, "the call was made")
    document["nodes"][-1] = end("new")
    revision = studio.api.get(f"flows/{flow_id}/").json["revision"]
    studio.api.put(f"flows/{flow_id}/", {"revision": revision, "document": document}).expect(200)
    studio.api.post(f"flows/{flow_id}/publish/")
    release()

    assert studio.wait_for_run(began["id"])["output"] == "old"
    assert studio.api.get(f"runs/{began['id']}/document/").json["document"]["nodes"][-1]["config"] == {"output": "old"}
    assert begin(studio.api, flow_id, wait=60)["output"] == "new"
    assert studio.api.post(f"flows/{flow_id}/runs/?wait=60", {"version": 1}).expect(201)["output"] == "old"


def test_a_test_run_changes_nothing_outside_unless_asked(embedded, service):
    api = embedded.api
    nodes = [start(), call("read", f"{service.url}/read"), call("pay", f"{service.url}/pay", "POST", {"sum": 5})]
    flow_id = api.post("flows/", flow(nodes)).expect(201)["id"]

    tried = embedded.wait_for_run(api.post(f"flows/{flow_id}/test-runs/").expect(201)["id"])
    pay = steps_of(api, tried["id"])[-1]
    assert (tried["status"], pay["withheld"], pay["input"]["body"]) == ("succeeded", True, {"sum": 5})
    assert (len(service.calls_to("/read")), len(service.calls_to("/pay"))) == (1, 0)

    embedded.wait_for_run(api.post(f"flows/{flow_id}/test-runs/", {"really_send": ["pay"]}).expect(201)["id"])
    assert len(service.calls_to("/pay")) == 1


def test_samples_come_from_the_last_run_unless_another_is_asked_for(embedded):
    nodes = [start(), for_each("loop", "rows"), assign("a", "loop", twice="${item.n * 2}")]
    ran = run(embedded.api, flow(nodes), {"rows": [{"n": n} for n in range(1, 60)]})
    samples = embedded.api.get(f"flows/{ran['flow']}/samples/").expect(200)
    assert (samples["variables"], samples["nodes"]["loop"]["item"]) == ({"twice": 2}, {"n": 1})
    assert (len(samples["input"]["rows"]), samples["shortened"]) == (50, True)

    later = begin(embedded.api, ran["flow"], {"rows": [{"n": 5}]}, wait=60)
    last, asked, unknown = (
        embedded.api.get(f"flows/{ran['flow']}/samples/?run={run_id}").expect(200) for run_id in ("", ran["id"], 10**9)
    )
    assert (last["run"], last["number"], last["variables"]) == (later["id"], None, {"twice": 10})
    assert (asked["number"], asked["variables"], unknown) == (1, {"twice": 2}, last)


def test_a_webhooks_key_does_not_reach_a_run_of_the_api(embedded):
    flow_id, key = embedded.api.publish(expense()), {"Idempotency-Key": "order-1"}
    url = embedded.api.post(f"flows/{flow_id}/triggers/", {"type": "webhook", "reply": "output"}).json["url"]
    begin(embedded.api, flow_id, {"amount": 8200}, **key)
    assert [embedded.anonymous.post(url, {"amount": amount}, key).json["tax"] for amount in (10, 20)] == [2, 2]


@pytest.mark.parametrize("status", [200, 500])
def test_a_reply_nested_too_deeply_fails_its_step_once(embedded, service, status):
    async def nested(_request):
        return web.Response(body=b"[" * 800 + b"]" * 800, status=status, content_type="application/json")

    service.handle("/nested", nested)
    credential = {"name": f"Deep{status}", "kind": "bearer", "hosts": [service.url], "secrets": {"token": "sk_4242"}}
    embedded.api.post("credentials/", credential).expect(201)
    for settings in ({}, {"credential": credential["name"]}):
        get = node("get", "http", config={"url": f"{service.url}/nested", **settings})
        assert run(embedded.api, flow([start(), get]))["error"]["node"] == "get"
    assert len(service.calls) == 2
