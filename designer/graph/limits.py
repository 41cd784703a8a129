"""How large a flow may be."""

from flowstudio.sdk import Json, Phrase, say

MOST_ENTRIES = {"nodes": 2_000, "edges": 6_000, "notes": 500}
MOST_NESTED_LOOPS = 20
MOST_LEVELS = 64
MOST_VALUES = 500_000


def too_large(raw: Json) -> Phrase | None:
    if any(isinstance(raw.get(key), list) and len(raw[key]) > most for key, most in MOST_ENTRIES.items()):
        return say(
            "A flow can have up to {nodes} nodes, {edges} edges and {notes} notes. Move a part into a flow of its own.",
            **{key: f"{most:,}" for key, most in MOST_ENTRIES.items()},
        )
    level: list[object] = [raw]
    count = 0
    for _ in range(MOST_LEVELS):
        level = [inner for value in level for inner in _contents(value)]
        count += len(level)
        if count > MOST_VALUES:
            return too_many_values()
    return too_deep() if level else None


def too_deep() -> Phrase:
    return say("This flow nests values more than {most} levels deep.", most=MOST_LEVELS)


def too_many_values() -> Phrase:
    return say("This flow holds more than {most} values. Pass large data as a run's input.", most=f"{MOST_VALUES:,}")


def _contents(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []
