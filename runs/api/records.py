"""One run, and what it recorded."""

from itertools import islice
from typing import Any

from django.shortcuts import get_object_or_404
from msgspec import Raw, Struct, json
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from flowstudio.accounts.described import Page, replies
from flowstudio.accounts.errors import not_found
from flowstudio.accounts.redaction import redacted_for
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, Value, from_json, to_json
from runs.api.base import RunBaseView, RunResponse
from runs.api.replies import Run, Step
from runs.engine.history import History
from runs.engine.journal import LARGE_VALUE, restore
from runs.models import WorkflowRun
from runs.store import logs
from runs.store.plans import plan_of

LOG_PAGE_CHARACTERS = 4_000_000
STEPS_PAGE_BYTES = 64 * 2**20


class RecordView(RunBaseView):
    needs = {"GET": Ability.READ}


class RunView(RecordView):
    @replies(Run)
    def get(self, _request: Request, run_id: int) -> Response:
        """Read a run."""
        return RunResponse(self.run(run_id).pk)


class DocumentView(RecordView):
    def get(self, _request: Request, run_id: int) -> Response:
        """Read the flow as it was for a run."""
        return Response({"document": Raw(self.run(run_id).version.document)})


class LogView(RecordView):
    def get(self, _request: Request, run_id: int) -> Response:
        """Read a run's log entries after a number."""
        lines, more = logs.page(self.run(run_id).pk, self.query_number("after", 0), LOG_PAGE_CHARACTERS)
        return Response({"entries": [Raw(line) for line in lines], "more": more})


class StepsView(RecordView):
    @replies(Page[Step])
    def get(self, request: Request, run_id: int) -> Response:
        """List a run's steps, oldest first."""
        run, after = self.run(run_id), self.query_number("after", 0, 0, 2**31)
        steps, more = _steps(run, after, self.query_number("limit", 1000, 1, 10_000))
        following = replace_query_param(request.build_absolute_uri(), "after", steps[-1]["seq"]) if more else None
        return Response({"results": steps, "next": following})


class _Head(Struct):
    """Enough of an entry to tell whether a page needs it."""

    kind: str
    seq: int = 0
    status: str = ""
    loop: Any = None


_read_head = json.Decoder(_Head).decode


def _steps(run: WorkflowRun, after: int, limit: int) -> tuple[list[Json], bool]:
    """Reads the log only as far as the page's last step goes on, and loads only the page's large values."""
    history, load = History(plan_of(run.version_id)), logs.large_values(run.pk)
    last, newest, size, more = after + limit, 0, 0, False
    unfinished: set[int] = set()
    for line in logs.lines(run.pk):
        head = _read_head(line)
        seq = head.seq if head.kind == "step" else 0
        if after < seq <= last:
            entry = from_json(line)
            newest = max(newest, seq)
            size += sum(aside["size"] for aside in entry.get("aside", ()))
            step = history.add(restore(entry, load))
            (unfinished.discard if step and step["finished_at"] else unfinished.add)(seq)
            if size > STEPS_PAGE_BYTES:
                last = min(last, newest)
        elif head.kind == "end" or (head.loop and not more and head.status == "running"):
            history.add(from_json(line))  # A loop or a pass that the page's steps may be in.
        more |= seq > last
        if more and not unfinished:
            break
    return [step for seq, step in history.steps.items() if after < seq <= last], more


class ValueView(RecordView):
    def get(self, request: Request, run_id: int, digest: str) -> Response:
        """Read a slice of a large value."""
        stored = get_object_or_404(self.run(run_id).large_values, digest=digest)
        value: Any = from_json(redacted_for(self.member, stored.text))  # A slice could cut an address in two.
        try:
            for key in from_json(request.query_params.get("path", "[]")):
                value = value[key]
        except (LookupError, TypeError, ValueError):
            raise not_found() from None
        first = self.query_number("offset", 0, maximum=2**31)
        below = first + self.query_number("limit", 100, 1, 1_000_000)
        return Response(_slice(value, first, below))


def _slice(value: Value, first: int, below: int) -> Json:
    """Members that are large themselves are left null, to be opened by `path`."""
    members: Any
    match value:
        case dict():
            kind, members = "object", dict(islice(value.items(), first, below))
        case list():
            kind, members = "list", value[first:below]
        case str():
            return {"kind": "text", "total": len(value), "value": value[first:below]}
        case _:
            return {"kind": "value", "total": 1, "value": value}
    aside = []
    for key in members if kind == "object" else range(len(members)):
        if (size := len(to_json(members[key]))) > LARGE_VALUE:
            members[key] = None
            aside.append({"path": [key], "size": size})
    return {"kind": kind, "total": len(value), "value": members, "aside": aside}
