"""OAuth2 access tokens by the client credentials grant, kept until shortly before they expire."""

import asyncio
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import quote_plus, urlencode

import msgspec

from flowstudio.outbound.credentials import Credential, basic
from flowstudio.outbound.faults import sign_in_failed
from flowstudio.outbound.messages import Message, parse_url
from flowstudio.outbound.wire import Progress, Wire
from flowstudio.sdk import HttpReply, OutsideFailure, say
from flowstudio.sdk.replies import is_passing

_RENEW_AT = 0.9
"""The part of a token's life after which a new one is fetched."""
# Only these are repeated to the user: free text from the token service might quote the secret.
_STANDARD_ERRORS = re.compile(rb"invalid_(?:request|client|grant|scope)|unauthorized_client|unsupported_grant_type")


class _Grant(msgspec.Struct):
    access_token: str
    expires_in: float | None = None


@dataclass(slots=True)
class _Token:
    credential: Credential
    text: str = field(repr=False)
    renew_at: float


class AccessTokens:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._tokens: dict[int, _Token] = {}
        self._fetching: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, credential: Credential) -> str:
        """Calls that need a token at the same moment share one request for it."""
        async with self._fetching[credential.id]:
            token = self._tokens.get(credential.id)
            if token is None or token.credential != credential or time.monotonic() >= token.renew_at:
                token = self._tokens[credential.id] = await self._fetch(credential)
            return token.text

    def discard(self, credential: Credential, text: str) -> None:
        """Forget a token that the service refused, unless another call has already replaced it."""
        if (token := self._tokens.get(credential.id)) and token.text == text:
            del self._tokens[credential.id]

    async def _fetch(self, credential: Credential) -> _Token:
        asked_at = time.monotonic()
        try:
            reply = await self._wire.exchange(_token_request(credential), Progress())
        except OutsideFailure as failure:
            raise sign_in_failed(credential.name, failure.phrase, passing=failure.passing) from None
        grant = _read_grant(credential, reply)
        return _Token(credential, grant.access_token, asked_at + (grant.expires_in or 3600) * _RENEW_AT)


def _token_request(credential: Credential) -> Message:
    settings, secret = credential.settings, credential.secrets["client_secret"]
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    form = {"grant_type": "client_credentials"}
    form |= {name: settings[name] for name in ("scope", "audience") if settings.get(name)}
    if settings.get("send_in") == "body":
        form |= {"client_id": settings["client_id"], "client_secret": secret}
    else:
        headers["Authorization"] = basic(quote_plus(settings["client_id"]), quote_plus(secret))
    return Message("POST", parse_url(settings["token_url"]), headers, urlencode(form).encode())


def _read_grant(credential: Credential, reply: HttpReply) -> _Grant:
    if reply.status >= 300:
        error = _STANDARD_ERRORS.search(reply.body)
        status = f"{reply.status} ({error[0].decode()})" if error else reply.status
        reason = say("The token service answered {status}.", status=status)
        raise sign_in_failed(credential.name, reason, passing=is_passing(reply.status))
    try:
        grant = msgspec.json.decode(reply.body, type=_Grant, strict=False)
    except ValueError:
        grant = _Grant("")
    if not re.fullmatch(r"[ -~]+", grant.access_token):
        raise sign_in_failed(credential.name, say("The token service's reply holds no access token."), passing=False)
    return grant
