"""Whether stored data has a form that this release knows."""

from collections.abc import Iterable
from functools import cache

from django.apps import apps
from django.db import migrations
from django.db.migrations.loader import MigrationLoader

Migration = tuple[str, str]
"""An app's label and the name of one of its migrations."""


def of_installed_apps(applied: Iterable[Migration]) -> list[Migration]:
    """An app that a release has dropped leaves its tables and its migrations behind."""
    return sorted(migration for migration in applied if migration[0] in apps.app_configs)


def unknown_migrations(applied: Iterable[Migration]) -> str:
    """Names those that a newer release made. Empty if there are none."""
    on_disk = _on_disk()
    squashed = {name for migration in on_disk.values() for name in migration.replaces}
    return ", ".join(sorted(".".join(name) for name in applied if name not in on_disk and name not in squashed))


def is_up_to_date(applied: Iterable[Migration]) -> bool:
    """Finding that there is nothing to do takes `migrate` half a second."""
    return _on_disk().keys() <= set(applied)


@cache
def _on_disk() -> dict[Migration, migrations.Migration]:
    return MigrationLoader(None).disk_migrations
