"""Fills an empty database from a backup, wholly or not at all."""

from collections.abc import Callable, Iterator
from datetime import datetime
from io import TextIOWrapper
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError  # noqa: N812

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Now
from msgspec import DecodeError, convert, json

from flowstudio.accounts.models import Workspace
from flowstudio.backups import keys, sequences
from flowstudio.backups.archive import FORMAT, MANIFEST, BackupError, Manifest, Table, file_of, models_after
from flowstudio.schema import unknown_migrations
from runs.models import Worker

# `RuntimeError` is how a zip file that was packed again, with a password or by another method, is refused.
_SIGNS_OF_DAMAGE = (BadZipFile, DecodeError, IntegrityError, KeyError, RuntimeError, ValueError, ZlibError)


def restore(path: Path, *, without_key: bool) -> Manifest:
    try:
        with ZipFile(path) as archive:
            manifest = _manifest(archive)
            if not without_key:
                keys.insist_on_key(manifest)
            # SQLite changes tables inside a transaction only while its checks are off. `_load` makes up for that.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _clear_unused_tables()
                _load(archive, manifest)
                keys.adopt(manifest)
    except _SIGNS_OF_DAMAGE as error:
        raise BackupError(f"{path} is not a backup, or is damaged: {error}") from error
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    return manifest


def _manifest(archive: ZipFile) -> Manifest:
    manifest = json.decode(archive.read(MANIFEST), type=Manifest)
    unknown = unknown_migrations(manifest.migrations)
    if unknown or manifest.format != FORMAT:
        raise BackupError(
            f"This backup is of Flow Studio {manifest.version}, and holds what this release does not know "
            f"({unknown or f'format {manifest.format}'}). Restore it with that release or a later one."
        )
    return manifest


def _clear_unused_tables() -> None:
    """A server that was started once has made tables, which may be newer than the backup's."""
    present = set(connection.introspection.table_names())
    recorder = MigrationRecorder(connection)
    ours = {*connection.introspection.django_table_names(), recorder.Migration._meta.db_table}
    if foreign := present - ours - {settings.CACHES["default"]["LOCATION"]}:
        raise BackupError(f"This database has other tables, such as {min(foreign)}. Restore into an empty one.")
    for model in (Workspace, apps.get_model(settings.AUTH_USER_MODEL)):
        if model._meta.db_table in present and model._base_manager.exists():
            raise BackupError(
                "This database holds data, which a restore never overwrites. "
                "Name an empty one in DATABASE_URL, or for SQLite a new folder in FLOWSTUDIO_DATA_DIR."
            )
    if Worker._meta.db_table in present and Worker.objects.filter(expires_at__gt=Now()).exists():
        raise BackupError("Flow Studio is running on this database. Stop its servers and workers first.")
    with connection.schema_editor() as editor:
        for table in present:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load(archive: ZipFile, manifest: Manifest) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    steps = dict.fromkeys(step for name in manifest.migrations if name in graph for step in graph.forwards_plan(name))
    executor.migrate([], plan=[(graph.nodes[step], False) for step in steps])
    stored = models_after(list(steps))
    connection.check_constraints()
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(stored)))  # Migrations may add rows.
    for name, table in manifest.tables.items():
        try:
            _insert(name, table.columns, _rows(archive, stored[name], table))
        except (DataError, IntegrityError, ProgrammingError) as error:
            raise BackupError(f"The database refuses a row of {name}: {error}") from error
        if (rows := stored[name]._base_manager.count()) != table.rows:
            raise BackupError(f"The backup is damaged: it has {rows:,} of the {table.rows:,} rows of {name}.")
        if table.last_id:
            sequences.go_on_after(stored[name], table.last_id)
    connection.check_constraints()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # Or its first plans would be made for empty tables.


def _rows(archive: ZipFile, model: type[models.Model], table: Table) -> Iterator[list[object]]:
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    readers = [_reader(fields[column]) for column in table.columns]
    with TextIOWrapper(archive.open(file_of(model._meta.db_table)), "utf-8", newline="\n") as lines:
        for line in lines:
            values = zip(readers, json.decode(line, type=list), strict=True)
            yield [None if value is None else read(value) for read, value in values]


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], object]:
    """Turns a value from the file into what this database takes."""
    database = transaction.get_connection()
    match field:
        case models.TextField() | models.CharField() | models.IntegerField() | models.BooleanField():
            return lambda value: value
        case models.BinaryField():
            return lambda value: convert(value, bytes)
        case models.DateTimeField():
            return lambda value: database.ops.adapt_datetimefield_value(convert(value, datetime))
        case _:
            return lambda value: field.get_db_prep_save(field.to_python(value), database)


def _insert(table: str, columns: list[str], rows: Iterator[list[object]]) -> None:
    """Through the driver itself: Django's `executemany` keeps every row in memory."""
    quote, driver = connection.ops.quote_name, connection.connection
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            driver.executemany(f"INSERT INTO {target} VALUES ({', '.join('?' * len(columns))})", rows)  # noqa: S608
        else:
            with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
