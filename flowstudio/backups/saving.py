"""Writes a backup of one moment, while servers and workers go on."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedWriter
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from msgspec import json

from flowstudio import __version__
from flowstudio.accounts.models import Installation, key_fingerprint
from flowstudio.backups import sequences
from flowstudio.backups.archive import MANIFEST, BackupError, Manifest, Table, file_of, is_passing, models_after
from flowstudio.schema import of_installed_apps, unknown_migrations


def save(path: Path, *, with_key: bool) -> Manifest:
    """The file appears only once it is whole, and only its owner can read it."""
    if path.exists():
        raise BackupError(f"{path} exists. Choose another name.")
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    with TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
                manifest = _write(archive, with_key=with_key)
            file.flush()
            os.fsync(file)  # Or a power cut could leave an empty file under the backup's name.
        draft.rename(path)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the same moment, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield


def _write(archive: ZipFile, *, with_key: bool) -> Manifest:
    applied = MigrationLoader(connection).applied_migrations
    migrations = of_installed_apps(applied)
    if unknown := unknown_migrations(migrations):
        raise BackupError(f"A newer release has upgraded this database ({unknown}). Back it up with that one.")
    fingerprint = migrations and Installation.objects.values_list("key_fingerprint", flat=True).first()
    if not fingerprint:
        raise BackupError("This database holds no installation. Check FLOWSTUDIO_DATA_DIR and DATABASE_URL.")
    if with_key and fingerprint != key_fingerprint():
        raise BackupError("This process does not have the installation's secret key. Set FLOWSTUDIO_SECRET_KEY.")
    models = models_after(migrations)
    manifest = Manifest(
        version=__version__,
        made_at=timezone.now(),
        migrations=migrations,
        tables={table: _write_table(archive, model) for table, model in models.items() if not is_passing(model)},
        left_out=sorted({app for app, _ in applied.keys() - migrations}),
        key_fingerprint=fingerprint,
        secret_key=settings.SECRET_KEY if with_key else None,
    )
    archive.writestr(MANIFEST, json.encode(manifest))
    return manifest


def _write_table(archive: ZipFile, model: type[Model]) -> Table:
    fields = model._meta.local_concrete_fields
    table = Table([str(field.column) for field in fields], rows=0, last_id=sequences.last_id(model))
    with BufferedWriter(archive.open(file_of(model._meta.db_table), "w", force_zip64=True)) as file:
        for row in _rows(model, [field.attname for field in fields]):
            file.write(json.encode(row) + b"\n")
            table.rows += 1
    return table


def _rows(model: type[Model], names: list[str]) -> Iterator[Sequence[object]]:
    """One at a time, since a row may hold a large file. `QuerySet.iterator` would make a round trip for each."""
    compiler = model._base_manager.order_by().values_list(*names).query.get_compiler(connection=connection)
    statement, parameters = compiler.as_sql()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(statement, parameters)
            yield from compiler.results_iter([cursor])
        else:
            yield from compiler.results_iter([cursor.stream(statement, parameters)])
