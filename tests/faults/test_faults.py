"""Each fault strikes real processes while one run is in the middle of a GET and another of a POST."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator

import pytest
from aiohttp import web

from tests.faults.parts import add_worker, is_whole, log_of
from tests.runs import flows
from tests.support.processes import Process, wait_until
from tests.support.servers import Postgres, Redis
from tests.support.service import Service
from tests.support.studio import ENDINGS, Studio

LEASE_SECONDS = 4
ONCE_EACH = {"/before": 2, "/GET": 1, "/POST": 1, "/after": 2}
AFTER_A_CRASH = {"/before": 2, "/GET": 2, "/POST": 1, "/after": 1}


class Runs:
    """Two runs that each POST, make a call that the service holds, and POST again."""

    def __init__(self, studio: Studio, service: Service, **held_settings: str) -> None:
        self._studio, self._service = studio, service
        self._releases = [service.hold("/GET"), service.hold("/POST")]
        self.ids = [self._start(method, held_settings) for method in ("GET", "POST")]
        wait_until(lambda: service.calls_to("/GET") and service.calls_to("/POST"), "both calls to be in flight")

    def _start(self, method: str, held_settings: dict[str, str]) -> int:
        url = self._service.url
        steps = [call("before", "POST", url), call(method, method, url, **held_settings), call("after", "POST", url)]
        return start(self._studio, *steps)

    def answer(self) -> None:
        for release in self._releases:
            release()

    def outcomes(self) -> list[str]:
        return [outcome(self._studio, run) for run in self.ids]

    def logs(self) -> list[object]:
        return [log_of(self._studio.api, run) for run in self.ids]

    def calls(self) -> Counter[str]:
        return Counter(call.path for call in self._service.calls)


def call(name: str, method: str, url: str, **settings: str) -> dict:
    return flows.node(name, "http", config={"method": method, "url": f"{url}/{name}", **settings}, timeout=120)


def start(studio: Studio, *steps: dict) -> int:
    return flows.begin(studio.api, studio.api.publish(flows.flow([flows.start(), *steps])))["id"]


def add_credential(studio: Studio, name: str, service: Service, **more: float) -> int:
    credential = {"name": name, "kind": "bearer", "hosts": [service.url], "secrets": {"token": "sk_4242"}, **more}
    return studio.api.post("credentials/", credential).expect(201)["id"]


def outcome(studio: Studio, run: int) -> str:
    ended = studio.wait_for_run(run)
    assert is_whole(log_of(studio.api, run))
    return ended["error"]["code"] if ended["error"] else ended["status"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory) -> Iterator[Studio]:
    """With the crashing node installed as any plug-in is: by an entry point."""
    folder = tmp_path_factory.mktemp("faults")
    package = folder / "crashing_node-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: crashing-node\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[flowstudio.nodes]\ncrash = tests.faults.crashing_node:NODE\n")
    env = {"PYTHONPATH": str(folder), "FLOWSTUDIO_LEASE_SECONDS": str(LEASE_SECONDS)}
    with Postgres() as postgres, Redis() as redis, Studio(folder, postgres, redis, **env) as studio:
        yield studio


@pytest.fixture
def worker(cluster: Studio) -> Process:
    """The only one that is running."""
    *others, last = [worker for worker in cluster.workers if worker.running] or [add_worker(cluster)]
    for other in others:
        other.kill()
    return last


def test_a_killed_workers_runs_go_on_elsewhere_and_a_cut_off_post_is_left_to_a_person(cluster, worker, service):
    runs = Runs(cluster, service)
    worker.kill()
    runs.answer()
    add_worker(cluster)
    assert (runs.outcomes(), runs.calls()) == (["succeeded", "outcome_unknown"], AFTER_A_CRASH)
    assert len({call.headers["Idempotency-Key"] for call in service.calls_to("/GET")}) == 1


def test_an_embedded_server_takes_its_runs_up_again_without_waiting_for_the_lease(tmp_path, service):
    with Studio(tmp_path, FLOWSTUDIO_LEASE_SECONDS="3600") as studio:
        runs = Runs(studio, service)
        studio.server.kill()
        runs.answer()
        studio.start_server()
        assert (runs.outcomes(), runs.calls()) == (["succeeded", "outcome_unknown"], AFTER_A_CRASH)


def test_sigterm_hands_runs_over_between_steps_and_fails_none(cluster, worker, service):
    runs = Runs(cluster, service)
    worker.terminate()
    add_worker(cluster)
    assert worker.running
    runs.answer()
    assert worker.wait() == 0
    assert (runs.outcomes(), runs.calls()) == (["succeeded", "succeeded"], ONCE_EACH)


def test_sigterm_hands_over_a_post_that_is_still_waiting_for_its_turn(cluster, worker, service):
    credential = add_credential(cluster, "Capped", service, calls_per_second=0.01)
    payment = call("pay", "POST", service.url, credential="Capped")
    assert outcome(cluster, start(cluster, payment)) == "succeeded"
    waiting = start(cluster, payment)
    wait_until(lambda: any(entry.get("node") == "pay" for entry in log_of(cluster.api, waiting)), "its step to start")
    assert (worker.stop(), len(service.calls)) == (0, 1)
    cluster.api.patch(f"credentials/{credential}/", {"calls_per_second": None}).expect(200)
    add_worker(cluster)
    assert (outcome(cluster, waiting), len(service.calls)) == ("succeeded", 2)


def test_a_worker_that_wakes_after_its_lease_ran_out_records_and_calls_nothing(cluster, worker, service):
    runs = Runs(cluster, service)
    worker.freeze()
    runs.answer()
    successor = add_worker(cluster)
    assert runs.outcomes() == ["succeeded", "outcome_unknown"]
    logs = runs.logs()
    worker.thaw()
    wait_until(lambda: all(f"Run {run} has gone" in worker.log for run in runs.ids), "the worker to give up its runs")
    assert (runs.logs(), runs.calls()) == (logs, AFTER_A_CRASH)

    successor.kill()
    assert outcome(cluster, start(cluster)) == "succeeded"


def test_runs_start_and_go_on_while_redis_is_flushed_killed_and_restarted(cluster, worker, service):
    runs = Runs(cluster, service)
    sleeper = start(cluster, flows.wait("nap", 2))
    cluster.redis.flush()
    cluster.redis.kill()
    runs.answer()
    assert (runs.outcomes(), runs.calls()) == (["succeeded", "succeeded"], ONCE_EACH)
    assert [outcome(cluster, run) for run in (sleeper, start(cluster))] == ["succeeded", "succeeded"]
    cluster.redis.start()
    assert outcome(cluster, start(cluster)) == "succeeded"
    assert worker.running


def test_answers_that_come_while_postgresql_is_down_past_the_lease_are_kept(cluster, worker, service):
    add_credential(cluster, "Shop", service)
    runs = Runs(cluster, service, credential="Shop")
    add_worker(cluster)  # It must not take the first one for dead.
    cluster.postgres.kill()
    runs.answer()
    time.sleep(LEASE_SECONDS + 1)
    cluster.postgres.start()
    assert (runs.outcomes(), runs.calls()) == (["succeeded", "succeeded"], ONCE_EACH)
    assert outcome(cluster, start(cluster, call("signed", "POST", service.url, credential="Shop"))) == "succeeded"


def test_a_run_that_keeps_killing_workers_fails_alone(cluster, worker, service):
    async def answer_slowly(_request):
        await asyncio.sleep(0.5)
        return web.Response()

    service.hold("/neighbour")
    neighbours = [start(cluster, call("neighbour", "GET", service.url)) for _ in range(3)]
    wait_until(lambda: len(service.calls) == 3, "the neighbours' calls")
    service.handle("/neighbour", answer_slowly)
    culprit = start(cluster, flows.node("crash", "crash"))

    def has_ended_under_supervision() -> bool:
        if not any(worker.running for worker in cluster.workers):
            cluster.start_worker()
        return cluster.api.get(f"runs/{culprit}/").json["status"] in ENDINGS

    wait_until(has_ended_under_supervision, "the run to be stopped", timeout=120)
    assert [outcome(cluster, run) for run in (culprit, *neighbours)] == ["kept_crashing", *["succeeded"] * 3]
