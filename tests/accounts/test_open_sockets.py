"""An open socket does not outlive the right to it."""

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from flowstudio.accounts import sockets
from flowstudio.accounts.models import Token
from tests.project.routes import FLOW
from tests.support.in_process import open_socket

pytestmark = pytest.mark.django_db(transaction=True)

OUR_PAGE = {"Host": "localhost", "Origin": "http://localhost"}


@pytest.fixture
def editor(api_as):
    return api_as("editor")


@pytest.fixture
def ids(api, editor):
    group = api.post("groups/", {"name": "Payroll", "members": ["editor"]}).expect(201)["id"]
    api.post("groups/", {"name": "Sales"}).expect(201)
    flow = api.publish(FLOW)
    api.patch(f"flows/{flow}/access/", {"groups": ["Payroll"]}).expect(200)
    run = api.post(f"flows/{flow}/runs/").expect(201)["id"]
    return {
        "flow": flow,
        "run": run,
        "group": group,
        "member": editor.member.pk,
        "token": editor.member.tokens.get().pk,
    }


@pytest.fixture
def session(editor, browser_of):
    return browser_of(editor.member)


async def close_code(socket):
    """Waits for less time than the regular check would take."""
    while (message := await socket.receive_output(timeout=10))["type"] != "websocket.close":
        pass
    return message["code"]


@pytest.mark.parametrize(
    ("subject", "method", "path", "body"),
    [
        ("run", "PATCH", "members/{member}/", {"role": "member"}),
        ("flow", "DELETE", "members/{member}/", None),
        ("run", "PUT", "groups/{group}/", {"members": []}),
        ("flow", "DELETE", "groups/{group}/", None),
        ("run", "PATCH", "flows/{flow}/access/", {"groups": ["Sales"]}),
        ("flow", "DELETE", "tokens/{token}/", None),
    ],
)
async def test_it_closes_at_once_and_others_stay(api, editor, ids, subject, method, path, body):
    address = f"/ws/{subject}s/{ids[subject]}/"
    async with open_socket(address, editor.auth) as socket, open_socket(f"/ws/flows/{ids['flow']}/", api.auth) as other:
        reply = await sync_to_async(api.request)(method, path.format(**ids), body)
        assert reply.status < 300
        assert await close_code(socket) == (
            4401 if path.startswith(("members", "tokens")) and method == "DELETE" else 4403
        )
        while not await other.receive_nothing():
            assert (await other.receive_output())["type"] == "websocket.send"


async def test_it_closes_on_logging_out(session, ids):
    cookie = {"Cookie": f"sessionid={session.cookies['sessionid'].value}"}
    async with open_socket(f"/ws/flows/{ids['flow']}/", OUR_PAGE | cookie) as socket:
        await sync_to_async(session.post)("/accounts/logout/")
        assert await close_code(socket) == 4401


async def test_it_closes_when_nothing_announces_the_end(editor, ids, monkeypatch):
    monkeypatch.setattr(sockets, "RECHECK_SECONDS", 0.05)
    async with open_socket(f"/ws/flows/{ids['flow']}/", editor.auth) as socket:
        await Token.objects.aupdate(expires_at=timezone.now())
        assert await close_code(socket) == 4401
