"""A credential as the door uses it, and where the door gets one."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from typing import Literal, Protocol

from yarl import URL

from flowstudio.outbound.hosts import HostRule
from flowstudio.outbound.messages import Message, parse_url
from flowstudio.outbound.scrubbing import SHORTEST_SECRET
from flowstudio.sdk import Failure, say

Kind = Literal["bearer", "basic", "header", "query", "oauth2", "model", "smtp", "database", "chat"]
WEB_KINDS = frozenset({"bearer", "basic", "header", "query", "oauth2", "model"})
"""Those that can sign any web request to their hosts."""
_KEY_IN_ADDRESS = re.compile(r"[\w-]{16,}")


@dataclass(frozen=True, slots=True)
class Credential:
    id: int
    name: str
    kind: Kind
    hosts: tuple[HostRule, ...]
    settings: dict[str, str]
    secrets: dict[str, str] = field(repr=False)
    capped: bool = False
    """Whether each call must wait for its turn."""

    @property
    def server(self) -> tuple[str, int]:
        """The host and port of a mail server or a database."""
        return self.settings["host"].strip("[]"), int(self.settings["port"])

    def covers(self, url: URL) -> bool:
        return any(rule.covers(url) for rule in self.hosts)

    def locate(self, url: str) -> str:
        """The whole address of a path below the base URL, whose query is kept. Any other address stays as it is."""
        if self.kind != "model" or "://" in url:
            return url
        base = parse_url(self.settings["base_url"])
        whole = f"{str(base.with_query(None)).rstrip('/')}/{url.lstrip('/')}"
        return f"{whole}{'&' if '?' in url else '?'}{base.raw_query_string}" if base.raw_query_string else whole

    def sign(self, message: Message, access_token: str | None) -> Message:
        match self.kind:
            case "bearer":
                return message.with_header("Authorization", f"Bearer {self.secrets['token']}")
            case "basic":
                return message.with_header("Authorization", basic(self.secrets["username"], self.secrets["password"]))
            case "header":
                return message.with_header(self.settings["header"], self.secrets["key"])
            case "query":
                return message.with_parameter(self.settings["parameter"], self.secrets["key"])
            case "oauth2":
                return message.with_header("Authorization", f"Bearer {access_token}")
            case "model" if self.secrets["key"]:
                return message.with_header("Authorization", f"Bearer {self.secrets['key']}")
        return message

    def confidential(self) -> list[str]:
        """The texts that must never be recorded."""
        if self.kind == "basic":
            username, password = self.secrets["username"], self.secrets["password"]
            # Some services take their key as the user name, with a token password or none.
            return [f"{username}:{password}", password if len(password) >= SHORTEST_SECRET else username]
        if self.kind == "chat":
            # The key is a long piece of the address, and a service may quote it alone.
            return [*self.secrets.values(), *_KEY_IN_ADDRESS.findall(parse_url(self.secrets["url"]).path_qs)]
        if self.kind in ("smtp", "database"):
            username, password = self.settings["username"], self.secrets["password"]
            # As in an address, and as SMTP signs in.
            return [password, f"{username}:{password}", f"{username}\0{password}"] if password else []
        # A key may be saved with its scheme, as in "Token abc123", and echoed without it.
        return [part for secret in self.secrets.values() for part in (secret, secret.partition(" ")[2])]


class CredentialSource(Protocol):
    async def find(self, workspace_id: int, name: str, flow_id: int | None) -> Credential:
        """Raises a `Failure` if there is none that the flow may use. An admin's trial has no flow."""

    async def take_turn(self, credential: Credential) -> None:
        """Return when the credential's cap allows one more call."""

    async def close(self) -> None: ...


def unknown_credential(name: str) -> Failure:
    return Failure("unknown_credential", say("There is no credential named {name}.", name=name))


def basic(username: str, password: str) -> str:
    return "Basic " + b64encode(f"{username}:{password}".encode()).decode()
