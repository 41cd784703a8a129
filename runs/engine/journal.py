"""Turns log entries into the text that is stored, with large values kept once, aside."""

from collections.abc import Callable
from hashlib import blake2b

from flowstudio.sdk import Failure, Json, say, to_json

MAX_VALUE_MB = 32
LARGE_ENTRY = 16_000
LARGE_VALUE = 4_000
_CARRIES_DATA = ("input", "output", "sets", "events", "items", "item", "collected", "failed", "env", "changed", "was")
_FEW_KEYS = 20
_REMEMBERED = 16
_SPARE_DEPTH = 300


class Journal:
    """Holds what is not committed yet."""

    def __init__(self) -> None:
        self.lines: list[bytes] = []
        self.values: dict[str, bytes] = {}
        # A list that every pass of a loop reads is encoded once. Holding the value keeps its id its own.
        self._known: dict[int, tuple[object, Json]] = {}

    def append(self, entry: Json) -> None:
        """Raises `Failure` for a value past the limits."""
        reads_large = self._known and any(id(value) in self._known for value in entry.get("input", {}).values())
        if reads_large or len(line := _encode(entry)) > LARGE_ENTRY:
            entry = self._set_aside(entry)
            line = _encode(entry)
        if line.count(b"[") + line.count(b"{") > _SPARE_DEPTH:
            encode_value(entry)
        self.lines.append(line)

    def take(self) -> tuple[list[bytes], dict[str, bytes]]:
        taken = self.lines, self.values
        self.lines, self.values = [], {}
        return taken

    def _set_aside(self, entry: Json) -> Json:
        aside: list[Json] = []
        small = entry | {key: self._shrink(entry[key], [key], aside) for key in _CARRIES_DATA if key in entry}
        return small | {"aside": aside} if aside else small

    def _shrink(self, value: object, path: list[str], aside: list[Json]) -> object:
        if id(value) not in self._known:
            if isinstance(value, dict) and len(value) <= _FEW_KEYS and len(path) == 1:
                return {key: self._shrink(part, [*path, key], aside) for key, part in value.items()}
            text = encode_value(value)
            if len(text) <= LARGE_VALUE:
                return value
            if len(text) > MAX_VALUE_MB * 2**20:
                raise Failure("too_large", say("A value is larger than the limit of {most} MB.", most=MAX_VALUE_MB))
            digest = blake2b(text, digest_size=20).hexdigest()
            self.values[digest] = text
            if len(self._known) >= _REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[id(value)] = value, {"digest": digest, "size": len(text)}
        aside.append({"path": path, **self._known[id(value)][1]})
        return None


def restore(entry: Json, load: Callable[[str], object]) -> Json:
    """Put an entry's large values back in place."""
    for aside in entry.pop("aside", ()):
        *outer, last = aside["path"]
        holder = entry[outer[0]] if outer else entry
        holder[last] = load(aside["digest"])
    return entry


def encode_value(value: object) -> bytes:
    """Raises `Failure` for one that could not be read back."""
    if not isinstance(value, list | dict):
        return to_json(value)
    for _ in range(_SPARE_DEPTH):  # What only just encodes here might not decode on a deeper stack.
        value = [value]
    return _encode(value)[_SPARE_DEPTH:-_SPARE_DEPTH]


def _encode(value: object) -> bytes:
    try:
        return to_json(value)
    except RecursionError:
        raise Failure("too_large", say("A value has lists or objects nested too deeply.")) from None
