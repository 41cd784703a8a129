"""The rule of a breaker, which workers and `flowstudio run` share."""

import pytest

from flowstudio.sdk import Failure
from runs.driver import circuit
from runs.driver.circuit import Circuit
from runs.driver.world import BreakerNews

FAILED, SUCCEEDED = (BreakerNews("ask", went_well, most_failures=2, cooldown=60) for went_well in (False, True))


def test_after_the_cooldown_one_step_may_try_and_its_success_closes_the_circuit(monkeypatch):
    monkeypatch.setattr(circuit, "now", lambda: 0)
    opened = Circuit().told(FAILED).letting_through(60).told(FAILED)
    with pytest.raises(Failure, match="too often"):
        opened.letting_through(60)

    monkeypatch.setattr(circuit, "now", lambda: 60_000)
    trying = opened.letting_through(60)
    with pytest.raises(Failure, match="too often"):
        trying.letting_through(60)
    assert trying.told(SUCCEEDED) == Circuit()
