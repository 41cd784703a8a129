"""Templates that run as they are: every input has a default, and none calls an outside service."""

from functools import cache
from pathlib import Path

from designer.formats import read_flow
from flowstudio.sdk import Json, Value, from_json

EXAMPLE = "expense-approval"
"""The one that a new workspace starts with."""

_FOLDER = Path(__file__).parent


@cache
def templates(language: str) -> dict[str, Json]:
    """By name, the simplest first. They are shared: copy one to change it."""
    words_file = _FOLDER / f"{language}.json"
    words = from_json(words_file.read_bytes()) if words_file.exists() else {}
    found = {}
    for path in sorted(_FOLDER.glob("templates/*.yaml")):
        template = _translated(read_flow(path), words)
        assert isinstance(template, dict)
        found[path.stem.partition("-")[2]] = template
    return found


def _translated(value: Value, words: dict[str, str]) -> Value:
    if isinstance(value, dict):
        return {key: _translated(inner, words) for key, inner in value.items()}
    if isinstance(value, list):
        return [_translated(inner, words) for inner in value]
    return words.get(value, value) if isinstance(value, str) else value
