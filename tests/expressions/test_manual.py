"""The manual says what the code does. `python -m tests.expressions.test_manual` rewrites its function tables."""

import re
from pathlib import Path

import pytest

from designer.expressions import limits
from designer.expressions.functions import GROUPS
from tests.expressions.support import as_json

MANUAL = Path(__file__).parents[2] / "docs" / "expressions.md"
TABLES_BEGIN = f"### {GROUPS[0].title}\n"
PROSE = MANUAL.read_text().partition(TABLES_BEGIN)[0]
EXAMPLES = re.findall(r"`([^`]+)` → `([^`]+)`", PROSE)


def function_tables():
    lines = []
    for group in GROUPS:
        lines += [f"### {group.title}", "", "| Function | Gives | Example |", "|---|---|---|"]
        for each in group.functions:
            lines.append("| `{signature}` | {help} | `{example}` → `{result}` |".format(**each.as_json()))
        lines.append("")
    return "\n".join(lines)


def test_function_tables_are_those_of_the_declarations():
    assert MANUAL.read_text() == PROSE + function_tables()


@pytest.mark.parametrize(("source", "result"), EXAMPLES)
def test_example(source, result):
    assert as_json(source) == as_json(result)


@pytest.mark.parametrize(
    "name", ["MAX_SOURCE_LENGTH", "MAX_DEPTH", "MAX_WORK", "MAX_VALUES", "MAX_CHARACTERS", "DIGITS"]
)
def test_limit_is_stated(name):
    assert f" {getattr(limits, name):,} " in PROSE.partition("## Limits")[2]


if __name__ == "__main__":
    MANUAL.write_text(PROSE + function_tables())
