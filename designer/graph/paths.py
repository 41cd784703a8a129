"""Walks over a graph of node ids, for validation and the engine alike."""

from collections.abc import Container, Iterable, Mapping

Neighbours = Mapping[str, Iterable[str]]


def reachable(starts: Iterable[str], neighbours: Neighbours, avoiding: Container[str] = ()) -> set[str]:
    """The starts and all that they lead to, never entering a node in `avoiding`."""
    found = {start for start in starts if start not in avoiding}
    frontier = list(found)
    while frontier:
        for neighbour in neighbours[frontier.pop()]:
            if neighbour not in found and neighbour not in avoiding:
                found.add(neighbour)
                frontier.append(neighbour)
    return found
