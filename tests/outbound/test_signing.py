"""Stored credentials in use: where they go, how often, and what comes back."""

import asyncio
import time
from base64 import b64encode
from urllib.parse import parse_qs

import pytest
from aiohttp import web

from flowstudio.credentials.models import StoredCredential
from flowstudio.credentials.source import StoredCredentials
from flowstudio.outbound.door import Door
from flowstudio.sdk import HttpRequest, OutsideFailure
from tests.support.service import Service

pytestmark = pytest.mark.django_db(transaction=True)

SECRET = "sk/live+4242"
PAIR = b64encode(f"ada:{SECRET}".encode()).decode()


@pytest.fixture
def add(api, service):
    def add_credential(kind="bearer", secrets=None, **more):
        body = {"name": "Shop", "kind": kind, "hosts": [service.url], "secrets": secrets or {"token": SECRET}}
        return api.post("credentials/", body | more).expect(201)["id"]

    return add_credential


@pytest.fixture
def visit(door, api):
    return door.for_step(api.member.workspace_id, lambda _seconds: None)


@pytest.fixture
def oauth(add, service):
    """Adds a credential whose token service gives token-1, token-2 and so on."""

    def add_oauth(expires_in="3600", **settings):
        async def grant(_request):
            token = f"token-{len(service.calls_to('/token'))}"
            return web.json_response({"access_token": token, "expires_in": expires_in})

        service.handle("/token", grant)
        settings |= {"token_url": f"{service.url}/token", "client_id": "app"}
        return add("oauth2", {"client_secret": SECRET}, settings=settings)

    return add_oauth


def signed(url, method="GET"):
    return HttpRequest(method, url, credential="Shop")


async def refusal(visit, request):
    with pytest.raises(OutsideFailure) as raised:
        await visit.http(request)
    return raised.value


def tokens_sent(service):
    return [call.headers["Authorization"].removeprefix("Bearer ") for call in service.calls_to("/")]


@pytest.mark.parametrize(
    ("kind", "secrets", "settings", "header", "sent"),
    [
        ("bearer", {"token": f" {SECRET}\n"}, {}, "Authorization", f"Bearer {SECRET}"),
        ("basic", {"username": "ada", "password": SECRET}, {}, "Authorization", f"Basic {PAIR}"),
        ("header", {"key": SECRET}, {"header": "X-Key"}, "X-Key", SECRET),
        ("query", {"key": SECRET}, {"parameter": "key"}, None, SECRET),
    ],
)
async def test_each_kind_signs_a_request_and_hides_its_echo(visit, service, add, kind, secrets, settings, header, sent):
    add(kind, secrets, settings=settings)
    await visit.http(HttpRequest("GET", f"{service.url}/?key=mine", {"x-key": "mine"}, credential="Shop"))
    [call] = service.calls
    assert (call.headers.getall(header) if header else call.query.getall("key")) == [sent]
    assert visit.scrub(sent).endswith("[secret]")


async def test_a_key_that_is_given_as_the_user_name_is_hidden(visit, service, add):
    add("basic", {"username": SECRET, "password": "X"})
    await visit.http(signed(service.url))
    assert visit.scrub(f"X {SECRET}") == "X [secret]"


async def test_a_credential_is_not_sent_to_another_host(visit, add):
    add()
    with Service() as other:
        failure = await refusal(visit, signed(other.url))
    assert (failure.code, failure.delivery, other.calls) == ("host_not_allowed", "not_done", [])


async def test_a_redirect_keeps_the_credential_only_until_it_leaves_its_hosts(visit, service, add):
    add("header", {"key": SECRET}, settings={"header": "X-Key"})
    with Service() as other:
        service.answer("/", status=302, headers={"Location": "/next"})
        service.answer("/next", status=302, headers={"Location": other.url})
        other.answer("/", status=302, headers={"Location": f"{service.url}/back"})
        await visit.http(signed(service.url))
    assert [call.headers.get("X-Key") for call in service.calls + other.calls] == [SECRET, SECRET, None, None]


async def test_a_redirect_that_carries_the_key_to_another_host_is_refused(visit, service, add):
    add("query", {"key": SECRET}, settings={"parameter": "key"})
    with Service() as other:
        service.answer("/", status=302, headers={"Location": f"{other.url}/?key=sk%2Flive%2B4242"})
        failure = await refusal(visit, signed(service.url))
    assert (failure.code, other.calls) == ("host_not_allowed", [])


async def test_another_workspace_cannot_use_it(door, service, add, api_as):
    add()
    stranger = door.for_step(api_as("admin", workspace="other").member.workspace_id, print)
    assert (await refusal(stranger, signed(service.url))).code == "unknown_credential"


async def test_hosts_that_were_changed_in_the_database_make_it_unreadable(visit, service, add):
    add(hosts=["shop.example"])
    StoredCredential.objects.update(hosts="127.0.0.1")
    assert ((await refusal(visit, signed(service.url))).code, service.calls) == ("unreadable_credential", [])


