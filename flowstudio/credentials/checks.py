"""Checks what is entered for a credential. A refusal names its `field` and never quotes a secret."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from flowstudio.credentials.kinds import PARTS, Parts, usual_port
from flowstudio.credentials.models import LONGEST_NAME
from flowstudio.outbound.hosts import HostRule
from flowstudio.outbound.mailboxes import parse_mailbox
from flowstudio.outbound.messages import check_header, parse_url
from flowstudio.outbound.scrubbing import SHORTEST_SECRET, is_ordinary
from flowstudio.sdk import Failure, Phrase, say

MOST_HOSTS = 20
LONGEST_PART = 8000
LOWEST_CAP, HIGHEST_CAP = 0.01, 1000
HIGHEST_PORT = 65_535

_SETTING_CHECKS: Mapping[str, Callable[[str], object]] = {
    "header": lambda name: check_header(name, ""),
    "token_url": parse_url,
    "base_url": parse_url,
    "sender": parse_mailbox,
}


def refuse(field: str, phrase: Phrase) -> Failure:
    return Failure("bad_credential", phrase, field=field)


def checked_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise refuse("name", say("Give it a name of up to {limit} characters.", limit=LONGEST_NAME))
    return name


def checked_hosts(kind: str, given: list[str], parts: Mapping[str, str]) -> list[str]:
    """A kind that has an address among its `parts` goes to that alone."""
    match PARTS[kind].address:
        case None if not 0 < len(given) <= MOST_HOSTS:
            raise refuse("hosts", say("Name from 1 to {limit} hosts that it may be sent to.", limit=MOST_HOSTS))
        case None:
            with _blaming("hosts"):
                return list(dict.fromkeys(str(HostRule.parse(host)) for host in given))
        case "host":
            return [f"{parts['host']}:{parts['port']}"]
        case address:
            return [str(parse_url(parts[address]).origin())]


def checked_cap(calls_per_second: float | None) -> float | None:
    if calls_per_second is not None and not LOWEST_CAP <= calls_per_second <= HIGHEST_CAP:
        problem = say("Enter a number from {least} to {most}.", least=str(LOWEST_CAP), most=HIGHEST_CAP)
        raise refuse("calls_per_second", problem)
    return calls_per_second


def checked_settings(kind: str, given: dict[str, str]) -> dict[str, str]:
    settings = _checked_parts(PARTS[kind], PARTS[kind].settings, given)
    for name in settings.keys() & _SETTING_CHECKS.keys():
        with _blaming(name):
            _SETTING_CHECKS[name](settings[name])
    if "host" in settings:
        settings |= {"host": _checked_server(settings["host"]), "port": _checked_port(settings)}
    return settings


def checked_secrets(kind: str, given: dict[str, str]) -> dict[str, str]:
    secrets = _checked_parts(PARTS[kind], PARTS[kind].secrets, given)
    if ":" in secrets.get("username", ""):
        raise refuse("username", say("A user name cannot hold a colon."))
    if 0 < max(map(len, secrets.values())) < SHORTEST_SECRET:
        problem = say("A secret needs {least} characters or more, to be kept out of logs.", least=SHORTEST_SECRET)
        raise refuse(PARTS[kind].secrets[-1], problem)
    for name in secrets.keys() & {"key", "token", "client_secret"}:
        if secrets[name] and is_ordinary(secrets[name]):
            problem = say(
                "This could be ordinary text, so it cannot be kept out of logs. Give a longer key, or none if the "
                "service needs none."
            )
            raise refuse(name, problem)
    if "url" in secrets:
        try:
            parse_url(secrets["url"])
        except Failure:
            raise refuse("url", say("Paste the whole webhook address, from https:// on.")) from None
    return secrets


def _checked_parts(kind: Parts, names: tuple[str, ...], given: dict[str, str]) -> dict[str, str]:
    if given.keys() - names:
        raise refuse("kind", say("This kind of credential takes only: {names}.", names=", ".join(names) or "–"))
    # A pasted key often brings a space or a line break along; a password may really end in a space.
    parts = {name: given.get(name, "").strip("\r\n" if name == "password" else None) for name in names}
    for name, text in parts.items():
        if choices := kind.choices.get(name):
            parts[name] = text or choices[0]
            if parts[name] not in choices:
                raise refuse(name, say("Choose one of: {choices}.", choices=", ".join(choices)))
        elif not text and name not in kind.optional:
            raise refuse(name, say("Fill this in."))
        elif len(text) > LONGEST_PART or not text.isprintable():
            raise refuse(name, say("Enter one line of up to {limit} characters.", limit=LONGEST_PART))
    return parts


def _checked_server(text: str) -> str:
    with _blaming("host"):
        rule = HostRule.parse(text)
    if str(rule) != rule.host:
        raise refuse("host", say("Enter only the server's name, such as db.example.com."))
    return rule.host


def _checked_port(settings: Mapping[str, str]) -> str:
    port = settings["port"] or str(usual_port(settings))
    if not re.fullmatch(r"[1-9][0-9]{0,4}", port) or int(port) > HIGHEST_PORT:
        raise refuse("port", say("Enter a number from {least} to {most}.", least=1, most=str(HIGHEST_PORT)))
    return port


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise refuse(field, failure.phrase) from None
