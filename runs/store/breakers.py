"""Circuit breakers, shared by all workers."""

from collections.abc import Iterable

from flowstudio.sdk import Failure
from runs.driver.circuit import Circuit, circuit_open
from runs.driver.world import BreakerNews, Progress
from runs.models import Breaker
from runs.store.leases import Lease


def refusal(flow_id: int, node: str, cooldown: float) -> Failure | None:
    breaker = Breaker.objects.filter(flow=flow_id, node=node)
    before = Circuit(*breaker.values_list("failures", "open_until").first() or ())
    try:
        after = before.letting_through(cooldown)
    except Failure as failure:
        return failure
    is_first = after == before or breaker.filter(open_until=before.open_until).update(open_until=after.open_until)
    return None if is_first else circuit_open()


def serve(commits: Iterable[tuple[Lease, Progress]]) -> None:
    told = [(lease.flow_id, news) for lease, progress in commits if not lease.test for news in progress.breakers]
    # Always in one order, so that two workers take the breakers' locks alike.
    for flow_id, news in sorted(told, key=lambda each: (each[0], each[1].node)):
        record(flow_id, news)


def record(flow_id: int, news: BreakerNews) -> None:
    if news.succeeded:
        Breaker.objects.filter(flow=flow_id, node=news.node).delete()
        return
    row, _ = Breaker.objects.select_for_update().get_or_create({"failures": 0}, flow_id=flow_id, node=news.node)
    after = Circuit(row.failures, row.open_until).told(news)
    row.failures, row.open_until = after.failures, after.open_until
    row.save()
