"""The filters that the list of runs, its export and a flow's insights share."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import reduce
from itertools import chain
from operator import or_
from typing import Literal

from django.db.models import Q, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan, Range

from designer.expressions import as_text
from flowstudio.accounts.api import LARGEST_ID, ApiError, WorkspaceView
from flowstudio.accounts.described import filters
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Failure, Phrase, say
from flowstudio.sdk.written import Unclear, read_number
from runs.access import open_to
from runs.finding import marks
from runs.finding.search import Search
from runs.models import Status
from runs.store import terms

TRIGGERS = ["api", "webhook", "form", "schedule", "batch", "test", "subflow", "retry", "failure"]
INPUT = "input."
MOST_INPUT_FILTERS = 10
LARGEST_VERSION = 2**31 - 1

Filter = tuple[Q, marks.Clue]


class FilteringView(WorkspaceView):
    needs = {"GET": Ability.READ}

    def query_choice(self, name: str, choices: list[str]) -> str | None:
        chosen = self.request.query_params.get(name)
        if chosen and chosen not in choices:
            raise refusal(say("{name} must be one of: {choices}.", name=name, choices=", ".join(choices)))
        return chosen

    @filters(
        flow=int,
        parent=int,
        status=Literal[*Status.values],
        since=datetime,
        until=datetime,
        trigger=str,
        outcome=str,
        failed_node=str,
        requester=str,
        edge=str,
        search=str,
    )
    def search(self) -> Search:
        """For the runs that the member may see and that meet every filter in the query. An empty filter is none."""
        given = self.request.query_params
        search = Search([open_to(self.member)], [], self.query_time("since"), self.query_time("until"))
        bounds: dict[str, object] = {"created_at__gte": search.since, "created_at__lt": search.until}
        bounds |= {name: self.query_number(name, 0) for name in ("flow", "parent") if given.get(name)}
        search.conditions += [Q(**{lookup: bound}) for lookup, bound in bounds.items() if bound is not None]

        flow_id = self.kwargs.get("flow_id") or self.query_number("flow", 0)
        within = marks.in_flow(flow_id) if flow_id else marks.in_workspace(self.workspace.pk)
        found = [(Q(**{name: value}), [[marks.fact(within, name, value)]]) for name, value in self._facts()]
        if edge := given.get("edge"):
            found.append((_holds("taken", terms.of_edges([edge])), [[marks.fact(within, "edge", terms.line(edge))]]))
        if text := self._term("search"):
            found.append(_any_of([*_numbered(text), _titled(text), *_has_field(None, text)]))
        for condition, clue in (*found, *self._input_filters()):
            search.conditions.append(condition)
            search.clues.append(clue)
        return search

    def _facts(self) -> Iterator[tuple[str, object]]:
        given = self.request.query_params
        for name, choices in (("status", Status.values), ("trigger", TRIGGERS)):
            if chosen := self.query_choice(name, choices):
                yield name, chosen
        for name in ("outcome", "failed_node", "requester"):
            if text := given.get(name):
                yield name, terms.line(text) or "\n"  # Which no run has, unlike the empty text.
        if test := self.query_choice("test", ["true", "false"]):
            yield "test", test == "true"
        if given.get("version"):
            yield "version__number", self.query_number("version", 0, 1, LARGEST_VERSION)

    def _input_filters(self) -> Iterator[Filter]:
        names = [name for name in self.request.query_params if name.startswith(INPUT)]
        if len(names) > MOST_INPUT_FILTERS:
            raise refusal(say("Runs can be filtered by at most {most} input fields.", most=MOST_INPUT_FILTERS))
        for name in names:
            if text := self._term(name):
                yield _any_of(list(_has_field(name.removeprefix(INPUT), text)))

    def _term(self, name: str) -> str:
        text = self.request.query_params.get(name, "").strip()
        if len(text) > terms.LONGEST_TERM:
            raise refusal(say("Runs can be found by values of up to {most} characters.", most=terms.LONGEST_TERM))
        return text


def refusal(phrase: Phrase) -> ApiError:
    return ApiError(400, "bad_request", phrase)


def _holds(column: str, text: str) -> Q:
    """Not `contains`: on SQLite that ignores the case of ASCII letters."""
    return Q(GreaterThan(StrIndex(column, Value(text)), 0))


def _any_of(alternatives: list[Filter]) -> Filter:
    conditions, clues = zip(*alternatives, strict=True)
    return reduce(or_, conditions), list(chain(*clues))


def _numbered(text: str) -> Iterator[Filter]:
    digits = re.sub(r"^(#|run|运行) ?", "", text, flags=re.IGNORECASE)
    if digits.isdecimal() and int(digits) <= LARGEST_ID:
        yield Q(number=int(digits)), [[marks.number(int(digits))]]


def _titled(text: str) -> Filter:
    found_at, end_of_title = (StrIndex("terms", Value(part)) for part in (terms.folded(text), "\n"))
    return Q(Range(found_at, (Value(1), end_of_title))), [marks.in_title(terms.folded(text))]


def _has_field(name: str | None, text: str) -> Iterator[Filter]:
    """A number may be written as people write it: 8,200.00 finds 8200. 007 is a code, and does not find 7."""
    spellings = {text}
    with suppress(Unclear, Failure):
        if not text.isdecimal() and (number := read_number(text)) is not None:
            spellings.add(as_text(number))
    for spelling in spellings:
        yield _holds("terms", terms.of_field(name, spelling)), [[marks.field(terms.folded(spelling))]]
