"""Made-up names: a flow's key, and the ids of edges that have none."""

import re
from collections.abc import Container
from itertools import count

from flowstudio.sdk import Json

LONGEST_KEY = 100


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
    named = []
    for edge in edges:
        if edge.get("id") is None:
            made_up = unused(f"{edge.get('from')}-{edge.get('to')}", taken)
            taken.add(made_up)
            named.append({"id": made_up} | edge | {"id": made_up})
        else:
            named.append(edge)
    return named
