"""Who may fill in a form, and what their answers start."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from flowstudio.sdk import from_json
from runs.models import WorkflowRun
from runs.triggers import rates
from tests.runs.flows import end, flow, start
from tests.support.in_process import add_member

CLAIM = flow(
    [start({"name": "amount", "type": "number", "required": True}, {"name": "receipt", "type": "file"}), end()]
)


@pytest.fixture(autouse=True)
def _forget_allowances():
    """Each test's database gives out the same ids again."""
    rates._allowance.cache_clear()


def add(api, **options):
    flow_id = api.publish(CLAIM | {"key": options.get("title", "claim")})
    return api.post(f"flows/{flow_id}/triggers/", {"type": "form", **options}).expect(201)


def browser_of(member, **options):
    client = Client(**options)
    client.force_login(member.user)
    return client


def send(client, form, submission="12345678", **given):
    body = {"input": given or {"amount": 1}, "submission": submission}
    return client.post(f"{form['url']}/answers", body, content_type="application/json")


def test_a_member_becomes_the_requester_and_a_double_click_starts_one_run(api):
    form, client = add(api), browser_of(add_member("member"))
    assert send(client, form, amount="lots").json()["field"] == "amount"
    receipts = [send(client, form, amount="1,200.50", approved=True).json() for _ in range(2)]
    run = WorkflowRun.objects.get()
    assert receipts == [{"id": run.pk, "number": 1}] * 2
    assert (run.requester, run.trigger, run.input) == ("member", "form", '{"amount":1200.50,"receipt":null}')
    assert send(client, form, "another-one", amount="1,200.50").json()["number"] == 2


def test_a_form_is_open_only_to_its_audience(api, api_as, workspace):
    insider, others = api_as("member"), api_as("operator")
    finance = workspace.groups.create(name="Finance")
    insider.member.groups.add(finance)
    forms = [
        add(api, title="all"),
        add(api, title="finance", audience="groups", groups=[finance.pk]),
        add(api, title="public", audience="public"),
        add(api, title="closed", enabled=False),
    ]
    for client, pages, answers in [
        (browser_of(insider.member), [200, 200, 200, 404], [201, 201, 201, 404]),
        (browser_of(others.member), [200, 403, 200, 404], [201, 403, 201, 404]),
        (browser_of(add_member("admin", "other")), [403, 403, 200, 404], [403, 403, 201, 404]),
        (Client(), [302, 302, 200, 404], [401, 401, 201, 404]),
    ]:
        assert [client.get(form["url"]).status_code for form in forms] == pages
        assert [send(client, form).status_code for form in forms] == answers
    listed = [[form["title"] for form in each.get("forms/").json["results"]] for each in (insider, others)]
    assert listed == [["all", "finance"], ["all"]]
    assert send(browser_of(insider.member, enforce_csrf_checks=True), forms[0]).status_code == 403


def test_a_public_form_takes_an_upload_and_knows_nobody(api):
    form = add(api, audience="public")
    receipt = Client().post(f"{form['url']}/files", {"file": SimpleUploadedFile("taxi.pdf", b"%PDF")}).json()
    assert send(browser_of(api.member), form, amount=1, receipt=receipt).json() == {}
    run = WorkflowRun.objects.get()
    assert (run.requester, api.get(f"files/{from_json(run.input)['receipt']['file']}/").content) == ("", b"%PDF")


def test_one_visitor_cannot_use_up_everybodys_limit(api):
    form = add(api, audience="public", per_minute=3, per_visitor=2)
    visitors = [Client(REMOTE_ADDR=f"192.0.2.{number}") for number in (1, 1, 1, 1, 2, 3)]
    assert [send(visitor, form).status_code for visitor in visitors] == [201, 201, 429, 429, 201, 429]


def test_a_new_address_closes_the_old_one(api):
    old = add(api, audience="public")
    new = api.post(f"triggers/{old['id']}/rekey/").expect(200)
    assert [send(Client(), form).status_code for form in (old, new)] == [404, 201]


def test_a_stranger_is_not_told_the_workspaces_limits(api):
    api.patch("limits/", {"queue_limit": 1}).expect(200)
    form = add(api, audience="public")
    assert send(Client(), form).status_code == 201
    refused = send(Client(), form, amount=2)
    assert (refused.status_code, "queue" in refused.json()["message"]) == (429, False)
