"""`/metrics`, for Prometheus. All figures come from the database, so any one server speaks for every process."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import accumulate

from django.conf import settings
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from designer.models import Flow
from flowstudio.accounts.authentication import bearer_token
from flowstudio.accounts.models import Workspace
from runs.models import FINISHED
from runs.operations import overview, usage
from runs.operations.models import Usage


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    if not constant_time_compare(bearer_token(request.headers.get("Authorization", "")) or "", settings.METRICS_TOKEN):
        return HttpResponse(
            "Send FLOWSTUDIO_METRICS_TOKEN.\n", "text/plain", 401, headers={"WWW-Authenticate": "Bearer"}
        )
    try:
        return HttpResponse(generate_latest(Figures()), CONTENT_TYPE_PLAIN_0_0_4)
    except OperationalError:
        return HttpResponse("The database is not answering.\n", "text/plain", 503)


class Figures(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _gauges()
        yield from _counters()


def _gauges() -> Iterator[Metric]:
    yield GaugeMetricFamily("flowstudio_workers", "Workers whose lease holds.", overview.live_workers().count())
    yield GaugeMetricFamily("flowstudio_open_breakers", "Open circuit breakers.", overview.open_breakers().count())
    if (answers := overview.redis_answers()) is not None:
        yield GaugeMetricFamily("flowstudio_redis_up", "Whether this server reaches Redis.", answers)
    runs = GaugeMetricFamily("flowstudio_unfinished_runs", "Runs that have not ended.", labels=["workspace", "state"])
    age = GaugeMetricFamily("flowstudio_queue_age_seconds", "Age of the oldest queued run.", labels=["workspace"])
    for load in overview.loads(Workspace.objects.all()):
        for state in ("queued", "in_memory", "waiting"):
            runs.add_metric([load.slug, state], getattr(load, state))
        age.add_metric([load.slug], (timezone.now() - load.queued_since).total_seconds() if load.queued_since else 0)
    yield from (runs, age)


def _counters() -> Iterator[Metric]:
    ended = CounterMetricFamily("flowstudio_runs_ended", "Runs that ended.", labels=["workspace", "flow", "status"])
    workspaces = defaultdict[str, Counter[str]](Counter)
    flows = _all_time()
    for flow_id, workspace, key in Flow.objects.values_list("pk", "workspace__slug", "key"):
        counts = flows.get(flow_id, Counter())
        workspaces[workspace] += counts
        # A series that first appears at 1 shows no increase, so each starts at 0.
        for status in sorted(FINISHED):
            ended.add_metric([workspace, key, status], counts[f"ended:{status}"])

    totals = {
        measure: CounterMetricFamily(f"flowstudio_{measure}", meaning, labels=["workspace"])
        for measure, meaning in {
            "runs": "Runs that left the queue.",
            "steps": "Steps.",
            "tokens": "Model tokens.",
        }.items()
    }
    calls = CounterMetricFamily("flowstudio_calls", "Calls to the outside.", labels=["workspace", "type"])
    work = HistogramMetricFamily("flowstudio_run_work_seconds", "Working time of ended runs.", labels=["workspace"])
    bounds = [*(str(bound / 1000) for bound in usage.TIME_BOUNDS_MS), "+Inf"]
    for workspace, counts in workspaces.items():
        for measure, total in totals.items():
            total.add_metric([workspace], counts[measure])
        for node_type, count in usage.of_kind(counts, "calls").items():
            calls.add_metric([workspace, node_type], count)
        buckets = zip(bounds, accumulate(counts[measure] for measure in usage.WITHIN), strict=True)
        work.add_metric([workspace], list(buckets), counts["worked_ms"] / 1000)
    yield from (ended, *totals.values(), calls, work)


def _all_time() -> dict[object, Counter[str]]:
    first = usage.first_open_day()
    recent = Usage.objects.filter(flow__in=Flow.objects.all(), day__gte=first)
    flows = usage.summed(recent, by="flow")
    for flow_id, counts in _before(first).items():
        flows[flow_id] += counts
    return flows


@lru_cache(maxsize=1)
def _before(day: date) -> dict[object, Counter[str]]:
    return usage.summed(Usage.objects.filter(day__lt=day), by="flow")
