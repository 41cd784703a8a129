"""The rule of a circuit breaker. Each world keeps the circuits where its runs can share them."""

from msgspec import Struct

from flowstudio.sdk import Failure, say
from runs.driver.world import BreakerNews, now


class Circuit(Struct, frozen=True):
    failures: int = 0
    """In a row."""
    open_until: int | None = None

    def letting_through(self, cooldown: float) -> "Circuit":
        """Raises while it is open. Once the cooldown is over, one step may try, and the others wait for another."""
        if self.open_until is None:
            return self
        if now() < self.open_until:
            raise circuit_open()
        return Circuit(self.failures, _after(cooldown))

    def told(self, news: BreakerNews) -> "Circuit":
        if news.succeeded:
            return Circuit()
        failures = self.failures + 1
        return Circuit(failures, _after(news.cooldown) if failures >= news.most_failures else None)


def circuit_open() -> Failure:
    phrase = say("This step has failed too often in a row, so it is left out for a while to let the service recover.")
    return Failure("circuit_open", phrase)


def _after(seconds: float) -> int:
    return now() + int(seconds * 1000)
