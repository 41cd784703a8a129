"""One attempt's use of the door: it signs requests, follows redirects and knows what may have left."""

import asyncio
from collections.abc import AsyncIterator, Callable, Container, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import TypeVar, cast

from flowstudio.outbound import chat, databases, smtp
from flowstudio.outbound.clock import off_the_clock
from flowstudio.outbound.credentials import WEB_KINDS, Credential, CredentialSource
from flowstudio.outbound.dialling import Dialler
from flowstudio.outbound.messages import REDIRECT_STATUSES, Message
from flowstudio.outbound.oauth import AccessTokens
from flowstudio.outbound.scrubbing import scrub, scrub_unfinished
from flowstudio.outbound.wire import Progress, Wire
from flowstudio.sdk import (
    ChatMessage,
    Failure,
    HttpReply,
    HttpRequest,
    Mail,
    MailReceipt,
    OutsideFailure,
    Query,
    QueryResult,
    say,
)

MAX_REDIRECTS = 20

T = TypeVar("T")


class Visit:
    def __init__(
        self,
        wire: Wire,
        dialler: Dialler,
        tokens: AccessTokens,
        source: CredentialSource,
        workspace_id: int,
        flow_id: int | None,
        extend_deadline: Callable[[float], None],
    ) -> None:
        self._wire = wire
        self._dialler = dialler
        self._tokens = tokens
        self._source = source
        self._workspace_id = workspace_id
        self._flow_id = flow_id
        self._extend_deadline = extend_deadline
        self._progress = Progress()
        self._secrets: frozenset[str] = frozenset()

    @property
    def sent(self) -> bool:
        """Whether any of this attempt's requests may have left. Read it after a timeout or a cancel."""
        return self._progress.sent

    def scrub(self, value: T) -> T:
        """`value` without the secrets that this attempt used."""
        return cast(T, scrub(value, self._secrets)) if self._secrets else value

    def scrub_unfinished(self, text: str) -> str:
        return scrub_unfinished(text, self._secrets)

    async def credential_settings(self, name: str, kind: str | None = None) -> dict[str, str]:
        return (await self._credential(name, [kind] if kind else None)).settings

    async def http(self, request: HttpRequest) -> HttpReply:
        """Any status is a reply. There is no timeout here: the caller cancels."""
        with self._accounted():
            if not request.credential:
                return await self._follow(Message.checked(request), None)
            credential = await self._credential(request.credential, WEB_KINDS)
            message = Message.checked(replace(request, url=credential.locate(request.url)))
            _check_host(credential, message)
            return await self._follow(message, credential)

    async def post_message(self, message: ChatMessage) -> str:
        """It follows no redirect: Slack answers a wrong address with one, to a page that then answers 200."""
        with self._accounted():
            credential = await self._credential(message.credential, ["chat"])
            service = chat.SERVICES[credential.settings["service"]]
            text = chat.fitted(message, service)
            await self._take_turn(credential)
            reply = await self._wire.exchange(chat.request_for(text, credential), self._progress)
        chat.check_reply(reply, service)
        return text

    async def send_mail(self, mail: Mail) -> MailReceipt:
        async with self._connecting(mail.credential, "smtp") as credential:
            return await smtp.send(mail, credential, self._dialler, self._progress)

    async def greet_mail_server(self, name: str) -> None:
        async with (
            self._connecting(name, "smtp") as credential,
            smtp.signed_in(credential, self._dialler, self._progress) as server,
        ):
            await server.noop()

    async def query(self, query: Query, seconds: float) -> QueryResult:
        async with self._connecting(query.credential, "database") as credential:
            return await databases.run(query, credential, self._dialler, self._progress, seconds)

    @asynccontextmanager
    async def holding(self, seats: asyncio.Semaphore) -> AsyncIterator[None]:
        with off_the_clock(self._extend_deadline):
            await seats.acquire()
        try:
            yield
        finally:
            seats.release()

    @asynccontextmanager
    async def _connecting(self, name: str, kind: str) -> AsyncIterator[Credential]:
        with self._accounted():
            credential = await self._credential(name, [kind])
            async with self.holding(self._dialler.seats[credential.id]):
                await self._take_turn(credential)
                yield credential

    @contextmanager
    def _accounted(self) -> Iterator[None]:
        """Whatever stopped this request, an earlier one of the attempt may have had its effect."""
        try:
            yield
        except Failure as failure:
            if isinstance(failure, OutsideFailure) and (failure.delivery != "not_done" or not self.sent):
                raise
            passing = isinstance(failure, OutsideFailure) and failure.passing
            raise OutsideFailure.of(failure, delivery=self._progress.delivery, passing=passing) from None

    async def _credential(self, name: str, kinds: Container[str] | None) -> Credential:
        credential = await self._source.find(self._workspace_id, name, self._flow_id)
        if kinds is not None and credential.kind not in kinds:
            raise Failure("wrong_credential", say("The credential {name} is for another kind of service.", name=name))
        self._secrets |= {*credential.confidential()}
        return credential

    async def _follow(self, message: Message, credential: Credential | None) -> HttpReply:
        for redirects in range(MAX_REDIRECTS + 1):
            if credential:
                reply = await self._send_signed(message, credential)
            else:
                reply = await self._wire.exchange(message, self._progress)
            if reply.status not in REDIRECT_STATUSES or "location" not in reply.headers:
                reply.redirected = redirects > 0
                return reply
            previous, message = message.url, message.redirected(reply)
            downgraded = (previous.scheme, message.url.scheme) == ("https", "http")
            if credential and (downgraded or not credential.covers(message.url)):
                credential = None  # for good, or a stranger could steer a signed request
                if self.scrub(str(message.url)) != str(message.url):
                    raise Failure("host_not_allowed", say("A redirect would have taken the secret to another host."))
        raise Failure("too_many_redirects", say("The service redirected over {limit} times.", limit=MAX_REDIRECTS))

    async def _send_signed(self, message: Message, credential: Credential, *, renewed: bool = False) -> HttpReply:
        token = await self._access_token(credential)
        if credential.capped:
            # Signing in came first so that it cannot bunch up the turns; the token may have expired since.
            await self._take_turn(credential)
            token = await self._access_token(credential)
        sent_before = self.sent
        reply = await self._wire.exchange(credential.sign(message, token), self._progress)
        if token and reply.status == 401 and not renewed:
            # A token can be revoked before its time, and a request refused for that had no effect.
            self._tokens.discard(credential, token)
            self._progress.sent = sent_before
            return await self._send_signed(message, credential, renewed=True)
        return reply

    async def _access_token(self, credential: Credential) -> str | None:
        if credential.kind != "oauth2":
            return None
        token = await self._tokens.get(credential)
        self._secrets |= {token}
        return token

    async def _take_turn(self, credential: Credential) -> None:
        if credential.capped:
            with off_the_clock(self._extend_deadline):
                await self._source.take_turn(credential)


def _check_host(credential: Credential, message: Message) -> None:
    if credential.covers(message.url):
        return
    if credential.covers(message.url.with_scheme("https")):
        problem = say("The credential {name} is not sent unencrypted. Use https://.", name=credential.name)
    else:
        problem = say(
            "The credential {name} may be sent only to {hosts}, not to {host}.",
            name=credential.name,
            hosts=", ".join(map(str, credential.hosts)),
            host=str(message.url.origin()),
        )
    raise Failure("host_not_allowed", problem)
