from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from filelock import FileLock

ADVISORY_LOCK = int.from_bytes(b"migrate")


class Command(migrate.Command):
    """Django's `migrate`, one process at a time, so that servers and workers may all start together."""

    def handle(self, *args: Any, **options: Any) -> None:
        on_sqlite = connection.vendor == "sqlite"
        with FileLock(settings.DATA_DIR / "migrate.lock", mode=0o600) if on_sqlite else _advisory_lock():
            super().handle(*args, **options)


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
