"""From a file's bytes to plain data. Whether that data is a flow is for validation to say."""

import json
from collections import Counter
from pathlib import Path

import msgspec

from designer.formats.faults import at_line, bad_file, repeated_key, unexpected
from designer.formats.yaml_reader import read_yaml
from designer.graph.limits import too_deep
from flowstudio.sdk import Failure, Value, from_json, say, to_json_text

MOST_BYTES = 2 * 1024 * 1024


def read_flow(path: Path) -> Value:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as fault:
        raise bad_file(say("Cannot open {path}: {reason}.", path=str(path), reason=str(fault.strerror))) from None
    return parse_flow(data, path.name)


def parse_flow(data: bytes, file_name: str) -> Value:
    """A file is JSON if its name says so, and otherwise YAML."""
    if len(data) > MOST_BYTES:
        raise Failure("too_large", say("A flow file can be up to {most} MB.", most=MOST_BYTES // 2**20))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise bad_file(say("The file is not UTF-8 text. Save it as UTF-8 and try again.")) from None
    if not text.strip():
        raise bad_file(say("The file is empty."))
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
