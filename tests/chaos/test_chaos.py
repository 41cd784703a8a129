"""A short version of `make chaos`, and proof that its audit can fail."""

from copy import deepcopy

import pytest

from tests.chaos.audit import audit
from tests.chaos.storm import Evidence, storm

pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def evidence(tmp_path_factory) -> Evidence:
    return storm(tmp_path_factory.mktemp("chaos"), runs=240, rounds=1, FLOWSTUDIO_LEASE_SECONDS="5")


def test_killing_each_part_loses_no_run_and_repeats_no_recorded_step(evidence):
    report = audit(evidence)
    assert not report.broken, str(report)
    assert report.figures["Runs accepted"] == 240
    assert report.figures["Outcome unknown"] + report.figures["Calls that were cut off and made again"] > 0


def test_the_audit_notices_a_second_payment_a_lost_run_and_a_stuck_one(evidence):
    forged = deepcopy(evidence)
    forged.calls.append(next(call for call in forged.calls if call.name == "mail"))
    forged.calls.append(next(call for call in forged.calls if call.name == "look"))
    del forged.runs[forged.accepted[0]]
    forged.runs[forged.accepted[2]]["status"] = "running"
    expected = {"Unsafe calls made twice", "Recorded steps repeated", "Runs lost", "Runs stuck"}
    assert audit(forged).broken.keys() >= expected
