"""Asks the workers for slow work that a row describes. The row's owner asks again if nothing comes of it."""

import logging
from typing import Any

from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def send(task: Any, *arguments: int) -> None:
    try:
        task.apply_async(arguments, retry=False)
    except OperationalError as error:
        logger.warning("%s%s waits for the broker: %r", task.name, arguments, error)
