"""Three-way merge of the order of a list."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def merge_order(groups: Mapping[T, Hashable], base: list[T], mine: list[T], theirs: list[T]) -> tuple[list[T], list[T]]:
    """The keys of `groups` in order, twice: with my side winning, and with theirs.

    Order matters only within a group, so the two differ only where both sides reordered the same group.
    """
    was, my, their = ([item for item in side if item in groups] for side in (base, mine, theirs))
    places = _merge(was, my, their)[1]
    was_by_group, my_by_group, their_by_group = (_grouped(side, groups) for side in (was, my, their))
    merged = {
        group: _merge(was_by_group[group], my_by_group[group], their_by_group[group]) for group in set(groups.values())
    }

    def filled(side: int) -> list[T]:
        queues = {group: iter(orders[side]) for group, orders in merged.items()}
        return [next(queues[groups[item]]) for item in places]

    return filled(0), filled(1)


def _grouped(items: list[T], groups: Mapping[T, Hashable]) -> defaultdict[Hashable, list[T]]:
    grouped = defaultdict[Hashable, list[T]](list)
    for item in items:
        grouped[groups[item]].append(item)
    return grouped


def _merge(base: list[T], mine: list[T], theirs: list[T]) -> tuple[list[T], list[T]]:
    shared = set(base) & set(mine) & set(theirs)
    was, my, their = ([item for item in side if item in shared] for side in (base, mine, theirs))
    if my in (was, their):
        return (_weave(theirs, mine),) * 2
    if their == was:
        return (_weave(mine, theirs),) * 2
    return _weave(mine, theirs), _weave(theirs, mine)


def _weave(lead: list[T], other: list[T]) -> list[T]:
    """The lead's order. What only the other has goes before the item that follows it there, or else last."""
    known = set(lead)
    before: dict[T, list[T]] = {}
    added: list[T] = []
    for item in other:
        if item in known:
            before[item], added = added, []
        else:
            added.append(item)
    return [each for item in lead for each in (*before.get(item, ()), item)] + added
