"""What the fault tests and the chaos command share."""

import psycopg

from flowstudio.sdk import Json
from tests.support.clients import Api
from tests.support.processes import Process
from tests.support.studio import Studio


def log_of(api: Api, run: int) -> list[Json]:
    page = api.get(f"runs/{run}/log/").expect(200)
    assert not page["more"]
    return page["entries"]


def is_whole(log: list[Json]) -> bool:
    """Numbered without a gap or a repeat, and neither the run nor any step ends twice."""
    ended = [
        entry["seq"] for entry in log if entry["kind"] == "step" and entry.get("status") in {"succeeded", "failed"}
    ]
    return (
        [entry["n"] for entry in log] == list(range(1, len(log) + 1))
        and [entry["n"] for entry in log if entry["kind"] == "end"] == [len(log)]
        and len(ended) == len(set(ended))
    )


def add_worker(studio: Studio) -> Process:
    """Returns once it holds a lease, and so takes runs."""

    def leases() -> set[tuple[int]]:
        with psycopg.connect(studio.env["DATABASE_URL"]) as database:
            return set(database.execute("SELECT id FROM runs_worker"))

    earlier, worker = leases(), studio.start_worker()
    worker.wait_for(lambda: leases() - earlier, "the worker had a lease")
    return worker
