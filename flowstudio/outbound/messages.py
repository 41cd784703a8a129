"""A checked request, and what a redirect makes of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import quote, urljoin, urlsplit

from yarl import URL

from flowstudio.outbound.scrubbing import SECRET_NAME
from flowstudio.sdk import Failure, HttpReply, HttpRequest, say

REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})

_HOST = re.compile(r"[\w.:-]+", re.ASCII)
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
# Setting these would let a flow send a credential to another site behind the same proxy, or hide a second request.
_CONNECTION_HEADERS = frozenset({"host", "content-length", "transfer-encoding", "connection", "upgrade", "expect"})
_BODY_HEADERS = frozenset({"content-type", "content-encoding", "content-language", "content-location"})
_KEPT_IN_URL = "%/:?@!$&'()*+,;=[]"


@dataclass(frozen=True, slots=True)
class Message:
    method: str
    url: URL
    headers: dict[str, str]
    body: bytes | None = None
    on_chunk: Callable[[bytes], None] | None = None

    @classmethod
    def checked(cls, request: HttpRequest) -> "Message":
        for name, value in request.headers.items():
            check_header(name, value)
        return cls(request.method.upper(), parse_url(request.url), request.headers, request.body, request.on_chunk)

    def with_header(self, name: str, value: str) -> "Message":
        return replace(self, headers={**self._headers_without(frozenset({name.lower()})), name: value})

    def with_parameter(self, name: str, value: str) -> "Message":
        prefix = f"{quote(name, safe='')}="
        others = [pair for pair in self.url.raw_query_string.split("&") if pair and not pair.startswith(prefix)]
        query = "&".join([*others, prefix + quote(value, safe="")])
        return replace(self, url=URL(f"{self.url.with_query(None)}?{query}", encoded=True))

    def redirected(self, reply: HttpReply) -> "Message":
        """The request that a browser would make next. No header that is named as a secret goes to another site."""
        url = parse_url(reply.headers["location"], base=str(self.url))
        is_elsewhere = url.origin() != self.url.origin()
        dropped = frozenset(name.lower() for name in self.headers if is_elsewhere and SECRET_NAME.search(name))
        if (reply.status == 303 and self.method != "HEAD") or (reply.status in (301, 302) and self.method == "POST"):
            return replace(
                self, method="GET", url=url, headers=self._headers_without(dropped | _BODY_HEADERS), body=None
            )
        return replace(self, url=url, headers=self._headers_without(dropped))

    def _headers_without(self, names: frozenset[str]) -> dict[str, str]:
        return {name: value for name, value in self.headers.items() if name.lower() not in names}


def check_header(name: str, value: str) -> None:
    if not _HEADER_NAME.fullmatch(name):
        raise Failure("bad_header", say("“{name}” cannot be the name of a header.", name=name))
    if name.lower() in _CONNECTION_HEADERS:
        raise Failure("bad_header", say("The header {name} is set automatically. Remove it.", name=name))
    if _CONTROL_CHARACTER.search(value):
        raise Failure("bad_header", say("The header {name} holds a line break or a control character.", name=name))


def parse_url(text: str, base: str = "") -> URL:
    """Escape what must be, and leave existing escapes alone: a signed URL has to arrive as it was written."""
    try:
        parts = urlsplit(urljoin(base, text.strip()))
        origin = URL(f"{parts.scheme}://{parts.netloc}")
        host = origin.raw_host or ""
        if origin.scheme not in ("http", "https") or not _HOST.fullmatch(host):
            raise ValueError(text)
        host.encode("idna")  # The resolver does this, and raises for an empty or overlong label.
    except ValueError:
        problem = say("“{url}” is not a web address. It should look like https://example.com/orders.", url=text)
        raise Failure("bad_url", problem) from None
    if "@" in parts.netloc:
        raise Failure("bad_url", say("The address holds a user name or password. Keep them in a credential."))
    return URL.build(
        scheme=origin.scheme,
        authority=origin.host_port_subcomponent or "",
        path=quote(parts.path or "/", safe=_KEPT_IN_URL),
        query_string=quote(parts.query, safe=_KEPT_IN_URL),
        encoded=True,
    )
