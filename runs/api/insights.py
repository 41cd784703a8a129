"""A flow's runs, summed up: over time, by outcome, by edge and by node."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from math import ceil
from statistics import median

from django.db.models import Q
from rest_framework.request import Request
from rest_framework.response import Response

from designer.access import flows_hidden_from
from designer.api.base import FlowBaseView
from flowstudio.sdk import Json, from_json, say
from runs.api.filters import INPUT, FilteringView, refusal
from runs.finding.models import TALLY_PERIOD
from runs.finding.search import Search
from runs.finding.sums import Way, period_start, ways
from runs.models import WorkflowRun
from runs.store import logs, terms

INTERVALS = {"hour": timedelta(hours=1), "day": timedelta(days=1)}
USUAL_PERIOD = timedelta(days=30)
MOST_INTERVALS = 400
MOST_TIMED_RUNS = 100
MOST_TIMED_CHARACTERS = 1_000_000
NOT_TALLIED = ("parent", "requester", "search", INPUT)


class InsightsView(FilteringView, FlowBaseView):
    def get(self, _request: Request, flow_id: int) -> Response:
        """Sum up a flow's runs."""
        search, now = self.search(), datetime.now(UTC)
        since = search.since = search.since or period_start(now - USUAL_PERIOD) + TALLY_PERIOD
        until = search.until or now
        interval = INTERVALS[self.query_choice("interval", list(INTERVALS)) or "day"]
        count = ceil((until - since) / interval)
        if not 0 < count <= MOST_INTERVALS:
            raise refusal(say("The period must be from 1 to {most} intervals long.", most=MOST_INTERVALS))
        search.conditions.append(Q(flow=self.flow(flow_id).pk, created_at__gte=since, created_at__lt=until))
        counted = ways(search, since, interval, tallies_will_do=self._tallies_will_do())
        series = [{"at": since + place * interval, **row} for place, row in enumerate(_series(counted, count))]
        return Response({"since": since, "until": until, "series": series, **_totals(counted), **_step_times(search)})

    def _tallies_will_do(self) -> bool:
        """They know nothing of single runs: not their input, nor whether they got data from a hidden flow."""
        asks_more = any(text and name.startswith(NOT_TALLIED) for name, text in self.request.query_params.items())
        return not (asks_more or flows_hidden_from(self.member).exists())


def _series(counted: list[Way], count: int) -> list[Json]:
    statuses, timed, took = [Counter[str]() for _ in range(count)], [0] * count, [0.0] * count
    for way in counted:
        place = min(int(way.interval), count - 1)  # SQLite rounds a time to milliseconds.
        statuses[place][way.status] += way.runs
        if way.status == "succeeded":
            timed[place] += way.timed
            took[place] += way.total_ms or 0
    return [
        {
            "runs": runs.total(),
            "failed": runs["failed"],
            "succeeded": runs["succeeded"],
            "timed": whole,
            "mean_ms": total / whole if whole else None,
        }
        for runs, whole, total in zip(statuses, timed, took, strict=True)
    ]


def _totals(counted: list[Way]) -> Json:
    outcomes, failures, paths, edges = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    for way in counted:
        outcomes[way.outcome] += way.runs
        failures[way.failed_node] += way.runs
        paths[way.taken] += way.runs
    for taken, count in paths.items():
        edges.update(dict.fromkeys(terms.edges_in(taken), count))
    del outcomes[""], failures[""]
    return {
        "outcomes": [{"outcome": outcome, "runs": count} for outcome, count in outcomes.most_common()],
        "failures": [{"node": node, "runs": count} for node, count in failures.most_common()],
        "edges": [{"edge": edge, "runs": count} for edge, count in edges.most_common()],
    }


def _step_times(search: Search) -> Json:
    """Only the logs know how long steps took, so these come from the latest runs."""
    latest = search.newest(WorkflowRun.objects.exclude(finished_at=None), MOST_TIMED_RUNS)
    times: dict[str, list[int]] = defaultdict(list)
    timed, room = 0, MOST_TIMED_CHARACTERS
    for run_id in latest:
        lines, more = logs.page(run_id, 0, room)
        _time_steps(lines, times)
        timed, room = timed + 1, room - sum(map(len, lines))
        if more:
            break
    nodes = [{"node": node, "steps": len(took), "median_ms": median(took)} for node, took in times.items()]
    return {"timed_runs": timed, "times": nodes}


def _time_steps(lines: list[str], times: dict[str, list[int]]) -> None:
    first_entries: dict[int, Json] = {}
    for entry in map(from_json, lines):
        if entry["kind"] == "step":
            first = first_entries.setdefault(entry["seq"], entry)
            if entry["status"] in ("succeeded", "failed") and not entry.get("reused"):
                times[first["node"]].append(entry["at"] - first["at"])
