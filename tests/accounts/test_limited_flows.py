"""What a limit to groups means for the runs of other flows. The route walk covers the limited flow's own routes."""

from dataclasses import dataclass

import pytest

from tests.runs.flows import assign, edge, end, flow, node, start, subflow
from tests.support.clients import Api
from tests.support.processes import wait_until

SALARY = "salary-91357"
SAME_KEY = {"Idempotency-Key": "march"}


@dataclass
class Company:
    admin: Api
    outsider: Api
    """An editor who is not in Payroll."""

    def publish(self, document, *groups):
        flow_id = self.admin.publish(document)
        if groups:
            self.limit(flow_id, *groups)
        return flow_id

    def limit(self, flow_id, *groups):
        self.admin.patch(f"flows/{flow_id}/access/", {"groups": groups}).expect(200)

    def run(self, flow_id, **given):
        return self.admin.post(f"flows/{flow_id}/runs/?wait=60", {"input": given}).expect(201)

    def ended_runs(self, flow_id, count=1):
        def ended():
            runs = [run for run in self.admin.get(f"runs/?flow={flow_id}").json["results"] if run["finished_at"]]
            return len(runs) == count and [self.admin.get(f"runs/{run['id']}/").json for run in runs]

        return wait_until(ended)

    def sees_runs_of(self, flow_id):
        places = [
            f"runs/?flow={flow_id}",
            f"runs/export/?flow={flow_id}",
            *(f"flows/{flow_id}/{part}/" for part in ("samples", "pins", "memory/entries")),
        ]
        seen = [SALARY.encode() in self.outsider.get(place).content for place in places]
        seen += [
            self.outsider.get(f"runs/{run['id']}/log/").status == 200
            for run in self.admin.get(places[0]).json["results"]
        ]
        seen.append(any(row["flow"] == flow_id for row in self.outsider.get("runs/health/").json["results"]))
        seen.append(bool(self.outsider.get(f"flows/{flow_id}/insights/").json["timed_runs"]))
        return any(seen)


def trusting(child, **given):
    return node("on", "subflow", config={"flow": child["key"], "input": given, "trusted": True})


@pytest.fixture(scope="module")
def company(scaled):
    admin, outsider = (scaled.add_user(f"limits-{role}", role, "limits").api for role in ("admin", "editor"))
    for name in ("Payroll", "Sales"):
        admin.post("groups/", {"name": name}).expect(201)
    return Company(admin, outsider)


def test_a_parent_is_hidden_once_its_child_is_limited_and_can_call_it_no_more(company):
    child = flow([start(), end(SALARY)])
    parent = flow([start(), subflow("pay", child["key"]), assign("keep", got="${nodes.pay.output}"), end("${got}")])
    child_id, parent_id = company.publish(child), company.publish(parent)
    run = company.admin.post(f"flows/{parent_id}/runs/?wait=60", {}, SAME_KEY).expect(201)
    company.admin.post(f"flows/{parent_id}/pins/", {"node": "pay", "run": run["id"]}).expect(201)
    company.admin.put(f"runs/{run['id']}/as-test/").expect(200)
    backtest = company.admin.post(f"flows/{parent_id}/backtests/").expect(201)["id"]
    assert company.sees_runs_of(parent_id)

    company.limit(child_id, "Payroll")
    for trial in ({"pins": True}, {"pins": False, "again": {"run": run["id"], "node": "keep"}}):
        company.admin.post(f"flows/{parent_id}/test-runs/", trial).expect(201)
    assert [each["output"] for each in company.ended_runs(parent_id, 3)] == [SALARY] * 3
    assert not company.sees_runs_of(parent_id)
    company.outsider.post(f"flows/{parent_id}/runs/", {}, SAME_KEY).expect(404)
    company.outsider.get(f"backtests/{backtest}/").expect(404)
    assert company.outsider.post(f"flows/{parent_id}/backtests/").expect(201)["total"] == 0
    assert company.outsider.get(f"flows/{parent_id}/tests/").expect(200)["results"] == []
    assert company.run(parent_id)["error"]["code"] == "limited"
    assert [problem["code"] for problem in company.outsider.get(f"flows/{parent_id}/").json["problems"]] == ["limited"]


def test_what_a_limited_flow_passes_on_is_hidden_in_the_child_and_its_retry(company):
    note = node("note", "remember", config={"name": "last", "value": "${pay}"})
    child = flow([start(), note, node("stop", "fail", config={"message": "No."})])
    child_id = company.publish(child)
    wary = company.publish(flow([start(), subflow("on", child["key"], {"pay": SALARY})]), "Payroll")
    assert company.run(wary)["error"]["code"] == "wider_flow"
    assert [problem["code"] for problem in company.admin.get(f"flows/{wary}/").json["problems"]] == ["wider_flow"]
    company.run(company.publish(flow([start(), trusting(child, pay=SALARY)]), "Payroll"))
    [failed] = company.ended_runs(child_id)
    [refusal] = company.outsider.post("runs/retry/", {"runs": [failed["id"]]}).expect(200)["left_out"]
    assert refusal["code"] == "not_found"
    company.admin.post(f"runs/{failed['id']}/retry/").expect(201)
    assert [run["input"] for run in company.ended_runs(child_id, 2)] == [{"pay": SALARY}] * 2
    assert not company.sees_runs_of(child_id)


