"""Secrets and TLS in the real product."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from flowstudio.sdk import HttpRequest, OutsideFailure
from tests.runs import flows
from tests.support.studio import Studio

SECRET = "sk/live+0f9e8d7c"
TELLTALE = b"0f9e8d7c"


def test_an_echoed_secret_is_absent_from_steps_events_errors_exports_and_logs(own_embedded, service):
    async def echo(request):
        echoed = {"message": f"Bad key {request.query['key']}", "url": str(request.url)}
        return web.json_response(echoed, status=int(request.query["status"]), headers={"X-Key": quote(SECRET)})

    service.handle("/", echo)
    service.answer("/away", status=302, headers={"Location": f"ftp://files.example/{SECRET}"})
    api = own_embedded.api
    shop = {"name": "Shop", "kind": "query", "settings": {"parameter": "key"}, "secrets": {"key": SECRET}}
    api.post("credentials/", shop | {"hosts": [service.url]}).expect(201)
    fetch = flows.node("fetch", "http", config={"url": "${input.url}", "credential": "Shop"})
    flow = api.publish(flows.flow([flows.start(), fetch]))

    for path, status in [("/?status=200", "succeeded"), ("/?status=401", "failed"), ("/away", "failed")]:
        run = api.post(f"flows/{flow}/runs/?wait=30", {"input": {"url": service.url + path}}).json
        paths = [f"runs/{run['id']}/{part}" for part in ("", "steps/", "log/")] + [f"flows/{flow}/export/"]
        shown = b"".join(api.get(path).content for path in paths)
        assert (run["status"], b"[secret]" in shown, TELLTALE in shown) == (status, True, False)
    files = [path for path in own_embedded.folder.rglob("*") if path.is_file()]
    assert [path for path in files if TELLTALE in path.read_bytes()] == []


def test_waiting_for_a_turn_does_not_use_up_the_timeout(embedded, service):
    slow = {"name": "Slow", "kind": "bearer", "hosts": [service.url], "secrets": {"token": SECRET}}
    embedded.api.post("credentials/", slow | {"calls_per_second": 1}).expect(201)
    call = flows.node("call", "http", config={"url": service.url, "credential": "Slow"}, timeout=3, parent="each")
    document = flows.flow([flows.start(), flows.for_each("each", "range(0, 5)", concurrency=5), call])
    assert (flows.run(embedded.api, document)["status"], len(service.calls)) == ("succeeded", 5)


@pytest.fixture
def certificate(tmp_path):
    """A file with a key and a self-signed certificate for 127.0.0.1."""
    key, name, now = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=test"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := tmp_path / "certificate.pem").write_bytes(builder.sign(key, None).public_bytes(pem) + private)
    return path


@pytest.fixture
async def secure(certificate, raw_server, service):
    """The address of an HTTPS server that redirects to `service`, and the requests that it got."""
    requests = []

    async def redirect(reader, writer):
        requests.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(f"HTTP/1.1 302 Found\r\nLocation: {service.url}\r\nContent-Length: 0\r\n\r\n".encode())

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    return f"https://{await raw_server(redirect, tls=context)}", requests


async def test_an_untrusted_certificate_is_refused(visit, secure):
    url, requests = secure
    with pytest.raises(OutsideFailure) as raised:
        await visit.http(HttpRequest("POST", url))
    assert (raised.value.code, raised.value.delivery, requests) == ("bad_certificate", "not_done", [])


async def test_a_private_authority_is_trusted_and_a_redirect_to_plain_http_loses_the_credential(
    tmp_path, certificate, secure, service
):
    url, requests = secure
    shop = {"name": "Shop", "kind": "header", "settings": {"header": "X-Key"}, "secrets": {"key": SECRET}}
    with Studio(tmp_path, SSL_CERT_FILE=str(certificate)) as studio:
        credential = studio.api.post("credentials/", shop | {"hosts": ["127.0.0.1"]}).expect(201)["id"]
        reply = await asyncio.to_thread(studio.api.post, f"credentials/{credential}/test/", {"url": url})
    assert (reply.json["status"], TELLTALE in requests[0]) == (200, True)
    assert "X-Key" not in service.calls[0].headers
