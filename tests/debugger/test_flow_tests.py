"""Runs saved as tests: on publishing, and by the command."""

from copy import deepcopy

from runs.debugger import flow_tests
from runs.models import WorkflowRun
from tests.debugger.claims import claims, limit_of, save_draft
from tests.runs.flows import begin, end, flow, start


def test_saved_runs_hold_back_a_draft_that_would_not_repeat_them(embedded, service):
    api, document = embedded.api, claims(service.url)
    flow_id = api.publish(document)
    tests, publish = f"flows/{flow_id}/tests/", f"flows/{flow_id}/publish/"
    real = begin(api, flow_id, {"amount": 4000}, wait=60)["id"]
    api.put(f"runs/{real}/as-test/", {}).expect(200)
    uncovered = [(edge["from"]["id"], edge["to"]["id"]) for edge in api.get(tests).expect(200)["uncovered"]]
    assert uncovered == [("check", "manager"), ("manager", "end")]

    tried = api.post(f"flows/{flow_id}/test-runs/", {"input": {"amount": 9000}}).expect(201)["id"]
    embedded.wait_for_run(tried)
    api.put(f"runs/{tried}/as-test/", {}).expect(200)
    assert api.get(tests).json["uncovered"] == []
    api.post(publish).expect(200)

    other_body = deepcopy(document)
    other_body["nodes"][2]["config"]["body"] = "other"
    save_draft(api, flow_id, other_body)
    assert [test["verdict"] for test in api.get(tests).json["results"]] == ["same", "unknown"]

    save_draft(api, flow_id, limit_of(3000, document))
    assert api.post(publish).expect(409)["code"] == "tests_fail"
    assert api.post(f"flows/{flow_id}/backtests/", {"of_tests": True}).expect(201)["total"] == 2
    command = embedded.command("test", document["key"])
    assert (command.returncode, command.stdout.splitlines()) == (
        1,
        [
            f"{document['key']}: 1 of 2 pass",
            "  run 1 is changed: edge at Check the claim",
            "  no test takes Check the claim -> Approve",
            "  no test takes Approve -> Done",
        ],
    )
    assert api.post(publish, {"despite_tests": True}).expect(200)["version"] == 2
    api.delete(f"runs/{real}/as-test/").expect(204)
    logged = [entry["action"] for entry in api.get(f"audit/?action=run&flow={flow_id}").json["results"]]
    assert logged == ["run.removed_as_test", "run.saved_as_test", "run.saved_as_test"]
    api.post(publish).expect(200)
    assert not service.calls_to("/manager")


def test_tests_are_finished_few_and_short(api, monkeypatch):
    monkeypatch.setattr(flow_tests, "MOST_TESTS", 1)
    flow_id = api.publish(flow([start(), end()]))
    first, second = (f"runs/{begin(api, flow_id)['id']}/as-test/" for _ in range(2))
    assert api.put(first, {}).expect(409)["code"] == "not_finished"
    WorkflowRun.objects.update(status="succeeded", started_at="2027-01-01T00:00Z")
    assert [api.put(address, {}).status for address in (first, first, second)] == [200, 200, 409]
    assert [api.get(address).json["saved"] for address in (first, second)] == [True, False]
    WorkflowRun.objects.update(log_length=flow_tests.LONGEST_LOG + 1)
    assert api.put(first, {}).expect(400)["code"] == "too_large"
