"""Reads one page of a list: its items, and what it says of the next."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from flowstudio.sdk import Failure, HttpReply, Value, say

_NEXT_LINK = re.compile(r"""<([^<>]*)>[^<]*?;\s*rel\s*=\s*"?(?:[^";,<]* )?next(?:[ ";,]|$)""", re.IGNORECASE)
_POINTS_ON = re.compile(
    r"(?!.*(sync|delta|prev)).*(next|cursor|continuation|scroll|marker|page.?token|(\b|has.?)more$|\bafter$)",
    re.IGNORECASE,
)
"""A token for the next sync comes with a last page."""


def items_in(body: Value, path: str) -> list[Value]:
    items = value_at(body, path) if path else body
    if isinstance(items, list):
        return items
    if body is None or (items is None and _has(body, path)):
        return []
    if isinstance(body, dict) and (lists := [name for name, value in body.items() if isinstance(value, list)]):
        problem = say("Say which part of the reply is the list of items. It has: {names}.", names=", ".join(lists))
    else:
        problem = say("The reply has no list of items at “{path}”.", path=path)
    raise Failure("bad_page", problem, field="items_at")


def value_at(value: Value, path: str) -> Value:
    holder, name = _holder(value, path)
    return holder.get(name)


def next_link(reply: HttpReply) -> str:
    link = _NEXT_LINK.search(reply.headers.get("link", ""))
    return link[1] if link else ""


def check_is_last(body: Value, reply: HttpReply, next_at: str) -> None:
    """Many services leave the cursor out of their last page, so only the rest of it tells a misspelt name."""
    if _has(body, next_at):
        return
    if sign := _sign_of_more(body, next_at) or (next_link(reply) and "Link"):
        problem = say(
            "The reply has no “{name}”, but its “{sign}” suggests more pages. Check how the pages are asked for.",
            name=next_at or "Link",
            sign=sign,
        )
        raise Failure("bad_page", problem, field="next_at" if next_at else "paging")


def _sign_of_more(body: Value, sought: str) -> str | None:
    """The path of a value that seems to lead to another page, or whose name is nearly the one that was sought."""
    name = sought.rpartition(".")[2].lower()
    for path in _filled(body):
        if _POINTS_ON.match(path) or get_close_matches(name, [path.rpartition(".")[2].lower()], cutoff=0.8):
            return path
    return None


def _filled(value: Value, above: str = "", depth: int = 3) -> Iterator[str]:
    """Outside any list, so the items' own fields do not count."""
    for name, inner in value.items() if isinstance(value, dict) and depth else ():
        if isinstance(inner, dict):
            yield from _filled(inner, f"{above}{name}.", depth - 1)
        elif inner and not isinstance(inner, list):
            yield above + name


def _has(value: Value, path: str) -> bool:
    holder, name = _holder(value, path)
    return name in holder


def _holder(value: Value, path: str) -> tuple[dict[str, Value], str]:
    """By names with dots between them. A name may hold a dot itself, as `@odata.nextLink` does."""
    while isinstance(value, dict) and path not in value and "." in path:
        name, _, path = path.partition(".")
        value = value.get(name)
    return value if isinstance(value, dict) else {}, path
