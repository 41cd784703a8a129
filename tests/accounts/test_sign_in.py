import pytest
import requests
from django.test import Client

from flowstudio.accounts.members import enrol
from flowstudio.accounts.models import Invitation
from tests.support.in_process import add_member
from tests.support.processes import free_port
from tests.support.studio import COMMAND

PASSWORD = "correct horse battery"


@pytest.fixture
def editor(db):
    user = add_member("editor").user
    user.set_password(PASSWORD)
    user.save()
    return user


def sign_in(client, password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": "editor", "password": password, **fields})


def test_signing_in_leads_to_the_page_that_was_asked_for(client, editor):
    assert client.get("/runs/7?step=2").url == "/accounts/login/?next=/runs/7%3Fstep%3D2"
    assert sign_in(client, next="/runs/7?step=2").url == "/runs/7?step=2"
    assert client.get("/api/v1/me/").json()["abilities"] == ["read", "run", "edit"]


def test_signing_in_never_leads_to_another_site(client, editor):
    assert sign_in(client, next="https://elsewhere.example/").url == "/"


def test_five_wrong_passwords_lock_the_name_for_a_while(client, editor):
    for _ in range(5):
        assert "not correct" in sign_in(client, "wrong").text
    assert "Too many failed login attempts" in sign_in(client).text
    assert client.get("/api/v1/me/").status_code == 401


def test_logins_and_wrong_passwords_are_in_the_audit_log_of_joined_workspaces(client, editor, api):
    elsewhere = enrol(editor, "annex", "member")
    Invitation.objects.create(member=elsewhere)
    sign_in(client, "wrong")
    sign_in(client, login="a password in the wrong box")
    sign_in(client)
    entries = api.get("audit/?action=login").expect(200)["results"]
    assert [(entry["actor"], entry["action"], entry["new"]) for entry in entries] == [
        ("editor", action, {"network_address": "127.0.0.1"}) for action in ("login.succeeded", "login.failed")
    ]
    assert not elsewhere.workspace.audit_log.filter(action__startswith="login").exists()


def test_a_page_does_not_act_in_the_workspace_that_another_tab_switched_to(client, editor):
    enrol(editor, "annex", "editor")
    sign_in(client)
    page = {"X-Member": str(client.get("/api/v1/me/").json()["id"])}
    assert client.get("/api/v1/flows/", headers=page).status_code == 200
    client.get("/flows?workspace=annex")
    assert client.get("/api/v1/flows/", headers=page).status_code == 401


def test_a_name_may_be_typed_in_full_width_but_not_at_any_length(client, editor):
    assert "not a username" in sign_in(client, login="x" * 100_000).text
    assert sign_in(client, login=" Ｅditor").url == "/"


def test_there_is_no_sign_up(client, db):
    assert client.get("/accounts/signup/").status_code == 404


def test_signing_out_takes_a_post(client, editor):
    sign_in(client)
    client.get("/accounts/logout/")
    assert client.get("/api/v1/me/").status_code == 200
    client.post("/accounts/logout/")
    assert client.get("/api/v1/me/").status_code == 401


def test_changing_the_password_ends_other_sessions(client, editor):
    elsewhere = Client()
    sign_in(elsewhere)
    sign_in(client)
    form = {"oldpassword": PASSWORD, "password1": "a new long phrase", "password2": "a new long phrase"}
    assert client.post("/accounts/password/", form).url == "/"
    assert [each.get("/api/v1/me/").status_code for each in (client, elsewhere)] == [200, 401]


def test_a_session_needs_the_csrf_token_to_change_anything(editor):
    client = Client(enforce_csrf_checks=True)
    client.force_login(editor)
    client.get("/")

    def switch(**headers):
        return client.post("/api/v1/me/workspace/", {"slug": "default"}, "application/json", headers=headers)

    token = client.cookies["csrftoken"].value
    assert switch().json()["code"] == "csrf_failed"
    assert switch(x_csrftoken=token, origin="https://elsewhere.example").json()["code"] == "csrf_failed"
    assert switch(x_csrftoken=token).status_code == 200


def test_a_user_switches_only_between_their_own_workspaces(client, editor):
    enrol(editor, "finance", "auditor")
    add_member("admin", "sales")
    client.force_login(editor)
    assert client.post("/api/v1/me/workspace/", {"slug": "sales"}, "application/json").status_code == 404
    client.post("/api/v1/me/workspace/", {"slug": "finance"}, "application/json")
    me = client.get("/api/v1/me/").json()
    assert (me["workspace"]["slug"], me["role"]) == ("finance", "auditor")
    assert [workspace["slug"] for workspace in me["workspaces"]] == ["default", "finance"]


def test_a_user_with_no_workspace_is_refused_and_can_sign_out(client, editor):
    client.force_login(editor)
    editor.memberships.all().delete()
    page = client.get("/")
    assert page.status_code == 403
    assert "/accounts/logout/" in page.text
    assert client.get("/api/v1/me/").status_code == 401


def test_failed_logins_are_counted_across_servers(scaled):
    port = free_port()
    other = f"http://127.0.0.1:{port}"
    second = scaled.spawn("server", [*COMMAND, "serve", f"--port={port}", "--no-browser"])

    def attempt(url):
        form = {"login": "guesser", "password": "wrong", "csrfmiddlewaretoken": "x" * 32}
        return "Too many" in requests.post(f"{url}/accounts/login/", form, cookies={"csrftoken": "x" * 32}).text

    try:
        second.wait_for(lambda: scaled.is_healthy(other), "the second server was ready")
        assert [attempt(url) for url in [scaled.url, other] * 3] == [False] * 5 + [True]
    finally:
        second.kill()
