"""Tells the workers that there is something to take. Many calls make one message, and none waits for the broker."""

import logging
import threading
from collections.abc import Callable
from functools import cache

from celery import current_app
from kombu import Producer, Queue

logger = logging.getLogger(__name__)

WAKE_UPS = Queue("wake-ups", no_ack=True)
"""Bare messages on Celery's broker: a task would cost more, on both sides, than a short run does."""

wake_own_worker: Callable[[], None] | None = None
"""Set while this process has a worker, which needs no message."""


def wake_workers() -> None:
    (wake_own_worker or _sender().set)()


@cache
def _sender() -> threading.Event:
    wanted = threading.Event()
    threading.Thread(target=_send, args=(wanted,), name="wake-ups", daemon=True).start()
    return wanted


def _send(wanted: threading.Event) -> None:
    producer, failing = Producer(current_app.connection_for_write()), False
    while wanted.wait():
        wanted.clear()
        try:
            producer.publish(b"", routing_key=WAKE_UPS.name, content_type="application/data")
            failing = False
        except Exception as error:  # noqa: BLE001 - the workers also poll
            if not failing:
                logger.warning("Workers cannot be woken: %r", error)
            failing = True
