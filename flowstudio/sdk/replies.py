"""Reading a web service's reply: its body, and the failure that its status stands for."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import webencodings

from flowstudio.sdk.context import HttpReply
from flowstudio.sdk.failures import OutsideFailure
from flowstudio.sdk.phrases import say
from flowstudio.sdk.values import Value, from_json

TURNED_AWAY = frozenset({408, 429, 503})
"""Statuses by which a service says that it did not act on the request."""
LONGEST_RETRY_AFTER = 86_400
LONGEST_QUOTE = 300
_REASONS = ("message", "detail", "error", "errmsg", "msg")


def read_body(reply: HttpReply) -> Value:
    content_type = reply.headers.get("content-type", "")
    text = decode(reply.body, content_type)
    if media_type(content_type).endswith(("/json", "+json")):
        # Mislabelled text stays text: the call has had its effect, and failing would hide what came back.
        with suppress(ValueError, RecursionError):
            parsed: Value = from_json(text.strip() or "null")
            return parsed
    return text or None


def decode(body: bytes, content_type: str) -> str:
    """As a browser does: servers that say GB2312 send GBK, and those that say Latin-1 send Windows-1252."""
    charset = re.search(r"""charset\s*=\s*["']?([\w.:-]+)""", content_type, re.IGNORECASE)
    text: str = webencodings.decode(body, (charset and webencodings.lookup(charset[1])) or webencodings.UTF8)[0]
    return text


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def is_passing(status: int) -> bool:
    return status in TURNED_AWAY or status >= 500


def refusal(host: str, reply: HttpReply, body: Value) -> OutsideFailure:
    if reason := stated_reason(body):
        problem = say("{host} answered {status}: {reason}", host=host, status=str(reply.status), reason=reason)
    else:
        problem = say("{host} answered {status}.", host=host, status=str(reply.status))
    is_refused = reply.status in TURNED_AWAY or 400 <= reply.status < 500
    return OutsideFailure(
        "http_error",
        problem,
        # After a redirect, the status speaks only for the last request; the first may have had its effect.
        delivery="not_done" if is_refused and not reply.redirected else "answered",
        passing=is_passing(reply.status),
        retry_after=retry_after(reply.headers.get("retry-after", "")),
        status=reply.status,
    )


def stated_reason(body: Value) -> str | None:
    """The service's own words, whole or not at all: half of an echoed secret would escape scrubbing."""
    if isinstance(body, dict):
        return next(filter(None, (stated_reason(body.get(key)) for key in _REASONS)), None)
    if isinstance(body, str) and len(body) <= LONGEST_QUOTE and not body.lstrip().startswith("<"):
        return body.strip()
    return None


def retry_after(header: str) -> float | None:
    """Seconds to wait, from a number of them or a date."""
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return min(float(header), LONGEST_RETRY_AFTER)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return min(max(seconds, 0), LONGEST_RETRY_AFTER)
