"""Credentials, values and limits through the API."""

from decimal import Decimal

import pytest

from flowstudio.credentials.models import StoredCredential

SECRET = "sk_live_4242"
SHOP = {"name": "Shop", "kind": "bearer", "hosts": ["API.shop.example"], "secrets": {"token": SECRET}}
OAUTH = {"kind": "oauth2", "secrets": {"client_secret": SECRET}}
SIGN_IN = {"token_url": "https://id.shop.example/token", "client_id": "app"}
FLOW = {"name": "Payroll", "settings": {"concurrency": 3}, "nodes": [{"id": "start", "type": "start"}]}


def test_a_secret_is_neither_shown_again_nor_stored_as_it_is(api):
    created = api.post("credentials/", SHOP)
    assert created.expect(201)["hosts"] == ["api.shop.example"]
    replies = [created, api.get("credentials/"), api.get(f"credentials/{created.json['id']}/")]
    assert [reply for reply in replies if SECRET.encode() in reply.content] == []
    assert SECRET not in repr(list(StoredCredential.objects.values()))


@pytest.mark.parametrize("change", [{"hosts": ["other.example"]}, {"settings": SIGN_IN | {"token_url": "https://a.b"}}])
def test_changing_where_a_secret_goes_needs_the_secret(api, change):
    credential = api.post("credentials/", SHOP | OAUTH | {"settings": SIGN_IN}).expect(201)
    path = f"credentials/{credential['id']}/"
    assert api.patch(path, change).expect(400)["code"] == "secret_needed"
    assert api.get(path).json == credential
    api.patch(path, change | {"secrets": {"client_secret": "another-1"}}).expect(200)
    assert StoredCredential.objects.get().unlock().secrets == {"client_secret": "another-1"}


def test_the_cap_changes_without_the_secret(api):
    path = f"credentials/{api.post('credentials/', SHOP).json['id']}/"
    changed = api.patch(path, {"hosts": SHOP["hosts"], "settings": {}, "calls_per_second": Decimal("0.5")}).expect(200)
    assert changed["calls_per_second"] == Decimal("0.5")
    assert api.patch(path, {"calls_per_second": None}).expect(200)["calls_per_second"] is None
    assert StoredCredential.objects.get().unlock().secrets == {"token": SECRET}


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": " "}, "name"),
        ({"hosts": []}, "hosts"),
        ({"hosts": ["*"]}, "hosts"),
        ({"secrets": {}}, "token"),
        ({"secrets": {"token": "abc"}}, "token"),
        ({"secrets": {"token": f"{SECRET}\nX-Admin: 1"}}, "token"),
        ({"secrets": {"key": SECRET}}, "kind"),
        ({"calls_per_second": 0}, "calls_per_second"),
        ({"kind": "header", "secrets": {"key": SECRET}, "settings": {"header": "Host"}}, "header"),
        (OAUTH | {"settings": SIGN_IN | {"token_url": "id.shop.example"}}, "token_url"),
    ],
)
def test_a_refusal_names_the_field_and_not_the_secret(api, change, field):
    reply = api.post("credentials/", SHOP | change)
    assert (reply.expect(400)["field"], SECRET.encode() in reply.content) == (field, False)


def test_a_name_is_taken_until_its_credential_is_deleted(api):
    first = api.post("credentials/", SHOP).expect(201)["id"]
    assert api.post("credentials/", SHOP).expect(409)["code"] == "name_taken"
    api.delete(f"credentials/{first}/").expect(204)
    api.post("credentials/", SHOP).expect(201)


def test_an_editor_sees_names_but_changes_nothing(api, api_as):
    editor, flow = api_as("editor"), api.publish(FLOW)
    path = f"credentials/{api.post('credentials/', SHOP).json['id']}/"
    [listed] = editor.get("credentials/").expect(200)["results"]
    assert (listed["name"], "settings" in listed) == ("Shop", False)
    changes = [("POST", "credentials/"), ("PATCH", path), ("DELETE", path), ("POST", f"{path}test/")]
    changes += [("PATCH", "env/"), ("PATCH", "limits/"), ("PUT", f"limits/flows/{flow}/")]
    assert {editor.request(method, where, {}).status for method, where in changes} == {403}


def test_another_workspace_finds_nothing(api, api_as):
    stranger, flow = api_as("admin", workspace="other"), api.publish(FLOW)
    path = f"credentials/{api.post('credentials/', SHOP).json['id']}/"
    assert (stranger.get("credentials/").json["results"], stranger.get("limits/").json["flows"]) == ([], [])
    calls = [("GET", path), ("PATCH", path), ("DELETE", path), ("POST", f"{path}test/")]
    calls += [("PUT", f"limits/flows/{flow}/")]
    assert {stranger.request(method, where, {}).status for method, where in calls} == {404}


