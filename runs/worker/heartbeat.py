"""Keeps a worker's lease alive, from a thread that no run can hold up."""

import logging
import os
import secrets
import socket
import threading
import time

from django.conf import settings
from django.db import Error, connection

from runs.models import Worker
from runs.store import leases

logger = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self) -> None:
        self.worker_id = secrets.randbits(53)
        self._seconds: float = settings.LEASE_SECONDS
        # An embedded worker's name outlasts a restart, so that it can end the lease of the one before it.
        self._home = f"{socket.gethostname()}:{settings.DATA_DIR if settings.EMBEDDED else os.getpid()}"
        self._renewed_at = self._steady_from = float("-inf")
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._beat, name="heartbeat", daemon=True)

    @property
    def is_fresh(self) -> bool:
        """Runs that are claimed now will not be taken for lost."""
        return time.monotonic() - self._renewed_at < self._seconds * 0.6

    @property
    def is_steady(self) -> bool:
        """After an outage every lease has run out, so the others get time to renew theirs before any rescue."""
        return self.is_fresh and time.monotonic() >= self._steady_from

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _beat(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                self._renew()
                pause = self._seconds / 5
            except Error as error:
                logger.warning("The lease could not be renewed: %s", error)
                connection.close()
                pause = min(1, self._seconds / 10)
        try:
            Worker.objects.filter(pk=self.worker_id).delete()
        except Error as error:
            logger.warning("The lease is left to run out: %s", error)
        finally:
            connection.close()

    def _renew(self) -> None:
        is_first, began = self._renewed_at == float("-inf"), time.monotonic()
        if is_first and settings.EMBEDDED:
            # This process has the data folder's lock, so any other worker from here is dead.
            Worker.objects.filter(home=self._home).delete()
        leases.renew(self.worker_id, self._home, self._seconds)
        if is_first and not settings.EMBEDDED:
            logger.info("The worker %s has joined, and takes runs.", self._home)
        if not (is_first or self.is_fresh):
            self._steady_from = time.monotonic() + self._seconds / 2
        self._renewed_at = began
