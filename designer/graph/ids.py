"""Made-up names: a flow's key, and the ids of edges that have none."""

import re
from collections import Counter
from collections.abc import Container
from itertools import count

from flowstudio.sdk import Json

LONGEST_KEY = 100


def is_key(key: str) -> bool:
    return len(key) <= LONGEST_KEY and re.fullmatch(r"[\w.-]+", key) is not None


def key_from_name(name: str) -> str:
    """Letters of any script are kept. There is room left for `unused` to add a number."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))[: LONGEST_KEY - 10].rstrip("-") or "flow"


def unused(wanted: str, taken: Container[str]) -> str:
    if wanted not in taken:
        return wanted
    return next(name for number in count(2) if (name := f"{wanted}-{number}") not in taken)


def with_edge_ids(edges: list[Json]) -> list[Json]:
    """The same file always gives the same ids."""
    taken = {edge["id"] for edge in edges if isinstance(edge.get("id"), str)}
    times = Counter[str]()
    named = []
    for edge in edges:
        if edge.get("id") is None:
            ends = f"{edge.get('from')}-{edge.get('to')}"
            times[ends] += 1
            made_up = {"id": unused(ends if times[ends] == 1 else f"{ends}-{times[ends]}", taken)}
            taken.add(made_up["id"])
            named.append(made_up | edge | made_up)  # the id comes first, and wins over a null one
        else:
            named.append(edge)
    return named
