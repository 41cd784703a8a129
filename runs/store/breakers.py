"""Circuit breakers, shared by all workers."""

from django.db.models import F

from flowstudio.sdk import Failure
from runs.driver.world import BreakerNews, circuit_open, now
from runs.models import Breaker


def refusal(flow_id: int, node: str, cooldown: float) -> Failure | None:
    """Once the cooldown is over, one step is let through to try; the others wait for another."""
    breaker = Breaker.objects.filter(flow=flow_id, node=node)
    open_until = breaker.values_list("open_until", flat=True).first()
    if open_until is None or breaker.filter(open_until__lte=now()).update(open_until=now() + int(cooldown * 1000)):
        return None
    return circuit_open()


def record(flow_id: int, news: BreakerNews) -> None:
    breaker = Breaker.objects.filter(flow=flow_id, node=news.node)
    if news.succeeded:
        breaker.delete()
        return
    Breaker.objects.bulk_create([Breaker(flow_id=flow_id, node=news.node, failures=0)], ignore_conflicts=True)
    breaker.update(failures=F("failures") + 1)
    breaker.filter(failures__gte=news.most_failures).update(open_until=now() + int(news.cooldown * 1000))
