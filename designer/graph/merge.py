"""Three-way merge of drafts. `mine` and `theirs` both began as `base`.

Edits to different parts, or to different keys of one part, are all kept. Where they clash, the merged draft has their
side and a conflict holds both. Putting each conflict's `mine` in its place, in order, gives my side.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from designer.graph.analysis import in_order as connected_to
from designer.graph.merge_order import merge_order
from flowstudio.sdk import Json

Kind = Literal["node", "edge", "note"]
Key = tuple[Kind, str, int]
"""A part's kind and id, and how many before it have that id: a broken draft may repeat one."""
Parts = dict[Key, Json]

_LISTS: dict[Kind, str] = {"node": "nodes", "edge": "edges", "note": "notes"}
_MERGED_BY_KEY = ("config", "settings")
_LINKS = {"node": ("parent",), "edge": ("from", "to"), "note": ()}
_ABSENT = object()


@dataclass(frozen=True, slots=True)
class Conflict:
    kind: Kind | Literal["flow"]
    id: str
    """For the flow, one of its keys: `name`, or `edges` when their order is in question."""
    mine: Any
    theirs: Any
    """None on the side that does not have it."""


class _Sides(NamedTuple):
    """What the merge gives if my side wins each clash, and if theirs does."""

    mine: Any
    theirs: Any

    @property
    def clash(self) -> bool:
        return not _same(self.mine, self.theirs)


def merge(base: Json, mine: Json, theirs: Json) -> tuple[Json, list[Conflict]]:
    was, my_parts, their_parts = _parts(base), _parts(mine), _parts(theirs)
    parts = {key: _merge_part(was.get(key), my_parts.get(key), their_parts.get(key)) for key in their_parts | my_parts}
    for key in _torn_by_deletion(was, my_parts, their_parts):
        parts[key] = _Sides(my_parts.get(key), their_parts.get(key))

    heads = _merge_keys(*({k: v for k, v in side.items() if k not in _LISTS.values()} for side in (base, mine, theirs)))
    merged: Json = heads.theirs
    conflicts = [
        Conflict("flow", key, *sides)
        for key in heads.theirs | heads.mine
        if (sides := _Sides(heads.mine.get(key), heads.theirs.get(key))).clash
    ]
    for kind, name in _LISTS.items():
        kept = {key: sides.theirs for key, sides in parts.items() if key[0] == kind and sides.theirs is not None}
        rivals = {key: _rivals(key, part) for key, part in kept.items()}
        my_order, their_order = merge_order(rivals, list(was), list(my_parts), list(their_parts))
        if kept or name in mine or name in theirs:
            merged[name] = [kept[key] for key in their_order]
        if my_order != their_order:
            conflicts.append(Conflict("flow", name, [kept[key] for key in my_order], merged[name]))
    conflicts += [Conflict(kind, part_id, *sides) for (kind, part_id, _), sides in parts.items() if sides.clash]
    return merged, conflicts


def _same(one: object, other: object, *, in_order: bool = False) -> bool:
    """Equal as data: 1 is 1.0, but not true. The order of keys counts inside a node's setting, which may rely on it."""
    if isinstance(one, dict) and isinstance(other, dict):
        keys_agree = list(one) == list(other) if in_order else one.keys() == other.keys()
        return keys_agree and all(_same_at(key, one[key], other[key], in_order=in_order) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(_same(a, b, in_order=in_order) for a, b in zip(one, other, strict=True))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _same_at(key: str, one: object, other: object, *, in_order: bool) -> bool:
    if key == "config" and not in_order and isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_same(one[name], other[name], in_order=True) for name in one)
    return _same(one, other, in_order=in_order)


def _parts(document: Json) -> Parts:
    parts: Parts = {}
    seen = Counter[tuple[Kind, str]]()
    for kind, name in _LISTS.items():
        for part in document.get(name) or ():
            identity = kind, part.get("id") or ""
            parts[*identity, seen[identity]] = part
            seen[identity] += 1
    return parts


def _rivals(key: Key, part: Json) -> Hashable:
    """Names the group within which the part's place changes what a run does: one node's edges, or the ends."""
    if key[0] == "edge":
        return str(part["from"])
    return "end" if part.get("type") == "end" else key


def _merge_part(base: Json | None, mine: Json | None, theirs: Json | None) -> _Sides:
    if base is not None and mine is not None and theirs is not None:
        return _merge_keys(base, mine, theirs)
    if not _edited(base, mine):
        return _Sides(theirs, theirs)
    if not _edited(base, theirs):
        return _Sides(mine, mine)
    return _Sides(mine, theirs)


def _edited(base: Json | None, part: Json | None) -> bool:
    """Moving a part is no edit: tidying the layout must not clash with a deletion."""
    if base is None or part is None:
        return base is not part
    return not _same(base | {"position": None}, part | {"position": None})


def _merge_keys(base: Json, mine: Json, theirs: Json, *, settings: bool = False) -> _Sides:
    merged = _Sides({}, {})
    for key in theirs | mine:
        was, my, their = (side.get(key, _ABSENT) for side in (base, mine, theirs))
        if _same_at(key, was, my, in_order=settings):
            sides = _Sides(their, their)
        elif _same_at(key, was, their, in_order=settings) or (key == "position" and not settings):
            sides = _Sides(my, my)
        elif key in _MERGED_BY_KEY and not settings and (records := _records(was, my, their)):
            sides = _merge_keys(*records, settings=True)
        else:
            sides = _Sides(my, their)
        for result, value in zip(merged, sides, strict=True):
            if value is not _ABSENT:
                result[key] = value
    return merged


def _records(*values: object) -> list[Json] | None:
    """The values, if each has keys; one that is absent counts as empty."""
    records = [
        value if isinstance(value, dict) else {} for value in values if isinstance(value, dict) or value is _ABSENT
    ]
    return records if len(records) == len(values) else None


def _torn_by_deletion(base: Parts, mine: Parts, theirs: Parts) -> set[Key]:
    """The nodes that one side deleted while the other edited or wired them, and all that hangs together with them.

    They go in or out as one, so that neither side is left with an edge to nowhere.
    """
    deleted = {key for key in base if key[0] == "node" and (key in mine) != (key in theirs)}
    attached = defaultdict[Key, list[Key]](list)
    pending: list[Key] = []
    for side in (mine, theirs):
        for key, part in side.items():
            nodes: list[Key] = [("node", part[link], 0) for link in _LINKS[key[0]] if part.get(link)]
            at_stake = [node for node in nodes if node in deleted and node in side]
            for node in at_stake:
                attached[node].append(key)
                attached[key].append(node)
            if (at_stake or key in deleted) and _edited(base.get(key), part):
                pending.append(key)
    return set(connected_to(pending, attached))
