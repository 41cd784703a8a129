"""What every API view gets from its base: lossless JSON, typed bodies, pages and one shape of error."""

from decimal import Decimal
from typing import Any

import msgspec
import pytest
from django.contrib.auth.models import User
from django.db import OperationalError
from django.urls import path
from rest_framework.response import Response

from flowstudio.accounts.api import WorkspaceView
from flowstudio.accounts.models import Token
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Failure, say

pytestmark = pytest.mark.urls(__name__)


class Order(msgspec.Struct):
    amount: Any = None
    count: int = 1


class Probe(WorkspaceView):
    needs = {"GET": Ability.READ, "POST": Ability.EDIT, "PUT": Ability.EDIT, "PATCH": Ability.EDIT}

    def get(self, _request):
        return self.page(User.objects.filter(username__startswith="row"), lambda rows: [row.username for row in rows])

    def post(self, _request):
        return Response(self.body(Order))

    def put(self, _request):
        raise Failure("sold_out", say("{name} is sold out.", name="Tea"), field="name")

    def patch(self, _request):
        raise OperationalError("password=hunter2")

    def delete(self, _request):
        return Response("a method that `needs` does not list")


urlpatterns = [path("api/v1/probe/", Probe.as_view())]


def test_numbers_keep_every_digit(api):
    amounts = [Decimal("0.10000000000000000001"), 2**70 + 1]
    assert api.post("probe/", {"amount": amounts}).expect(200)["amount"] == amounts


def test_no_body_is_an_empty_object(api):
    assert api.post("probe/").expect(200) == {"amount": None, "count": 1}


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (b'{"count": "two"}', "bad_request", "$.count"),
        (b"[]", "bad_request", "Expected `object`"),
        (b"null", "bad_request", "Expected `object`"),
        (b'{"count": ', "bad_json", "truncated"),
        (b'{"amount": "\xff"}', "bad_json", "not valid JSON"),
        (b'{"amount": 1e99999999999999999999}', "bad_json", "not valid JSON"),
        pytest.param(b"[" * 100_000, "bad_json", "nested too deeply", id="deep"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(api, body, code, cause):
    error = api.post("probe/", body).expect(400)
    assert error["code"] == code
    assert cause in error["message"]


def test_a_body_that_is_not_json_says_what_to_send(api):
    error = api.post("probe/", b"a=1", {"Content-Type": "application/x-www-form-urlencoded"}).expect(415)
    assert "application/json" in error["message"]


def test_a_failure_is_a_400_with_its_details(api):
    assert api.put("probe/").expect(400) == {
        "code": "sold_out",
        "message": "Tea is sold out.",
        "phrase": {"text": "{name} is sold out.", "args": {"name": "Tea"}},
        "field": "name",
    }


def test_a_database_outage_is_a_503_that_tells_nothing_of_it(api):
    reply = api.patch("probe/")
    assert reply.expect(503)["code"] == "unavailable"
    assert reply.headers["Retry-After"]
    assert b"hunter2" not in reply.content


def test_a_method_with_no_stated_need_is_refused(api):
    reply = api.delete("probe/")
    assert reply.expect(405)["code"] == "method_not_allowed"
    assert reply.headers["Allow"] == "GET, POST, PUT, PATCH"


def test_pages_give_each_row_once_while_rows_are_added(api):
    User.objects.bulk_create(User(username=f"row{number}") for number in range(4))
    first = api.get("probe/?limit=2").expect(200)
    User.objects.create(username="row4")
    second = api.get(first["next"]).expect(200)
    assert (first["results"], second["results"], second["next"]) == (["row3", "row2"], ["row1", "row0"], None)


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "limit=ten", "before=-1", f"before={10**30}"])
def test_a_bad_page_parameter_is_named(api, query):
    assert api.get(f"probe/?{query}").expect(400)["message"].startswith(query.split("=")[0])


def test_an_unknown_token_is_a_401(api):
    reply = api.get("probe/", {"Authorization": "Bearer fs_unknown"})
    assert reply.expect(401)["code"] == "not_authenticated"
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_a_token_is_not_stored(api):
    assert api.token not in str(list(Token.objects.values()))


def test_the_token_of_a_deactivated_user_stops_working(api):
    User.objects.update(is_active=False)
    api.get("probe/").expect(401)
