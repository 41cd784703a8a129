"""What a process does before it uses the database."""

import gc
import logging
import sys
import time

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from flowstudio.accounts.models import Installation, key_fingerprint
from flowstudio.environment import KEY_VARIABLE, place_of_key
from flowstudio.schema import Migration, is_up_to_date, of_installed_apps, unknown_migrations
from runs.operations.overview import redis_answers

logger = logging.getLogger(__name__)

OPEN_FILES = 24_000
"""Each call under way and each waiting caller is a socket; the usual limit of 1,024 would fail them."""

WRONG_KEY = """\
This database was set up with another secret key than the one in {place}, so its credentials cannot be read.
Give every process the same FLOWSTUDIO_SECRET_KEY. If the first key was generated, it is in the file secret.key
in the data folder of the first process. If it is lost, run `flowstudio acceptkey`."""
NEWER_DATABASE = """\
This database was upgraded by a newer release ({unknown}), and this one could damage it.
Install that release again, or restore a backup from before the upgrade."""


def prepare_database(*, wait: bool = False) -> None:
    """Migrate, and make sure that this process has the installation's key."""
    while True:
        try:
            applied = of_installed_apps(MigrationRecorder(connection).applied_migrations())
            _check_database(applied)
            if not applied and connection.vendor == "sqlite":
                logger.info("Setting up a new installation on SQLite, in %s.", settings.DATA_DIR)
            if not is_up_to_date(applied):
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
        missing = "" if place_of_key() == KEY_VARIABLE else f"{KEY_VARIABLE} is not set. "
        raise SystemExit(missing + WRONG_KEY.format(place=place_of_key()))


def _check_database(applied: list[Migration]) -> None:
    if unknown := unknown_migrations(applied):
        raise SystemExit(NEWER_DATABASE.format(unknown=unknown))
    if connection.vendor == "postgresql" and connection.connection.info.parameter_status("server_encoding") != "UTF8":
        raise SystemExit("DATABASE_URL names a database that cannot hold all text. Create it with ENCODING 'UTF8'.")


def warn_of_weak_spots() -> None:
    """What several processes can run with, but should not."""
    if redis_answers() is False:
        logger.warning("Redis does not answer at REDIS_URL. Runs go on, but start and show a little later.")
    if not settings.EMBEDDED and place_of_key() != KEY_VARIABLE:
        logger.warning("%s is not set. Processes on other hosts need the key in %s.", KEY_VARIABLE, place_of_key())


def prepare_worker() -> None:
    if settings.EMBEDDED:
        raise SystemExit("A separate worker needs REDIS_URL. Without it, `flowstudio serve` runs a worker itself.")
    allow_many_open_files()
    prepare_database(wait=True)
    warn_of_weak_spots()
    tune_interpreter()


def tune_interpreter() -> None:
    # What was loaded at start lives for ever, and most of what a run makes is gone before 20,000 more objects are.
    gc.freeze()
    gc.set_threshold(20_000)
    # The database threads need the interpreter many times in a transaction; by default each would wait 5 ms.
    sys.setswitchinterval(0.0005)


def allow_many_open_files() -> None:
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has neither the module nor the limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
