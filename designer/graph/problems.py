"""What validation reports: a problem, where it is, and the edits that would mend it."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, TypedDict, Unpack

from flowstudio.sdk import Json, Phrase, say

MOST_CANDIDATES = 200
"""Looking for the nearest of more names than this, for every problem, would hold up an autosave."""


@dataclass(frozen=True, slots=True)
class Fix:
    """Edits that the designer applies in one click."""

    label: Phrase
    edits: list[Json]


class Place(TypedDict, total=False):
    node: str
    edge: str
    field: str
    """A setting of the node's type, or else a key of the node, the edge or the flow."""
    position: int | None
    """Where in the field's text, from 0."""


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    severity: Literal["error", "warning"]
    phrase: Phrase
    place: Place
    fix: Fix | None = None

    def as_json(self) -> Json:
        place = {key: value for key, value in self.place.items() if value is not None}
        fix = {"fix": {"label": self.fix.label.as_json(), "edits": self.fix.edits}} if self.fix else {}
        return {"code": self.code, "severity": self.severity, **self.phrase.as_json(), **place, **fix}


def error(code: str, phrase: Phrase, fix: Fix | None = None, **place: Unpack[Place]) -> Problem:
    return Problem(code, "error", phrase, place, fix)


def warning(code: str, phrase: Phrase, fix: Fix | None = None, **place: Unpack[Place]) -> Problem:
    return Problem(code, "warning", phrase, place, fix)


def set_node(label: Phrase, node_id: str, /, **values: object) -> Fix:
    """A value of `None` removes its key."""
    return Fix(label, [{"op": "set_node", "id": node_id, "values": values}])


def set_edge(label: Phrase, edge_id: str, /, **values: object) -> Fix:
    return Fix(label, [{"op": "set_edge", "id": edge_id, "values": values}])


def remove_node(node_id: str) -> Fix:
    return Fix(say("Remove this node"), [{"op": "remove_node", "id": node_id}])


def remove_edge(edge_id: str) -> Fix:
    return Fix(say("Remove this edge"), [{"op": "remove_edge", "id": edge_id}])


def nearest(word: str, known: Collection[str]) -> str | None:
    if len(known) > MOST_CANDIDATES:
        return None
    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), by_folded, n=1)
    return by_folded[matches[0]] if matches else None


def suggesting(sentence: Phrase, guess: str | None) -> Phrase:
    return say("{sentence} Did you mean “{guess}”?", sentence=sentence, guess=guess) if guess else sentence


def about(subject: Phrase | str, sentence: Phrase) -> Phrase:
    return say("{subject}: {sentence}", subject=subject, sentence=sentence)
