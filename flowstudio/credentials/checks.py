"""What each kind of credential is made of. A refusal names its `field` and never quotes a secret."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from flowstudio.credentials.models import LONGEST_NAME
from flowstudio.outbound.hosts import HostRule
from flowstudio.outbound.messages import check_header, parse_url
from flowstudio.outbound.scrubbing import SHORTEST_SECRET
from flowstudio.sdk import Failure, Phrase, say

MOST_HOSTS = 20
LONGEST_PART = 8000
LOWEST_CAP, HIGHEST_CAP = 0.01, 1000


@dataclass(frozen=True)
class Parts:
    secrets: tuple[str, ...]
    settings: tuple[str, ...] = ()


PARTS: Mapping[str, Parts] = {
    "bearer": Parts(("token",)),
    "basic": Parts(("username", "password")),
    "header": Parts(("key",), ("header",)),
    "query": Parts(("key",), ("parameter",)),
    "oauth2": Parts(("client_secret",), ("token_url", "client_id", "scope", "audience", "send_in")),
}
OPTIONAL = frozenset({"password", "scope", "audience", "send_in"})


def refuse(field: str, phrase: Phrase) -> Failure:
    return Failure("bad_credential", phrase, field=field)


def checked_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise refuse("name", say("Give it a name of up to {limit} characters.", limit=LONGEST_NAME))
    return name


def checked_hosts(hosts: list[str]) -> list[str]:
    if not 0 < len(hosts) <= MOST_HOSTS:
        raise refuse("hosts", say("Name from 1 to {limit} hosts that it may be sent to.", limit=MOST_HOSTS))
    with _blaming("hosts"):
        return list(dict.fromkeys(str(HostRule.parse(host)) for host in hosts))


def checked_cap(calls_per_second: float | None) -> float | None:
    if calls_per_second is not None and not LOWEST_CAP <= calls_per_second <= HIGHEST_CAP:
        problem = say("Enter a number from {least} to {most}.", least=str(LOWEST_CAP), most=HIGHEST_CAP)
        raise refuse("calls_per_second", problem)
    return calls_per_second


def checked_settings(kind: str, given: dict[str, str]) -> dict[str, str]:
    settings = _checked_parts(PARTS[kind].settings, given)
    if kind == "header":
        with _blaming("header"):
            check_header(settings["header"], "")
    if kind == "oauth2":
        with _blaming("token_url"):
            parse_url(settings["token_url"])
        settings["send_in"] = settings["send_in"] or "header"
        if settings["send_in"] not in ("header", "body"):
            raise refuse("send_in", say("Choose “header” or “body”."))
    return settings


def checked_secrets(kind: str, given: dict[str, str]) -> dict[str, str]:
    secrets = _checked_parts(PARTS[kind].secrets, given)
    if ":" in secrets.get("username", ""):
        raise refuse("username", say("A user name cannot hold a colon."))
    if all(len(secret) < SHORTEST_SECRET for secret in secrets.values()):
        problem = say("A secret needs {least} characters or more, to be kept out of logs.", least=SHORTEST_SECRET)
        raise refuse(PARTS[kind].secrets[-1], problem)
    return secrets


def _checked_parts(names: tuple[str, ...], given: dict[str, str]) -> dict[str, str]:
    if given.keys() - names:
        raise refuse("kind", say("This kind of credential takes only: {names}.", names=", ".join(names) or "–"))
    # A pasted key often brings a space or a line break along; a password may really end in a space.
    parts = {name: given.get(name, "").strip("\r\n" if name == "password" else None) for name in names}
    for name, text in parts.items():
        if not text and name not in OPTIONAL:
            raise refuse(name, say("Fill this in."))
        if len(text) > LONGEST_PART or not text.isprintable():
            raise refuse(name, say("Enter one line of up to {limit} characters.", limit=LONGEST_PART))
    return parts


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise refuse(field, failure.phrase) from None
