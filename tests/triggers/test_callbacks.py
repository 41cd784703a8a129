"""A run that sends an address, and waits for a call to it."""

from tests.runs.flows import begin, call, edge, end, flow, node, path, start
from tests.support.processes import wait_until

ADDRESS = "${nodes.address.output}"


def job(service, seconds=600, address=ADDRESS):
    nodes = [start(), node("address", "callback_address"), call("ask", f"{service.url}/jobs", "POST", {"to": ADDRESS})]
    nodes += [node("wait", "callback", config={"address": address, "seconds": seconds})]
    nodes += [end("${nodes.wait.output}", "done"), end("gave up", "late")]
    ports = [edge("wait", "done", port="received"), edge("wait", "late", port="expired")]
    return flow(nodes, [*path("start", "address", "ask", "wait"), *ports])


def address_sent(service):
    return wait_until(lambda: service.calls, "the address to be sent")[-1].json["to"]


def test_the_first_call_ends_the_wait(studio, service):
    run_id = begin(studio.api, studio.api.publish(job(service)))["id"]
    url, caller = address_sent(service), studio.anonymous
    studio.wait_for_run(run_id, "waiting")
    assert (caller.get(url).status, caller.post(url, b"{").status, caller.post(f"{url}x").status) == (405, 400, 404)
    caller.post(f"{url}?job=7", {"text": "a\0b"}).expect(202)
    assert caller.put(url, {"text": "other"}).expect(200) == {"status": "already_received"}
    assert studio.wait_for_run(run_id)["output"] == {"job": "7", "text": "a\0b"}


def test_a_call_that_comes_before_the_wait_is_kept(studio, service):
    release = service.hold("/jobs")
    run_id = begin(studio.api, studio.api.publish(job(service)))["id"]
    studio.anonymous.post(address_sent(service), {"early": True}).expect(202)
    release()
    assert studio.wait_for_run(run_id)["output"] == {"early": True}


def test_past_the_deadline_the_run_goes_on_and_a_late_call_is_told(studio, service):
    assert begin(studio.api, studio.api.publish(job(service, seconds=1)), wait=60)["output"] == "gave up"
    assert studio.anonymous.post(address_sent(service)).expect(410)["code"] == "too_late"


def test_a_call_between_a_cancel_and_its_retry_reaches_the_retry(embedded, service):
    run_id = begin(embedded.api, embedded.api.publish(job(service)))["id"]
    url = address_sent(service)
    wait_until(lambda: embedded.api.get(f"runs/{run_id}/steps/").json["results"][3:], "the wait")
    embedded.api.post(f"runs/{run_id}/cancel/")
    embedded.wait_for_run(run_id, "cancelled")
    embedded.anonymous.post(url, {"done": 1}).expect(202)
    assert embedded.wait_for_run(embedded.api.post(f"runs/{run_id}/retry/").json["id"])["output"] == {"done": 1}
    assert len(service.calls) == 1


async def test_an_auditor_reads_the_run_but_cannot_learn_its_address(embedded, service):
    flow_id, auditor = embedded.api.publish(job(service)), embedded.add_user("callback-auditor", "auditor").api
    run_id = begin(embedded.api, flow_id)["id"]
    secret = address_sent(service).rpartition("/")[2]
    embedded.wait_for_run(run_id, "waiting")
    for part in ("log", "steps"):
        assert secret in str(embedded.api.get(f"runs/{run_id}/{part}/").json)
        read = str(auditor.get(f"runs/{run_id}/{part}/").expect(200))
        assert "/callbacks/…" in read
        assert secret not in read
    async with embedded.socket(f"/ws/runs/{run_id}/", auditor) as socket:
        heard = await socket.receive_str()
    assert "/callbacks/…" in heard
    assert secret not in heard


def test_a_tester_can_skip_the_wait(embedded, service):
    run_id = embedded.api.post(f"flows/{embedded.api.publish(job(service))}/test-runs/").expect(201)["id"]
    wait_until(lambda: embedded.api.get(f"runs/{run_id}/steps/").json["results"][3:], "the wait")
    embedded.api.post(f"runs/{run_id}/skip-waits/")
    assert embedded.wait_for_run(run_id)["output"] == "gave up"


def test_an_address_from_elsewhere_fails_the_step(embedded, service):
    ended = begin(embedded.api, embedded.api.publish(job(service, address="https://other.example/x")), wait=60)
    assert ended["error"]["code"] == "unknown_callback"
