"""The ways in which a step fails."""

from typing import Literal

from flowstudio.sdk.phrases import Phrase
from flowstudio.sdk.values import Json


class Failure(Exception):  # noqa: N818 - the glossary's word
    """A fault with a stable `code` and a sentence for the user. `details` go into its JSON."""

    def __init__(self, code: str, phrase: Phrase, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.phrase = phrase
        self.details = details

    def __str__(self) -> str:
        return str(self.phrase)

    def as_json(self) -> Json:
        return {"code": self.code, **self.phrase.as_json(), **self.details}


Delivery = Literal["not_done", "answered", "unanswered"]
"""What became of a request: it surely had no effect; it was answered and may have had one; no answer came."""


class OutsideFailure(Failure):
    """A fault of the outside world. Only a `passing` one is worth another attempt."""

    def __init__(
        self,
        code: str,
        phrase: Phrase,
        *,
        delivery: Delivery,
        passing: bool,
        retry_after: float | None = None,
        **details: object,
    ) -> None:
        super().__init__(code, phrase, **details)
        self.delivery = delivery
        self.passing = passing
        self.retry_after = retry_after

    @classmethod
    def of(cls, failure: Failure, *, delivery: Delivery, passing: bool) -> "OutsideFailure":
        outside = cls(failure.code, failure.phrase, delivery=delivery, passing=passing)
        outside.details = failure.details
        return outside
