"""How large a value that a person hands to a run may be."""

from designer.graph.limits import MOST_LEVELS, too_large
from flowstudio.accounts.api import ApiError
from flowstudio.sdk import say, to_json


def checked_text(value: object, most_bytes: int) -> str:
    """The value as JSON text."""
    if too_large({"value": value}) or len(text := to_json(value)) > most_bytes:
        size = f"{most_bytes // 1000:,}"
        phrase = say("The value can be up to {size} kB, and {levels} levels deep.", size=size, levels=MOST_LEVELS)
        raise ApiError(400, "too_large", phrase)
    return text.decode()
