import pytest
from asgiref.sync import sync_to_async

from designer import presence
from tests.designer.sketch import sketch
from tests.support.in_process import open_socket

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def flow(api) -> int:
    return api.publish(sketch("start > a"))


@pytest.fixture
def auditor(api_as):
    return api_as("auditor")


async def tabs_seen(socket) -> set[tuple[str, str]]:
    return {(who["tab"], who["username"]) for who in (await socket.receive_json_from(30))["present"]}


async def test_tabs_see_each_other_come_and_go(api, auditor, flow):
    async with open_socket(f"/ws/flows/{flow}/?tab=one", api.auth) as one:
        assert await one.receive_json_from(30) == {"revision": 1}
        assert await tabs_seen(one) == {("one", "admin")}
        async with open_socket(f"/ws/flows/{flow}/?tab=two", auditor.auth) as two:
            await two.receive_json_from(30)
            assert await tabs_seen(two) == {("two", "auditor")}
            assert await tabs_seen(one) == await tabs_seen(two) == {("one", "admin"), ("two", "auditor")}
        assert await tabs_seen(one) == {("one", "admin")}


async def test_each_save_is_announced(api, flow):
    async with open_socket(f"/ws/flows/{flow}/?tab=one", api.auth) as socket:
        await socket.receive_json_from(30)
        await tabs_seen(socket)
        await sync_to_async(api.put)(f"flows/{flow}/", {"revision": 1, "document": sketch("start > b")})
        assert await socket.receive_json_from(30) == {"revision": 2}


async def test_a_tab_whose_server_died_is_forgotten(api, flow, monkeypatch):
    monkeypatch.setattr(presence, "HEARTBEAT", 0.01)
    monkeypatch.setattr(presence, "FORGET_AFTER", 0.5)
    async with open_socket(f"/ws/flows/{flow}/?tab=one", api.auth) as socket:
        await socket.receive_json_from(30)
        await tabs_seen(socket)
        last_words = {"type": "tab.here", "channel": "gone", "who": {"tab": "two", "username": "ghost"}}
        await presence.channel_layers["default"].group_send(f"flow.{flow}", last_words)
        assert ("two", "ghost") in await tabs_seen(socket)
        while await tabs_seen(socket) != {("one", "admin")}:
            pass
