"""The `chat` node on a mock that signs, limits and answers as each service describes for its webhooks."""

import hashlib
import hmac
import re
import time
from base64 import b64encode

import pytest
from aiohttp import web

from tests.services.bench import fate

KEY = "0f8fad5bd9cb469fa16570867728950e"
SIGNING = "SEC5bd9cb469fa1"
SERVICES = ["slack", "teams", "dingtalk", "feishu", "wecom"]
SAY = {"credential": "chat", "text": "${text}"}


def signature(key, text):
    return b64encode(hmac.new(key.encode(), text.encode(), hashlib.sha256).digest()).decode()


class Channel:
    """`shown` is what members would read; `pings` is the markup that the service would act on."""

    def __init__(self):
        self.shown, self.pings = [], []

    def show(self, text, markup):
        self.pings += re.findall(markup, text)
        self.shown.append(text.replace("\u200b", ""))

    async def slack(self, request):
        body = await request.json()
        self.pings += re.findall(r"<.*?>", body["text"]) + re.findall(r"\*\w+\*", body["text"]) * body.get(
            "mrkdwn", True
        )
        self.shown.append(body["text"][:40_000].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
        return web.Response(text="ok")

    async def teams(self, request):
        if request.content_length > 28 * 1024:
            return web.Response(status=413)
        [attachment] = (await request.json())["attachments"]
        assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
        lines = [run["text"].strip("\xa0") for block in attachment["content"]["body"] for run in block["inlines"]]
        self.show("\n".join(lines), r"<at>|\{\{DATE")
        return web.Response(status=202)

    async def dingtalk(self, request):
        body, stamp = await request.json(), request.query.get("timestamp", "0")
        is_fresh = abs(int(stamp) / 1000 - time.time()) < 3600
        if not is_fresh or request.query["sign"] != signature(SIGNING, f"{stamp}\n{SIGNING}"):
            return web.json_response({"errcode": 310000, "errmsg": "sign not match"})
        if request.content_length > 20_000:
            return web.json_response({"errcode": 460101, "errmsg": "message too long, exceed 20000 bytes"})
        self.pings += filter(None, body["at"].values())
        self.shown.append(body[body["msgtype"]]["content"])
        return web.json_response({"errcode": 0, "errmsg": "ok"})

    async def feishu(self, request):
        body = await request.json()
        stamp = body.get("timestamp", "0")
        if abs(int(stamp) - time.time()) > 3600 or body["sign"] != signature(f"{stamp}\n{SIGNING}", ""):
            return web.json_response({"code": 19021, "msg": "sign match fail"})
        if request.content_length > 20_000:
            return web.json_response({"code": 9499, "msg": "Bad Request"}, status=400)
        self.show(body["content"][body["msg_type"]], r"<at |\]\(")
        return web.json_response({"code": 0, "msg": "success", "data": {}})

    async def wecom(self, request):
        text = (await request.json())["text"]["content"]
        self.show(text.encode()[:2048].decode(errors="ignore"), r"<@|<a ")
        return web.json_response({"errcode": 0, "errmsg": "ok"})


@pytest.fixture
def join(bench, service):
    def join_channel(name, secret=SIGNING):
        channel = Channel()
        service.handle("/hook", getattr(channel, name))
        bench.add("chat", {"service": name}, {"url": f"{service.url}/hook?key={KEY}", "signing_secret": secret})
        return channel

    return join_channel


@pytest.mark.parametrize("name", SERVICES)
async def test_text_is_shown_as_written_and_pings_nobody(bench, join, service, name):
    channel = join(name)
    text = '<!channel> <@U1> <at user_id="all">x</at> <at>Ann</at> @all\n\n'
    text += "*bold* [a](http://b) &lt; {{DATE(1)}} 退款 1 < 2"
    assert await bench.output("chat", SAY, {"text": text}) == {"text": text}
    assert (channel.shown, channel.pings, service.calls[0].query["key"]) == ([text], [], KEY)


@pytest.mark.parametrize("name", SERVICES)
async def test_a_long_text_fails_unsent_or_is_cut_to_fit(bench, join, name):
    channel, text = join(name), '款<a "' * 10_000
    failure = await bench.failure("chat", SAY, {"text": text})
    assert (fate(failure), channel.shown) == (("message_too_long", "not_done", False), [])
    posted = (await bench.output("chat", SAY | {"shorten": True}, {"text": text}))["text"]
    assert (channel.shown, posted[-1], text.startswith(posted[:-1]), len(posted) > 1000) == ([posted], "…", True, True)


@pytest.mark.parametrize(("name", "said"), [("dingtalk", "310000 sign not match"), ("feishu", "19021 sign match fail")])
async def test_an_error_under_status_200_is_a_failure(bench, join, name, said):
    join(name, "SECwrong")
    failure = await bench.failure("chat", SAY, {"text": "Hi"})
    assert (fate(failure), said in str(failure)) == (("message_refused", "not_done", False), True)


@pytest.mark.parametrize(
    ("name", "status", "body", "wait"),
    [
        ("slack", 429, "rate_limited", 7),
        ("teams", 200, "Microsoft Teams endpoint returned HTTP error 429", 30),
        ("dingtalk", 200, {"errcode": 410100, "errmsg": "send too fast"}, 600),
        ("feishu", 200, {"code": 11232, "msg": "frequency limited"}, 60),
        ("wecom", 200, {"errcode": 45009, "errmsg": "api freq out of limit"}, 60),
    ],
)
async def test_too_many_messages_may_be_sent_again_later(bench, join, service, name, status, body, wait):
    join(name)
    service.answer("/hook", body, status, {"Retry-After": "7"})
    failure = await bench.failure("chat", SAY, {"text": "Hi"})
    assert (failure.delivery, failure.passing, failure.retry_after) == ("not_done", True, wait)


@pytest.mark.parametrize(("status", "body"), [(302, "Found"), (404, f"no hook {KEY}"), (200, "Welcome")])
async def test_a_wrong_address_fails_and_stays_secret(bench, join, service, status, body):
    join("slack")
    service.answer("/hook", body, status, {"Location": "/elsewhere"})
    failure = await bench.failure("chat", SAY, {"text": "Hi"})
    assert (KEY in str(failure.as_json()), len(service.calls)) == (False, 1)


async def test_a_web_request_cannot_use_a_channels_credential(bench, join, service):
    join("slack")
    failure = await bench.failure("http", {"url": service.url, "credential": "chat"})
    assert (failure.code, service.calls) == ("wrong_credential", [])
