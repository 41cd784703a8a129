"""Sends any number of rows to the database as one JSON parameter."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import connection

from flowstudio.sdk import to_json_text

IS_POSTGRESQL = connection.vendor == "postgresql"
SKIP_LOCKED = "FOR NO KEY UPDATE SKIP LOCKED" if IS_POSTGRESQL else ""


def table(**columns: str) -> str:
    """A table `given`, read from one parameter that holds a JSON list of objects. Columns map to PostgreSQL types."""
    if IS_POSTGRESQL:
        declared = (f'"{name}" {kind}' for name, kind in columns.items())
        return f"json_to_recordset(%s::json) AS given({', '.join(declared)})"
    picks = ", ".join(f"json_extract(value, '$.{name}') AS \"{name}\"" for name in columns)
    return f"(SELECT {picks} FROM json_each(%s)) AS given"


def among(ids: Iterable[int]) -> str:
    """For `IN`. Only whole numbers are ever written into a statement."""
    return f"({','.join(f'{number:d}' for number in ids) or 'NULL'})"


def query(statement: str, *parameters: object) -> list[Any]:
    values: Sequence[Any] = [to_json_text(value) if isinstance(value, list) else value for value in parameters]
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def timestamp() -> str:
    """Now, as Django writes it to SQLite. PostgreSQL reads that too, in the connection's zone: UTC."""
    return str(datetime.now(UTC).replace(tzinfo=None))
