"""A flow with a limit to change, and the calls that backtest it."""

from copy import deepcopy

from tests.runs.flows import assign, call, edge, end, flow, path, start
from tests.support.processes import wait_until


def claims(url):
    nodes = [
        start({"name": "amount", "type": "number", "required": True}) | {"name": "Claim"},
        call("check", url + "/check?amount=${amount}", name="Check the claim"),
        call("manager", f"{url}/manager", "POST", {"amount": "${amount}"}, name="Tell the manager"),
        assign("auto", approved=True) | {"name": "Approve"},
        end({"approved": "${approved ?? false}"}, name="Done"),
    ]
    return flow(
        nodes,
        [edge("check", "manager", "amount > 5000"), *path("start", "check", "auto", "end"), edge("manager", "end")],
    )


def limit_of(amount, document):
    document = deepcopy(document)
    document["edges"][0]["when"] = f"amount > {amount}"
    return document


def save_draft(api, flow_id, document):
    revision = api.get(f"flows/{flow_id}/").json["revision"]
    api.put(f"flows/{flow_id}/", {"revision": revision, "document": document}).expect(200)


def backtest(api, flow_id, last=500):
    address = f"backtests/{api.post(f'flows/{flow_id}/backtests/', {'last': last}).expect(201)['id']}/"
    wait_until(lambda: api.get(address).json["status"] == "done", "the backtest's end")
    return api.get(address).expect(200)
