"""What a process does before it uses the database."""

import logging
import sys
import time

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection

from flowstudio.accounts.models import Installation, key_fingerprint

logger = logging.getLogger(__name__)

OPEN_FILES = 24_000
"""Each call under way and each waiting caller is a socket; the usual limit of 1,024 would fail them."""

WRONG_KEY = """\
This database was set up with another secret key, so its credentials cannot be read.
Give every process the same FLOWSTUDIO_SECRET_KEY. If the first key was generated, it is in the file secret.key
in the data folder of the first process. If it is lost, run `flowstudio acceptkey`."""


def prepare_database(*, wait: bool = False) -> None:
    """Migrate, and make sure that this process has the installation's key."""
    while True:
        try:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            fingerprint = Installation.load().key_fingerprint
            break
        except OperationalError as error:
            if not wait or connection.vendor == "sqlite":
                raise SystemExit(f"The database cannot be used: {error}") from error
            logger.warning("Waiting for the database: %s", error)
            time.sleep(1)
        finally:
            connection.close()
    if fingerprint != key_fingerprint():
        raise SystemExit(WRONG_KEY)


def prepare_worker() -> None:
    if settings.EMBEDDED:
        raise SystemExit("A separate worker needs REDIS_URL. Without it, `flowstudio serve` runs a worker itself.")
    allow_many_open_files()
    prepare_database(wait=True)


def allow_many_open_files() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has neither the module nor the limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
