"""The door against servers that these tests start on loopback."""

import asyncio
import gzip

import pytest
from aiohttp import web

from flowstudio.outbound.door import Door
from flowstudio.outbound.visit import MAX_REDIRECTS
from flowstudio.outbound.wire import MAX_REPLY_BYTES
from flowstudio.sdk import HttpRequest, OutsideFailure
from flowstudio.serving.startup import allow_many_open_files
from tests.support.service import Service

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


async def failure_of(visit, method, url, **more):
    with pytest.raises(OutsideFailure) as raised:
        await visit.http(HttpRequest(method, url, **more))
    return raised.value.code, raised.value.delivery, raised.value.passing


@pytest.fixture
def closed_url():
    with Service() as service:
        return service.url


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
async def test_by_default_this_machine_cannot_be_reached(service, monkeypatch, host):
    monkeypatch.delenv("FLOWSTUDIO_ALLOW_NETWORKS")
    door = Door(None)
    outcome = await failure_of(door.for_step(0, print), "POST", f"http://{host}:{service.port}/")
    await door.close()
    assert outcome == ("address_not_allowed", "not_done", False)
    assert service.calls == []


async def test_a_redirect_is_guarded_too(visit, service, raw_server):
    connections = []

    async def note(reader, _writer):
        connections.append(reader)

    service.answer("/", status=302, headers={"Location": f"http://{await raw_server(note, '127.0.0.2')}/"})
    assert (await failure_of(visit, "GET", service.url))[0] == "address_not_allowed"
    assert connections == []


async def test_no_cookie_is_kept_and_no_proxy_is_taken_from_the_environment(visit, service, monkeypatch):
    service.answer("/", headers={"Set-Cookie": "session=1"})
    with Service() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        for _ in range(2):
            await visit.http(HttpRequest("GET", f"http://localhost:{service.port}/"))
    assert [call.headers.get("Cookie") for call in service.calls] == [None, None]
    assert proxy.calls == []


async def test_two_thousand_calls_are_under_way_at_once(door, service):
    allow_many_open_files()
    everyone_is_in = asyncio.Barrier(2000)

    async def answer_together(_request):
        await everyone_is_in.wait()
        return web.Response()

    service.handle("/", answer_together)
    calls = [door.for_step(0, print).http(HttpRequest("GET", service.url)) for _ in range(2000)]
    assert {reply.status for reply in await asyncio.gather(*calls)} == {200}


@pytest.mark.parametrize("compressed", [False, True])
async def test_a_reply_may_reach_the_limit_but_not_pass_it(visit, service, compressed):
    async def zeros(request):
        body = bytes(int(request.query["size"]))
        if compressed:
            return web.Response(body=gzip.compress(body, 1), headers={"Content-Encoding": "gzip"})
        return web.Response(body=body)

    service.handle("/", zeros)
    assert len((await visit.http(HttpRequest("GET", f"{service.url}?size={MAX_REPLY_BYTES}"))).body) == MAX_REPLY_BYTES
    too_large = await failure_of(visit, "GET", f"{service.url}?size={MAX_REPLY_BYTES + 1}")
    assert too_large == ("reply_too_large", "unanswered", False)


async def test_without_a_connection_a_post_was_not_done(visit, closed_url):
    assert await failure_of(visit, "POST", closed_url) == ("network_error", "not_done", True)
    assert not visit.sent


async def test_a_post_that_fails_in_the_tls_handshake_was_not_done(visit, raw_server):
    async def speak_plainly(reader, writer):
        await reader.read(1)
        writer.write(OK)

    outcome = await failure_of(visit, "POST", f"https://{await raw_server(speak_plainly)}")
    assert outcome == ("network_error", "not_done", True)


@pytest.mark.parametrize("answer", [b"", OK[:-1], b"not http\r\n\r\n"])
async def test_a_post_with_no_whole_answer_is_unanswered_and_was_sent_once(visit, raw_server, answer):
    requests = []

    async def hang_up(reader, writer):
        requests.append(await reader.readuntil(b"pay"))
        writer.write(answer)

    outcome = await failure_of(visit, "POST", f"http://{await raw_server(hang_up)}", body=b"pay")
    assert outcome == ("network_error", "unanswered", True)
    assert len(requests) == 1


async def test_a_connection_that_went_stale_fails_no_call(visit, raw_server):
    async def drop_the_second_request(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(OK)
        await reader.read(1)

    url = f"http://{await raw_server(drop_the_second_request)}"
    for method in ["GET", "GET", "POST", "POST", "PATCH"]:
        assert (await visit.http(HttpRequest(method, url))).body == b"ok"


async def test_after_a_cancel_the_visit_knows_that_the_request_left(visit, raw_server):
    arrived = asyncio.Event()

    async def stay_silent(reader, _writer):
        await reader.read(1)
        arrived.set()
        await reader.read()

    call = asyncio.create_task(visit.http(HttpRequest("POST", f"http://{await raw_server(stay_silent)}")))
    assert not visit.sent
    await arrived.wait()
    call.cancel()
    await asyncio.wait([call])
    assert visit.sent


async def test_a_failure_after_a_redirect_does_not_say_that_the_post_was_not_done(door, service, closed_url):
    for location in [closed_url, "mailto:someone"]:
        service.answer("/pay", status=303, headers={"Location": location})
        assert (await failure_of(door.for_step(0, print), "POST", f"{service.url}/pay"))[1] == "unanswered"


@pytest.mark.parametrize(
    ("method", "status", "then"),
    [("POST", 301, "GET"), ("POST", 302, "GET"), ("PUT", 302, "PUT"), ("PUT", 303, "GET"), ("POST", 307, "POST")],
)
async def test_redirects_are_followed_as_a_browser_does(visit, service, method, status, then):
    service.answer("/a/old", status=status, headers={"Location": "../new?x=1"})
    reply = await visit.http(HttpRequest(method, f"{service.url}/a/old", {"Content-Type": "text/plain"}, b"hello"))
    [call] = service.calls_to("/new")
    assert (reply.status, reply.redirected, call.method, call.query["x"]) == (200, True, then, "1")
    assert (call.body, "Content-Type" in call.headers) == ((b"", False) if then == "GET" else (b"hello", True))


async def test_a_redirect_to_another_origin_drops_authorization_and_cookies(visit, service):
    with Service() as other:
        service.answer("/", status=302, headers={"Location": other.url})
        headers = {"authorization": "a", "Cookie": "b", "X-Api-Key": "k", "X-Trace": "c"}
        await visit.http(HttpRequest("GET", service.url, headers))
    assert [other.calls[0].headers.get(name) for name in headers] == [None, None, None, "c"]


async def test_endless_redirects_stop(visit, service):
    service.answer("/", status=302, headers={"Location": "/"})
    assert (await failure_of(visit, "GET", service.url))[0] == "too_many_redirects"
    assert len(service.calls) == MAX_REDIRECTS + 1


@pytest.mark.parametrize(
    "headers",
    [{"X-Note": "a\r\nX-Admin: 1"}, {"X-Note": "a\0"}, {"X: 1\nY": "a"}, {"Host": "a"}, {"content-length": "0"}],
)
async def test_a_header_cannot_change_the_shape_of_the_request(visit, service, headers):
    assert await failure_of(visit, "POST", service.url, headers=headers) == ("bad_header", "not_done", False)
    assert service.calls == []


async def test_without_a_server_a_credential_is_refused(service):
    door = Door(None)
    assert (await failure_of(door.for_step(0, print), "GET", service.url, credential="Shop"))[0] == "needs_server"
    await door.close()
