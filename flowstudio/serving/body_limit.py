"""Refuses a large body as it arrives. daphne stores all of a body before the application sees the request."""

from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest

from flowstudio.sdk import Failure, say, to_json

LINGER_SECONDS = 10


class LimitedRequest(WebRequest):  # type: ignore[misc]
    def __init__(self, channel: Any, _queued: object) -> None:
        super().__init__(channel, parsePOSTFormSubmission=False)  # Django parses forms.
        self.limit: int = channel.factory.limit
        self.received = 0
        self.refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        if length is not None and length > self.limit:
            self.requestHeaders.removeHeader(b"Expect")  # Or Twisted would answer "100 Continue" too.
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.refused:
            return
        self.received += len(data)
        if self.received > self.limit:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def process(self) -> None:
        if not self.refused:
            super().process()

    def _refuse(self) -> None:
        self.refused = True
        phrase = say("This is too large to send. The limit is {limit} MiB.", limit=self.limit // 2**20)
        body = to_json(Failure("too_large", phrase, limit=self.limit).as_json())
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
            b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        # Closing on a client that is still sending would reset the connection before it has read the answer.
        self.channel.callLater(LINGER_SECONDS, transport.abortConnection)


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def __init__(self, server: object, limit: int) -> None:
        super().__init__(server)
        self.limit = limit

    def buildProtocol(self, addr: object) -> Any:  # noqa: N802
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = LimitedRequest
        return protocol
