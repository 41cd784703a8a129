"""Where two values differ."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from designer.expressions import MISSING, Missing
from flowstudio.sdk import Value, to_json
from flowstudio.sdk.files import is_file

Path = tuple[str | int, ...]
Key = TypeVar("Key", str, int)


class Difference(NamedTuple):
    path: Path
    before: Value | Missing
    after: Value | Missing


def differences(before: Value, after: Value) -> Iterator[Difference]:
    """The innermost parts that differ, in order; a file is one part. Neither key order nor 1 against 1.0 counts."""
    if to_json(before) == to_json(after):
        return
    # Not recursive: users' values may be nested deeper than the stack allows.
    pending = [Difference((), before, after)]
    while pending:
        path, was, now = pair = pending.pop()
        if isinstance(was, list) and isinstance(now, list):
            pending += reversed(_members(path, dict(enumerate(was)), dict(enumerate(now))))
        elif isinstance(was, dict) and isinstance(now, dict) and not (is_file(was) and is_file(now)):
            pending += reversed(_members(path, was, now))
        elif was != now or isinstance(was, bool) != isinstance(now, bool):
            yield pair


def are_equal(before: Value, after: Value) -> bool:
    return next(differences(before, after), None) is None


def _members(path: Path, was: dict[Key, Value], now: dict[Key, Value]) -> list[Difference]:
    return [Difference((*path, key), was.get(key, MISSING), now.get(key, MISSING)) for key in was | now]
