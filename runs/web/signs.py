"""Whether a reply that seems to be a list's last page says otherwise.

Many services leave the cursor out of their last page, so its absence cannot tell a misspelt name from a short list.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from flowstudio.sdk import Value

_POINTS_ON = re.compile(
    r"(?!.*(sync|delta|prev)).*(next|cursor|continuation|scroll|marker|page.?token|(\b|has.?)more$|\bafter$)",
    re.IGNORECASE,
)
"""A token for the next sync comes with a last page."""


def sign_of_more(body: Value, sought: str) -> str | None:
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
