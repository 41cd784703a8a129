"""A context over plain values, and short ways to evaluate in it."""

from dataclasses import dataclass, field

import pytest

from designer.expressions import MISSING, compile_expression
from flowstudio.sdk import Failure, to_json_text

MONDAY_MORNING = 1_799_055_000_123  # 2027-01-04 09:30:00.123 UTC


@dataclass
class Values:
    variables: dict = field(default_factory=dict)
    nodes: dict = field(default_factory=dict)
    now: int = MONDAY_MORNING
    reads: dict = field(default_factory=dict)

    def variable(self, name):
        return self.variables.get(name, MISSING)

    def node(self, node_id, part):
        return self.nodes.get(node_id, {}).get(part, MISSING)


def evaluate(source, **variables):
    return compile_expression(source).evaluate(Values(variables))


def as_json(source, **variables):
    """JSON tells true from 1 and 5 from 5.00, which Python's `==` does not."""
    return to_json_text(evaluate(source, **variables))


def failure_of(source, **variables):
    with pytest.raises(Failure) as caught:
        evaluate(source, **variables)
    return caught.value
