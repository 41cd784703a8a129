"""Backtests, and comparing a run with another or with what a draft would have done."""

from typing import Annotated

from django.db.models import Count, Min
from django.shortcuts import get_object_or_404
from msgspec import Meta, Raw, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from designer.access import flows_for
from designer.api.base import FlowBaseView
from flowstudio.accounts.api import ApiError
from flowstudio.accounts.errors import not_found
from flowstudio.accounts.roles import Ability
from flowstudio.sdk import Json, from_json, say
from runs.access import open_to, runs_hidden_from
from runs.api.base import RunBaseView
from runs.api.presentation import shown_runs, summaries
from runs.debugger import backtests
from runs.debugger.comparison import compare
from runs.debugger.models import Backtest
from runs.debugger.records import tape_of, trace_of
from runs.debugger.replay import replay
from runs.debugger.verdicts import Cause, judge, parting
from runs.models import FINISHED
from runs.store.plans import plan_of


class NewBacktest(Struct, forbid_unknown_fields=True):
    last: Annotated[int, Meta(ge=1, le=backtests.MOST_RUNS)] = 500
    of_tests: bool = False


class BacktestsView(FlowBaseView):
    needs = {"POST": Ability.EDIT}

    def post(self, _request: Request, flow_id: int) -> Response:
        """Start a backtest of the draft against recorded runs."""
        flow, body = self.flow(flow_id), self.body(NewBacktest)
        backtest = backtests.start(flow, open_to(self.member), body.last, of_tests=body.of_tests)
        return Response(_backtest_json(backtest), status=201)


class BacktestBaseView(RunBaseView):
    needs = {"GET": Ability.READ}

    def backtest(self, backtest_id: int) -> Backtest:
        ours = Backtest.objects.filter(flow__in=flows_for(self.member)).select_related("flow", "draft")
        backtest = get_object_or_404(ours.defer("draft__document"), pk=backtest_id)
        if runs_hidden_from(self.member).filter(pk__in=from_json(backtest.runs)).exists():
            raise not_found()
        return backtest


class BacktestView(BacktestBaseView):
    def get(self, _request: Request, backtest_id: int) -> Response:
        """Read a backtest, with its counts so far."""
        backtest = self.backtest(backtest_id)
        backtests.revive(backtest)
        return Response(_backtest_json(backtest))


class DraftView(BacktestBaseView):
    def get(self, _request: Request, backtest_id: int) -> Response:
        """Read the draft as it was for a backtest."""
        return Response({"document": Raw(self.backtest(backtest_id).draft.document)})


class FoundRunsView(BacktestBaseView):
    def get(self, request: Request, backtest_id: int) -> Response:
        """List the runs that a backtest found changed or unknown."""
        findings = self.backtest(backtest_id).findings.all()
        if request.query_params.get("group"):
            findings = findings.filter(cause=get_object_or_404(findings, pk=self.query_number("group", 0)).cause)
        return self.page(shown_runs().filter(pk__in=findings.values("run")), summaries)


class WouldBeView(BacktestBaseView):
    """A replay gives the same every time, so it is made again and not stored."""

    def get(self, _request: Request, backtest_id: int, run_id: int) -> Response:
        """Compare a run with what the draft would have done."""
        backtest = self.backtest(backtest_id)
        run = get_object_or_404(backtest.flow.runs.filter(pk__in=from_json(backtest.runs)), pk=run_id)
        tape = tape_of(run)
        replayed = replay(tape, plan_of(backtest.draft_id), from_json(backtest.env))
        verdict, cause = judge(tape.trace, replayed)
        gap = replayed.gap and Cause(replayed.gap.reason, replayed.gap.step).as_json()
        return Response({"verdict": verdict, "gap": gap} | compare(tape.trace, replayed.trace, cause))


class ComparisonView(RunBaseView):
    needs = {"GET": Ability.READ}

    def get(self, _request: Request, run_id: int, other_id: int) -> Response:
        """Compare two finished runs of one flow."""
        runs = self.run(run_id), self.run(other_id)
        if runs[0].flow_id != runs[1].flow_id:
            raise ApiError(400, "other_flow", say("Only runs of the same flow can be compared."))
        if any(run.status not in FINISHED for run in runs):
            raise ApiError(409, "still_running", say("Runs can be compared once both have ended."))
        before, after = map(trace_of, runs)
        return Response(compare(before, after, parting(before, after)))


def _backtest_json(backtest: Backtest) -> Json:
    # A worker may have stored more since the row was read. The counts must still add up.
    newest_unchecked = from_json(backtest.runs)[backtest.checked] if backtest.checked < backtest.total else 0
    found = backtest.findings.filter(run__gt=newest_unchecked).values("verdict", "cause")
    groups = list(found.annotate(group=Min("pk"), count=Count("pk")).order_by("verdict", "-count", "group"))
    counts = {
        verdict: sum(group["count"] for group in groups if group["verdict"] == verdict)
        for verdict in ("changed", "unknown")
    }
    return {
        "id": backtest.pk,
        "flow": backtest.flow_id,
        "flow_name": backtest.flow.name,
        "status": backtest.status,
        "created_at": backtest.created_at,
        "outdated": backtest.draft.digest != backtest.flow.digest,
        "of_tests": backtest.of_tests,
        "total": backtest.total,
        "same": backtest.checked - sum(counts.values()),
        **counts,
        "groups": [
            {"id": group["group"], "verdict": group["verdict"], "count": group["count"], "cause": Raw(group["cause"])}
            for group in groups
        ],
    }