def test_the_handler_of_failures_gives_nothing_away(company):
    handler = flow([start(), end()])
    handler_id = company.publish(handler)
    failing = company.publish(
        flow([start(), node("stop", "fail", config={"message": "${pay}"})], on_failure=handler["key"])
    )
    company.run(failing, pay=SALARY)
    company.ended_runs(handler_id)
    assert company.sees_runs_of(handler_id)

    company.limit(failing, "Payroll")
    company.run(failing, pay=SALARY)
    assert [SALARY in str(run["input"]) for run in company.ended_runs(handler_id, 2)] == [False, True]
    assert not company.sees_runs_of(handler_id)

    company.limit(handler_id, "Sales")
    company.run(failing, pay=SALARY)
    assert len(company.admin.get(f"runs/?flow={handler_id}").json["results"]) == 2


def test_only_a_flow_of_its_groups_can_use_a_limited_credential(company, service):
    secret = {
        "name": "bank",
        "kind": "bearer",
        "hosts": [f"http://127.0.0.1:{service.port}"],
        "secrets": {"token": "not real"},
    }
    credential = company.admin.post("credentials/", secret).expect(201)["id"]
    company.admin.put(f"credentials/{credential}/access/", {"groups": ["Payroll"]}).expect(200)
    own = company.outsider.publish(
        flow([start(), node("get", "http", config={"url": service.url, "credential": "bank"})])
    )

    tested = company.outsider.post(f"flows/{own}/test-runs/", {"really_send": ["get"]}).expect(201)
    assert [run["error"]["code"] for run in company.ended_runs(own) if run["id"] == tested["id"]] == ["limited"]
    assert company.run(own)["error"]["code"] == "limited"
    company.outsider.patch(f"flows/{own}/access/", {"groups": ["Payroll"]}).expect(403)
    company.limit(own, "Payroll", "Sales")
    assert company.run(own)["error"]["code"] == "limited"
    assert service.calls == []

    company.limit(own, "Payroll")
    assert company.run(own)["status"] == "succeeded"


def test_a_file_is_limited_with_the_run_that_brought_it_but_not_for_whom_that_asks(company):
    file = company.admin.upload("pay.csv", f"pay\n{SALARY}\n".encode()).expect(201)
    reading = [start(), node("read", "read_table", config={"file": "${file}"}), end("${nodes.read.output}")]
    child = flow(reading)
    own = company.outsider.publish(child)
    caller = company.publish(flow([start(), trusting(child, file="${file}")]), "Payroll")
    assert company.run(caller, file=file)["status"] == "succeeded"

    stolen = company.outsider.post(f"flows/{own}/runs/?wait=60", {"input": {"file": file}}).expect(201)
    assert stolen["error"]["code"] == "limited"
    company.outsider.get(f"files/{file['file']}/").expect(404)

    ask = node("ask", "approval", config={"title": "Pay", "assignees": ["limits-editor"], "show": {"File": "${file}"}})
    ways = [edge("start", "ask"), *(edge("ask", "end", port=port) for port in ("approved", "rejected"))]
    asking = company.publish(flow([start(), ask, end()], ways), "Payroll")
    company.admin.post(f"flows/{asking}/runs/", {"input": {"file": file}}).expect(201)
    [task] = wait_until(lambda: company.outsider.get("approvals/").json["results"])
    assert SALARY.encode() in company.outsider.get(f"files/{file['file']}/").content

    company.outsider.post(f"approvals/{task['id']}/decide/", {"decision": "approved"}).expect(200)
    [entry] = company.admin.get(f"audit/?action=approval&flow={asking}").json["results"]
    assert (entry["actor"], entry["new"]["decision"]) == ("limits-editor", "approved")


def test_an_editor_only_narrows_a_flow_and_a_copy_stays_limited(api, api_as):
    editor, operator = api_as("editor"), api_as("operator")
    groups = {name: api.post("groups/", {"name": name, "members": ["editor"]}).expect(201)["id"] for name in "AB"}
    flow_id = editor.publish(flow([start()]))
    changes = [["A", "B"], [], ["A"], ["A", "B"], None]
    replies = [editor.patch(f"flows/{flow_id}/access/", {"groups": names}).status for names in changes]
    assert replies == [200, 400, 200, 403, 403]
    assert editor.patch(f"flows/{flow_id}/access/", {"owner": "operator"}).expect(400)["field"] == "owner"

    copy = editor.post(f"flows/{flow_id}/duplicate/").expect(201)["id"]
    operator.get(f"flows/{copy}/").expect(404)
    api.delete(f"groups/{groups['A']}/").expect(204)
    assert [caller.get(f"flows/{copy}/").status for caller in (api, editor, operator)] == [200, 404, 404]
