import pytest

from tests.support.in_process import open_socket

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def path(api):
    return f"/ws/flows/{api.get('flows/').expect(200)['results'][0]['id']}/?tab=one"


@pytest.fixture
def cookie(api, client):
    client.force_login(api.member.user)
    return {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}


@pytest.mark.parametrize(
    ("headers", "admitted"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, True),
        ({"Host": "localhost:8000", "Origin": "https://flows.example"}, True),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, False),
        ({"Host": "localhost:8000", "Origin": "https://elsewhere.example"}, False),
        ({"Host": "localhost:8000", "Origin": "null"}, False),
        ({"Host": "localhost:8000"}, False),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, False),
    ],
)
async def test_a_session_opens_a_socket_only_from_our_own_pages(path, cookie, settings, headers, admitted):
    settings.CSRF_TRUSTED_ORIGINS = ["https://flows.example"]
    async with open_socket(path, cookie | headers) as socket:
        assert (socket is not None) == admitted


async def test_an_unknown_address_is_refused(api):
    async with open_socket("/ws/nothing/", api.auth) as socket:
        assert socket is None
