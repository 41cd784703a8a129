"""The hosts that a credential may be sent to."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from yarl import URL

from flowstudio.outbound.messages import parse_url
from flowstudio.sdk import Failure, say

_THIS_MACHINE = frozenset({"localhost", "127.0.0.1", "[::1]"})


@dataclass(frozen=True, slots=True)
class HostRule:
    """`api.example.com` or `*.example.com`. A scheme or a port, if one is written, has to match too.

    With no scheme it is HTTPS only, except on this machine: a missing “s” must not send the secret in the clear.
    """

    scheme: str | None
    subdomains: bool
    host: str
    port: int | None

    @classmethod
    def parse(cls, text: str) -> "HostRule":
        scheme, _, rest = text.strip().rpartition("://")
        authority = rest.removeprefix("*.").removesuffix("/")
        refusal = Failure("bad_host", say("“{host}” is not a host. Write it like api.example.com.", host=text))
        if any(mark in authority for mark in "*/?#,"):
            raise refusal
        try:
            url = parse_url(f"{scheme or 'https'}://{authority}")
        except Failure:
            raise refusal from None
        return cls(scheme.lower() or None, rest.startswith("*."), _host(url), urlsplit(f"//{authority}").port)

    def __str__(self) -> str:
        scheme = f"{self.scheme}://" if self.scheme else ""
        port = "" if self.port is None else f":{self.port}"
        return f"{scheme}{'*.' if self.subdomains else ''}{self.host}{port}"

    def covers(self, url: URL) -> bool:
        host = _host(url)
        return (
            (host.endswith(f".{self.host}") if self.subdomains else host == self.host)
            and url.scheme == (self.scheme or (url.scheme if host in _THIS_MACHINE else "https"))
            and self.port in (None, url.port)
        )


def _host(url: URL) -> str:
    return (url.host_subcomponent or "").rstrip(".")
