"""From a file's bytes to plain data. Whether that data is a flow is for validation to say."""

import json
from collections import Counter
from pathlib import Path, PurePath
from typing import NamedTuple

import msgspec

from designer.formats.faults import at_line, bad_file, repeated_key, unexpected
from designer.formats.yaml_reader import read_yaml
from designer.graph.limits import too_deep
from flowstudio.sdk import Failure, Phrase, Value, from_json, say, to_json_text

MOST_BYTES = 2 * 1024 * 1024
BPMN_ENDINGS = (".bpmn", ".bpmn2", ".xml")


class FlowFile(NamedTuple):
    content: Value
    remarks: list[Phrase]
    """How the flow differs from the file, which can happen only to BPMN."""


def read_file(path: Path) -> FlowFile:
    return parse_file(read_bytes(path), path.name)


def read_bytes(path: Path) -> bytes:
    """No more than it takes to tell that there are too many."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as fault:
        raise bad_file(say("Cannot open {path}: {reason}.", path=str(path), reason=str(fault.strerror))) from None


def parse_file(data: bytes, file_name: str) -> FlowFile:
    """A file is BPMN or JSON if its name says so, and otherwise YAML."""
    if len(data) > MOST_BYTES:
        raise Failure("too_large", say("A flow file can be up to {most} MB.", most=MOST_BYTES // 2**20))
    if not data.strip():
        raise bad_file(say("The file is empty."))
    if not file_name.lower().endswith(BPMN_ENDINGS):
        return FlowFile(_parse_text(data, file_name), [])
    from designer.formats.bpmn import read_bpmn  # noqa: PLC0415 - it would slow the start of `flowstudio run`

    return FlowFile(*read_bpmn(data, PurePath(file_name).stem))


def as_text(data: bytes) -> str:
    return data.decode("utf-8-sig")


def _parse_text(data: bytes, file_name: str) -> Value:
    try:
        text = as_text(data)
    except UnicodeDecodeError:
        raise bad_file(say("The file is not UTF-8 text. Save it as UTF-8 and try again.")) from None
    if text.lstrip().startswith("<?xml"):
        raise bad_file(say("The file is XML. If it is BPMN, its name must end in .bpmn."))
    if text.lstrip().startswith("```"):
        raise bad_file(say("Remove the lines of backticks round the flow."))
    return _read_json(text) if file_name.lower().endswith(".json") else read_yaml(text)


def write_json(value: Value) -> str:
    return msgspec.json.format(to_json_text(value), indent=2) + "\n"


def _read_json(text: str) -> Value:
    try:
        # Only the standard parser names the line of a fault, and shows a key that is given twice.
        json.loads(text, object_pairs_hook=_refuse_repeats)
        value: Value = from_json(text)
    except json.JSONDecodeError as fault:
        raise at_line(fault.lineno, fault.colno, unexpected("JSON", fault.msg)) from None
    except RecursionError:
        raise Failure("too_large", too_deep()) from None
    except (ValueError, ArithmeticError):
        raise bad_file(say("The file holds a number that is too large, or is not a number at all.")) from None
    return value


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise bad_file(repeated_key(key))