async def test_the_cap_is_shared_by_workers_and_its_wait_is_added_to_the_timeout(door, api, service, add):
    add(calls_per_second=20)
    other_worker, extensions = Door(StoredCredentials()), []
    visits = [worker.for_step(api.member.workspace_id, extensions.append) for worker in [door, other_worker] * 6]
    started = time.monotonic()
    await asyncio.gather(*(visit.http(signed(service.url)) for visit in visits))
    elapsed = time.monotonic() - started
    await other_worker.close()
    assert elapsed >= 11 / 20 - 0.01
    assert 0 < sum(extensions) < 12 * elapsed


async def test_a_call_that_waits_for_its_turn_has_not_left(door, visit, api, service, add):
    add(calls_per_second=0.01)
    await visit.http(signed(service.url, "POST"))
    waiting = asyncio.Event()
    second = door.for_step(api.member.workspace_id, lambda _seconds: waiting.set())
    call = asyncio.create_task(second.http(signed(service.url, "POST")))
    await waiting.wait()
    call.cancel()
    await asyncio.wait([call])
    assert (second.sent, len(service.calls)) == (False, 1)


async def test_calls_share_one_access_token_which_is_hidden_too(visit, service, oauth):
    oauth(scope="orders")
    await asyncio.gather(*(visit.http(signed(service.url)) for _ in range(5)))
    [grant] = service.calls_to("/token")
    assert grant.headers["Authorization"] == "Basic " + b64encode(b"app:sk%2Flive%2B4242").decode()
    assert parse_qs(grant.body.decode()) == {"grant_type": ["client_credentials"], "scope": ["orders"]}
    assert (tokens_sent(service), visit.scrub("token-1")) == (["token-1"] * 5, "[secret]")


async def test_an_expired_token_is_replaced(visit, service, oauth):
    oauth(expires_in=1e-9)
    for _ in range(2):
        await visit.http(signed(service.url))
    assert tokens_sent(service) == ["token-1", "token-2"]


async def test_a_new_secret_gets_a_new_token(visit, api, service, oauth):
    credential = oauth(send_in="body")
    await visit.http(signed(service.url))
    api.patch(f"credentials/{credential}/", {"secrets": {"client_secret": "rotated-1"}}).expect(200)
    await visit.http(signed(service.url))
    assert [parse_qs(call.body)[b"client_secret"] for call in service.calls_to("/token")][1:] == [[b"rotated-1"]]


async def test_a_refused_token_is_replaced_once(visit, service, oauth):
    oauth()
    service.answer("/", status=401)
    assert (await visit.http(signed(service.url))).status == 401
    assert tokens_sent(service) == ["token-1", "token-2"]


@pytest.mark.parametrize(("status", "passing"), [(401, False), (503, True), (200, False), (307, False)])
async def test_a_failed_sign_in_sends_nothing_and_quotes_no_secret(visit, service, oauth, status, passing):
    oauth()
    service.answer("/token", {"error": "invalid_client", "error_description": SECRET}, status, {"Location": "/"})
    failure = await refusal(visit, signed(service.url, "POST"))
    assert (failure.code, failure.delivery, failure.passing) == ("sign_in_failed", "not_done", passing)
    assert (visit.sent, service.calls_to("/"), SECRET in str(failure)) == (False, [], False)


@pytest.mark.parametrize(("status", "verdict"), [(200, "accepted"), (401, "refused"), (404, "unclear")])
def test_an_admin_tries_a_credential_without_seeing_the_reply(api, service, add, status, verdict):
    service.answer("/me", {"token": SECRET}, status)
    reply = api.post(f"credentials/{add()}/test/", {"url": f"{service.url}/me"})
    assert (reply.expect(200)["verdict"], service.calls[0].headers["Authorization"]) == (verdict, f"Bearer {SECRET}")
    assert SECRET.encode() not in reply.content


def test_a_trial_is_tied_to_the_hosts_too(api, service, add):
    result = api.post(f"credentials/{add(hosts=['shop.example'])}/test/", {"url": service.url}).expect(200)
    assert (result["verdict"], result["code"], service.calls) == ("failed", "host_not_allowed", [])


@pytest.mark.parametrize(("key", "sent"), [(SECRET, f"Bearer {SECRET}"), ("", None)])
async def test_a_path_is_below_a_models_base_url_and_its_reply_streams(add, visit, service, key, sent):
    settings = {"base_url": f"{service.url}/v1/?api-version=1", "model": "small"}
    await asyncio.to_thread(add, "model", {"key": key}, settings=settings)
    pieces, heard = [], asyncio.Event()
    loop = asyncio.get_running_loop()

    async def stream(request):
        response = web.StreamResponse()
        await response.prepare(request)
        await response.write(b"first ")
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(heard.wait(), loop))
        await response.write(b"second")
        return response

    def hear(piece):
        pieces.append(piece)
        heard.set()

    service.handle("/v1/chat", stream)
    reply = await visit.http(HttpRequest("POST", "chat", credential="Shop", on_chunk=hear))
    assert (pieces, reply.body) == ([b"first ", b"second"], b"first second")
    assert (service.calls[0].headers.get("Authorization"), dict(service.calls[0].query)) == (sent, {"api-version": "1"})
    assert await visit.credential_settings("Shop", "model") == settings
