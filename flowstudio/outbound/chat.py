"""Posts plain text to a chat service's webhook, in such a way that it formats nothing and pings nobody."""

import hmac
import html
import re
import time
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from flowstudio.outbound.credentials import Credential
from flowstudio.outbound.messages import Message, parse_url
from flowstudio.sdk import ChatMessage, Failure, HttpReply, Json, OutsideFailure, Value, say, to_json
from flowstudio.sdk.replies import read_body, refusal, stated_reason

_INVISIBLE = "\N{ZERO WIDTH SPACE}"
"""Put inside a piece of markup, it leaves text that looks the same."""
_LONGEST_TEXT = 40_000


@dataclass(frozen=True)
class Service:
    name: str
    write: Callable[[str], Json]
    size: Callable[[Json], int]
    limit: int
    accepts: Callable[[Value], bool]
    """Whether a reply says that the message was taken. Most services report errors with status 200."""
    pause: Callable[[Value], int | None]
    """Seconds to wait, if a reply says that messages come too fast."""


def _slack(text: str) -> Json:
    return {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _teams(text: str) -> Json:
    """A TextBlock would read Markdown. A TextRun reads only date functions, and has no sure line break."""
    lines = [line or "\N{NO-BREAK SPACE}" for line in _defused(text, r"<|\{(?=\{)").splitlines()]
    blocks = [{"type": "RichTextBlock", "spacing": "None", "inlines": [{"type": "TextRun", "text": x}]} for x in lines]
    card = {"type": "AdaptiveCard", "version": "1.2", "body": blocks, "msteams": {"width": "Full"}}
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": None, "content": card}
    return {"type": "message", "attachments": [attachment]}


def _dingtalk(text: str) -> Json:
    return {"msgtype": "text", "text": {"content": text}, "at": {"isAtAll": False}}


def _feishu(text: str) -> Json:
    return {"msg_type": "text", "content": {"text": _defused(text, r"<(?=\s*[a-zA-Z/])|\](?=\()")}}


def _wecom(text: str) -> Json:
    return {"msgtype": "text", "text": {"content": _defused(text, r"<(?=\s*[@a-zA-Z/])")}}


def _defused(text: str, markup: str) -> str:
    return re.sub(markup, lambda found: found[0] + _INVISIBLE, text)


def _code(reply: Value) -> int | None:
    code = reply.get("errcode", reply.get("code")) if isinstance(reply, dict) else None
    return int(code) if isinstance(code, int | str) and re.fullmatch(r"-?[0-9]{1,9}", str(code)) else None


def _bytes(payload: Json) -> int:
    return len(to_json(payload))


SERVICES: Mapping[str, Service] = {
    "slack": Service(
        "Slack",
        _slack,
        size=lambda payload: len(payload["text"]),
        limit=40_000,
        accepts=lambda reply: reply == "ok",
        pause=lambda _reply: None,
    ),
    "teams": Service(
        "Teams",
        _teams,
        size=_bytes,
        limit=27_000,  # "about 28 KB"
        accepts=lambda reply: reply in (None, 1, "1"),  # from a workflow, or from a connector
        pause=lambda reply: 30 if "HTTP error 429" in str(reply) else None,
    ),
    "dingtalk": Service(
        "DingTalk",
        _dingtalk,
        size=_bytes,
        limit=20_000,
        accepts=lambda reply: _code(reply) == 0,
        pause=lambda reply: 600 if _code(reply) in (130101, 410100) else None,
    ),
    "feishu": Service(
        "Feishu",
        _feishu,
        size=_bytes,
        limit=19_900,  # 20 KB, less the signature
        accepts=lambda reply: _code(reply) == 0,
        pause=lambda reply: 60 if _code(reply) == 11232 else None,
    ),
    "wecom": Service(
        "WeCom",
        _wecom,
        size=lambda payload: len(payload["text"]["content"].encode()),
        limit=2048,
        accepts=lambda reply: _code(reply) == 0,
        pause=lambda reply: 60 if _code(reply) == 45009 else None,
    ),
}


def fitted(message: ChatMessage, service: Service) -> str:
    """The text, or as much of it as the service takes."""

    def size(text: str) -> int:
        return service.size(service.write(text))

    text = message.text
    if not text.strip():
        raise Failure("missing_value", say("The message came out empty."), field="text")
    if len(text) <= _LONGEST_TEXT and size(text) <= service.limit:
        return text
    lengths = range(1, min(len(text), _LONGEST_TEXT))
    most = bisect_right(lengths, service.limit, key=lambda length: size(f"{text[:length]}…"))
    if message.shorten:
        return f"{text[:most]}…"
    problem = say(
        "The message has {length} characters, and {service} has room for about {most} of them.",
        length=len(text),
        service=service.name,
        most=most,
    )
    raise Failure("message_too_long", problem, field="text")


def request_for(text: str, credential: Credential) -> Message:
    service, secret = credential.settings["service"], credential.secrets["signing_secret"]
    payload = SERVICES[service].write(text)
    if secret and service == "feishu":
        seconds = str(int(time.time()))
        payload |= {"timestamp": seconds, "sign": _signature(key=f"{seconds}\n{secret}", text="")}
    headers = {"Content-Type": "application/json; charset=utf-8"}
    request = Message("POST", parse_url(credential.secrets["url"]), headers, to_json(payload))
    if secret and service == "dingtalk":
        milliseconds = str(time.time_ns() // 1_000_000)
        signature = _signature(key=secret, text=f"{milliseconds}\n{secret}")
        return request.with_parameter("timestamp", milliseconds).with_parameter("sign", signature)
    return request


def check_reply(reply: HttpReply, service: Service) -> None:
    body = read_body(reply)
    pause = service.pause(body)
    if reply.status >= 300 and pause is None:
        raise refusal(service.name, reply, body)
    if not service.accepts(body):
        reason = " ".join(str(part) for part in (_code(body), stated_reason(body)) if part) or str(reply.status)
        raise OutsideFailure(
            "message_refused",
            say("{service} did not take the message: {reason}", service=service.name, reason=reason),
            delivery="not_done",
            passing=pause is not None,
            retry_after=pause,
        )


def _signature(key: str, text: str) -> str:
    return b64encode(hmac.digest(key.encode(), text.encode(), "sha256")).decode()