def test_values_are_changed_one_at_a_time_and_keep_their_digits(api):
    api.patch("env/", {"values": {"ACCOUNT": 7615917337495251231, "税率": Decimal("0.20"), "OLD": "x"}}).expect(200)
    api.patch("env/", {"values": {"OLD": None, "LIVE": False}}).expect(200)
    assert api.get("env/").json["values"] == {"ACCOUNT": 7615917337495251231, "LIVE": False, "税率": Decimal("0.20")}


@pytest.mark.parametrize(("values", "code"), [({"TWO WORDS": 1}, "bad_name"), ({"BIG": "x" * 70_000}, "too_large")])
def test_a_value_that_does_not_fit_changes_nothing(api, values, code):
    assert api.patch("env/", {"values": {"FINE": 1, **values}}).expect(400)["code"] == code
    assert api.get("env/").json["values"] == {}


def test_an_admin_changes_the_workspaces_limits(api):
    api.patch("limits/", {"concurrency": 7}).expect(200)
    assert api.patch("limits/", {"concurrency": 9, "queue_limit": 0}).expect(400)["field"] == "queue_limit"
    assert api.get("limits/").json == {
        "concurrency": 7,
        "queue_limit": 100_000,
        "worker_concurrency": 5000,
        "flows": [],
    }


def test_only_a_superuser_changes_the_workers_limit(api):
    user = api.member.user
    for user.is_superuser, status, limit in [(False, 403, 5000), (True, 200, 10)]:
        user.save()
        api.patch("limits/", {"worker_concurrency": 10}).expect(status)
        assert api.get("limits/").json["worker_concurrency"] == limit


def test_an_admin_overrides_a_flows_own_limit_and_takes_that_back(api):
    flow = api.publish(FLOW)
    for override in (1, None):
        listed = api.put(f"limits/flows/{flow}/", {"override": override}).expect(200)["flows"]
        assert listed == [{"id": flow, "name": "Payroll", "own": 3, "override": override}]


MODEL = {"name": "Model", "kind": "model", "settings": {"base_url": "https://llm.example/v1", "model": "small"}}
MAIL = {"kind": "smtp", "settings": {"host": "SMTP.example", "sender": "Shop <shop@example.com>"}}
DATABASE = {"kind": "database", "settings": {"engine": "mysql", "host": "db.example", "database": "a", "username": "b"}}
CHAT = {"kind": "chat", "secrets": {"url": f"https://hooks.example/services/{SECRET}"}}


@pytest.mark.parametrize(
    ("new", "host"),
    [
        (MODEL, "https://llm.example"),
        (MAIL, "smtp.example:587"),
        (DATABASE, "db.example:3306"),
        (CHAT, "https://hooks.example"),
    ],
)
def test_a_credential_with_an_address_goes_only_there(api, new, host):
    created = api.post("credentials/", {"name": "New", "hosts": ["other.example"]} | new)
    assert (created.expect(201)["hosts"], SECRET.encode() in created.content) == ([host], False)


@pytest.mark.parametrize(
    ("new", "field", "text"),
    [
        (MODEL, "base_url", "llm.example"),
        (MAIL, "host", "smtp.example:25"),
        (MAIL, "port", "65536"),
        (MAIL, "sender", "Shop"),
        (DATABASE, "host", "/var/run/postgresql"),
        (DATABASE, "engine", "oracle"),
    ],
)
def test_an_unfit_setting_is_named(api, new, field, text):
    reply = api.post("credentials/", {"name": "New"} | new | {"settings": new["settings"] | {field: text}})
    assert reply.expect(400)["field"] == field


def test_a_word_is_no_key_for_a_model_whose_answers_it_would_garble(api):
    assert api.post("credentials/", MODEL | {"secrets": {"key": "EMPTY"}}).expect(400)["field"] == "key"


def test_the_default_model_changes_without_the_key_and_the_address_does_not(api):
    path = f"credentials/{api.post('credentials/', MODEL | {'secrets': {'key': SECRET}}).json['id']}/"
    api.patch(path, {"settings": MODEL["settings"] | {"model": "large"}}).expect(200)
    assert StoredCredential.objects.get().unlock().secrets == {"key": SECRET}
    moved = api.patch(path, {"settings": MODEL["settings"] | {"base_url": "https://llm.example/other"}})
    assert moved.expect(400)["code"] == "secret_needed"
