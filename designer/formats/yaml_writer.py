"""Writes plain data as YAML that reads well in a review: short entries on one line, long text as a block."""

import re
import sys
from collections.abc import Iterator
from io import StringIO

from ruamel.yaml import YAML, events
from ruamel.yaml.tag import Tag

from flowstudio.sdk import Value, to_json_text

LONGEST_INLINE = 100

# Text that any YAML reader, of 1.1 too, takes as text without quotes.
_PLAIN = re.compile(r"(?!(?:true|false|null|yes|no|on|off)$)[^\W\d][\w ./<>=()'-]*(?<! )", re.IGNORECASE)
_BLOCK = re.compile(r"(\S[^\n]*\n+)+(\S[^\n]*)?")


def write_yaml(value: Value) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.width = sys.maxsize
    yaml.indent(mapping=2, sequence=4, offset=2)
    opening = [events.StreamStartEvent(), events.DocumentStartEvent()]
    closing = [events.DocumentEndEvent(), events.StreamEndEvent()]
    text = StringIO()
    yaml.emit([*opening, *_events(value, top=True), *closing], text)
    return text.getvalue()


def _events(value: Value, *, top: bool = False) -> Iterator[events.Event]:
    if isinstance(value, dict):
        yield events.MappingStartEvent(None, None, implicit=True, flow_style=not top and _is_short(value))
        for key, inner in value.items():
            yield _scalar(key, None if _PLAIN.fullmatch(key) else '"')
            yield from _events(inner)
        yield events.MappingEndEvent()
    elif isinstance(value, list):
        of_records = any(isinstance(inner, dict) for inner in value)
        yield events.SequenceStartEvent(None, None, implicit=True, flow_style=not of_records and _is_short(value))
        for inner in value:
            yield from _events(inner)
        yield events.SequenceEndEvent()
    elif isinstance(value, str):
        yield _scalar(value, _style(value))
    else:
        yield _scalar(to_json_text(value), None)


def _style(text: str) -> str | None:
    if _PLAIN.fullmatch(text):
        return None
    is_block = _BLOCK.fullmatch(text) and text.replace("\n", "").isprintable() and not text.endswith("\n\n")
    return "|" if is_block else '"'


def _scalar(text: str, style: str | None) -> events.ScalarEvent:
    return events.ScalarEvent(None, Tag(suffix=None), (style is None, True, True), text, style=style)


def _is_short(value: Value) -> bool:
    text = to_json_text(value)
    return len(text) <= LONGEST_INLINE and "\\n" not in text
