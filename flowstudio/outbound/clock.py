"""Waits that do not count against a step's timeout."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_LONGEST_WAIT = 86_400


@contextmanager
def off_the_clock(extend_deadline: Callable[[float], None]) -> Iterator[None]:
    """The wait's length is not known beforehand, so ask for plenty of time and give back the rest."""
    began = monotonic()
    extend_deadline(_LONGEST_WAIT)
    yield
    extend_deadline(monotonic() - began - _LONGEST_WAIT)
