"""A run that waits is a row: it needs no message, and no process that remembers it."""

from collections.abc import Iterator

import pytest

from tests.faults.parts import add_worker, is_whole, log_of
from tests.runs.flows import begin, call, end, flow, run, start, subflow, wait
from tests.support.processes import wait_until
from tests.support.servers import Redis
from tests.support.studio import Studio


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres) -> Iterator[Studio]:
    with Redis() as redis, Studio(tmp_path_factory.mktemp("waiting"), postgres, redis) as studio:
        yield studio


def test_a_parent_finishes_once_though_no_message_can_wake_it(cluster, service):
    release = service.hold("/slow")
    child = flow([start(), call("slow", f"{service.url}/slow"), end("from the child")])
    cluster.api.publish(child)
    nodes = [start(), subflow("child", child["key"]), call("pay", f"{service.url}/pay", "POST")]
    parent = begin(cluster.api, cluster.api.publish(flow([*nodes, end("${nodes.child.output}")])))["id"]
    wait_until(lambda: service.calls, "the child's call")
    cluster.workers[-1].terminate()  # It hands the parent over, and stays for the child's answer.
    add_worker(cluster)
    cluster.redis.kill()
    release()

    assert cluster.wait_for_run(parent)["output"] == "from the child"
    assert (len(service.calls_to("/pay")), is_whole(log_of(cluster.api, parent))) == (1, True)
    cluster.redis.start()


def test_a_wait_outlives_its_workers_and_two_new_ones_go_on_once(cluster, service):
    finished = [run(cluster.api, flow([start(), end(number)])) for number in range(5)]
    document = flow([start(), wait("nap", 8), call("pay", f"{service.url}/pay", "POST")])
    sleeper = begin(cluster.api, cluster.api.publish(document))["id"]
    cluster.wait_for_run(sleeper, "waiting")
    for worker in cluster.workers:
        worker.kill()
    cluster.redis.flush()
    cluster.start_worker()
    add_worker(cluster)

    assert (cluster.wait_for_run(sleeper)["status"], len(service.calls)) == ("succeeded", 1)
    assert [cluster.api.get(f"runs/{each['id']}/").json for each in finished] == finished
