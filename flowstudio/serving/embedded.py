"""The Celery worker that runs inside the server when there is no Redis."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

from flowstudio.celery import app


@contextmanager
def embedded_worker() -> Iterator[None]:
    with _only_server():
        ready = threading.Event()
        worker = app.WorkController(
            ready_callback=lambda _consumer: ready.set(),
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        thread = threading.Thread(target=worker.start, name="celery", daemon=True)
        thread.start()
        while not ready.wait(0.1):
            if not thread.is_alive():
                raise SystemExit("The worker did not start.")
        try:
            yield
        finally:
            worker.stop()


@contextmanager
def _only_server() -> Iterator[None]:
    """An embedded worker takes over every unfinished run when it starts, so there must be no second one."""
    lock = FileLock(settings.DATA_DIR / "server.lock", mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SystemExit(
            f"Another Flow Studio is serving from {settings.DATA_DIR}. Stop it, or set FLOWSTUDIO_DATA_DIR."
        ) from None
    try:
        yield
    finally:
        lock.release()
