import subprocess
import sys
from dataclasses import dataclass, field
from decimal import Decimal

import pytest

from flowstudio.outbound.visit import Visit
from flowstudio.sdk import HttpReply, OutsideFailure
from flowstudio.sdk.replies import LONGEST_RETRY_AFTER, read_body, retry_after
from runs.nodes.http import NODE
from tests.support.programs import ROOT


@dataclass
class Step:
    visit: Visit
    idempotency_key: str = "step-1"
    events: list = field(default_factory=list)

    def log(self, kind, **details):
        self.events.append({"kind": kind, **details})

    async def http(self, request):
        return await self.visit.http(request)

    async def perform(self, **settings):
        return await NODE.perform({field.name: field.default for field in NODE.fields} | settings, self)

    async def failure(self, **settings):
        with pytest.raises(OutsideFailure) as raised:
            await self.perform(**settings)
        return raised.value


@pytest.fixture
def step(visit):
    return Step(visit)


async def test_it_sends_json_with_every_digit_and_gives_the_reply(step, service):
    order = {"id": 7615917337495251231, "total": Decimal("0.10"), "note": 'a "b"\n'}
    service.answer("/orders", order, 201, {"X-Order": "7"})
    output = await step.perform(method="POST", url=f"{service.url}/orders", body=order, headers={"X-Try": 2})
    [call] = service.calls
    assert (output["status"], output["headers"]["x-order"], output["body"], call.json) == (201, "7", order, order)
    sent = [call.headers[name] for name in ("Content-Type", "Idempotency-Key", "X-Try")]
    assert sent == ["application/json", "step-1", "2"]


async def test_query_values_are_escaped_and_join_those_of_the_url(step, service):
    await step.perform(url=f"{service.url}/?a=1#top", query={"q": "x&y=+ é", "tag": [1, True], "none": None})
    assert list(service.calls[0].query.items()) == [("a", "1"), ("q", "x&y=+ é"), ("tag", "1"), ("tag", "true")]


async def test_the_flows_own_headers_win(step, service):
    headers = {"content-type": "application/x-www-form-urlencoded", "idempotency-key": "order-7"}
    await step.perform(method="POST", url=service.url, body={"to": "+1 2"}, headers=headers)
    [call] = service.calls
    assert (call.body, call.headers.getall("Idempotency-Key")) == (b"to=%2B1%202", ["order-7"])


@pytest.mark.parametrize(
    ("content_type", "body", "value"),
    [
        ("application/json", b"", None),
        ("Application/JSON; charset=utf-8", b'\xef\xbb\xbf{"a":1.50}', {"a": Decimal("1.50")}),
        ("application/vnd.api+json", b'["\\ud800\\u0000"]', ["\ufffd\0"]),
        ("application/json", b"OK", "OK"),
        ("application/json", b"[" * 5000, "[" * 5000),
        ('text/plain; charset="GBK"', "黄金".encode("gbk"), "黄金"),
        ("text/plain; charset=unheard-of", "Küçük".encode(), "Küçük"),
        ("text/plain; charset=gb2312", "朱镕基".encode("gbk"), "朱镕基"),
        ("text/plain; charset=ISO-8859-1", "€5".encode("cp1252"), "€5"),
        ("text/plain; charset=utf-16", "é".encode("utf-16"), "é"),
        ("text/plain; charset=punycode", b"a-b", "a-b"),
        ("text/plain; charset=utf-7", b"+2AA-", "+2AA-"),
        ("", b"12\xff", "12\ufffd"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_reply_is_read_by_its_type_and_charset(content_type, body, value):
    assert read_body(HttpReply(200, {"content-type": content_type}, body)) == value


@pytest.mark.parametrize(
    ("status", "delivery", "passing"),
    [(400, "not_done", False), (408, "not_done", True), (429, "not_done", True), (500, "answered", True)],
)
async def test_an_error_status_says_whether_to_try_again(step, service, status, delivery, passing):
    service.answer("/", {"error": {"message": "Card declined"}}, status, {"Retry-After": "7"})
    failure = await step.failure(method="POST", url=service.url)
    assert (failure.code, failure.delivery, failure.passing) == ("http_error", delivery, passing)
    assert (str(failure), failure.retry_after) == (f"127.0.0.1:{service.port} answered {status}: Card declined", 7)
    assert step.events[0]["body"] == {"error": {"message": "Card declined"}}


async def test_a_busy_receipt_page_does_not_mean_that_the_payment_was_turned_away(step, service):
    service.answer("/pay", status=303, headers={"Location": "/receipt"})
    service.answer("/receipt", status=503)
    assert (await step.failure(method="POST", url=f"{service.url}/pay")).delivery == "answered"


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("1.5", 1.5),
        ("9" * 400, LONGEST_RETRY_AFTER),
        ("Wed, 21 Oct 2015 07:28:00 GMT", 0),
        ("Fri, 31 Dec 9999 00:00:00 -0000", LONGEST_RETRY_AFTER),
        ("-1", None),
        ("", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    assert retry_after(header) == seconds


def test_only_post_and_patch_are_unsafe_to_repeat():
    effects = [NODE.effect({"method": method}) for method in ("GET", "HEAD", "PUT", "DELETE", "POST", "PATCH")]
    assert effects == ["reads", "reads", "repeatable", "repeatable", "writes", "writes"]


def test_checking_a_flow_does_not_load_the_http_client():
    script = "import sys, designer.commands, runs.nodes.http; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"
