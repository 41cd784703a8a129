"""MySQL and MariaDB. Some statements and tables ignore the transaction, so a change counts as sent from its start."""

import re
from collections.abc import Callable
from contextlib import closing
from decimal import Decimal
from functools import partial
from typing import cast

import asyncmy
from asyncmy.constants import CLIENT, ER, FIELD_TYPE
from asyncmy.cursors import SSCursor
from asyncmy.errors import MySQLError

from flowstudio.outbound import faults
from flowstudio.outbound.credentials import Credential
from flowstudio.outbound.databases.rows import Rows
from flowstudio.outbound.databases.statements import Statement, changes_in_a_read, refused, tokens_of
from flowstudio.outbound.dialling import CONNECT_SECONDS, Dialler
from flowstudio.outbound.wire import Progress
from flowstudio.sdk import Failure, OutsideFailure, Query, QueryResult, Value, from_json

_READ_ONLY_TRANSACTION = 1792
_DRIVER_CODES = range(2000, 3000)
_SERVER_GONE = frozenset({ER.SERVER_SHUTDOWN, 1927})
_PASSING = frozenset({ER.LOCK_DEADLOCK, ER.LOCK_WAIT_TIMEOUT, 1969, 3024})  # The last two are timeouts.
_NOT_ADMITTED = frozenset({ER.ACCESS_DENIED_ERROR, ER.DBACCESS_DENIED_ERROR, ER.BAD_DB_ERROR, ER.HOST_NOT_PRIVILEGED})
_VALUE_BENT = frozenset({ER.CUT_VALUE_GROUP_CONCAT, 1264, 1265, ER.TRUNCATED_WRONG_VALUE, 1366})
"""The server only warns that it cut a value short or took another in its place, as when it reads “Ann” as 0."""
_ROW_VERBS = frozenset({"insert", "update", "delete", "replace"})

_DECODERS: dict[int, Callable[..., object]] = {
    **dict.fromkeys((FIELD_TYPE.TINY, FIELD_TYPE.SHORT, FIELD_TYPE.INT24, FIELD_TYPE.LONG, FIELD_TYPE.LONGLONG), int),
    **dict.fromkeys((FIELD_TYPE.DECIMAL, FIELD_TYPE.NEWDECIMAL, FIELD_TYPE.FLOAT, FIELD_TYPE.DOUBLE), Decimal),
    **dict.fromkeys((FIELD_TYPE.DATETIME, FIELD_TYPE.TIMESTAMP), lambda text: text.replace(" ", "T")),
    FIELD_TYPE.YEAR: int,
    FIELD_TYPE.BIT: int.from_bytes,
    FIELD_TYPE.JSON: from_json,
}


class MysqlStatement(Statement):
    # The server runs what is inside /*! … */, so that is no comment.
    tokens = tokens_of(r"""
        (?P<comment>(?:--(?=\s)|\#)[^\n]*|/\*(?!m?!).*?(?:\*/|\Z))
        | (?P<text>'(?:[^'\\]|'')*+' | "(?:[^"\\]|"")*+")
        | (?P<quoted>`[^`]*+` | '(?:[^'\\]|\\.|'')*+' | "(?:[^"\\]|\\.|"")*+")
    """)

    def placeholder(self, number: int) -> str:
        return "?"

    def among(self, items: list[Value], *, negated: bool) -> str:
        listed = ", ".join(map(self.bind, items)) or "SELECT NULL FROM DUAL WHERE FALSE"
        return f"{'NOT IN' if negated else 'IN'} ({listed})"

    def only_reads(self) -> bool:
        """`SELECT … INTO OUTFILE` writes a file, whatever the transaction."""
        return super().only_reads() and not re.search(r"(?i)(?<![a-z_])(outfile|dumpfile)\b", self.text)


async def run(
    query: Query, credential: Credential, dialler: Dialler, progress: Progress, seconds: float
) -> QueryResult:
    statement, sent_before = MysqlStatement(query), progress.sent
    with closing(await dialler.reach(credential, partial(_connect, credential, dialler))) as connection:
        try:
            await _set_up(connection, query, seconds)
            command = await _prepare(connection, statement)
            progress.sent |= query.writes
            result = await _execute(connection, command, Rows(query.most_rows))
            if query.writes:
                await connection.commit()
            return result
        except Failure as unfit:
            failure, passing = unfit, False
        except MySQLError as error:
            code, reason = _parts(error)
            if code in _DRIVER_CODES or code in _SERVER_GONE:
                raise progress.failure("network_error", faults.hung_up(credential.server[0]), passing=True) from None
            failure = changes_in_a_read() if code == _READ_ONLY_TRANSACTION and not query.writes else refused(reason)
            passing = code in _PASSING
    # Rows are rolled back. A procedure, or a change to a table's form, may have left something behind.
    if statement.verb in _ROW_VERBS:
        progress.sent = sent_before
    raise OutsideFailure.of(failure, delivery="answered" if progress.sent else "not_done", passing=passing)


async def _set_up(connection: asyncmy.Connection, query: Query, seconds: float) -> None:
    if "MariaDB" in connection.get_server_info():
        await connection.query(f"SET max_statement_time = {seconds:f}")
    else:
        await connection.query(f"SET max_execution_time = {seconds * 1000:.0f}")
    if not query.writes:
        # For the session: a statement that changes a table's form would end a mere transaction, and then run.
        await connection.query("SET SESSION TRANSACTION READ ONLY")


async def _prepare(connection: asyncmy.Connection, statement: Statement) -> str:
    """Binds through variables, since the driver would read all rows of its own prepared statement before giving one."""
    names = [f"@value_{number}" for number in range(len(statement.parameters))]
    assignments = ", ".join(f"{name} = ?" for name in ("@statement", *names))
    await (await connection.prepare(f"SET {assignments}")).execute((statement.text, *statement.parameters))
    await connection.query("PREPARE step FROM @statement")
    return f"EXECUTE step USING {', '.join(names)}" if names else "EXECUTE step"


async def _execute(connection: asyncmy.Connection, command: str, rows: Rows) -> QueryResult:
    cursor = connection.cursor(SSCursor)
    await cursor.execute(command)
    columns = [column[0] for column in cursor.description or ()]
    while columns and (values := await cursor.fetchone()) is not None:
        rows.add(columns, values)
    count = len(rows.kept) if columns else cast(int, cursor.rowcount)
    result = QueryResult(rows.kept, count, cursor.lastrowid or None)
    await cursor.close()  # A procedure may have more results, or an error, still to come.
    for level, code, reason in await connection.show_warnings():
        if level == "Warning" and code in _VALUE_BENT:
            raise refused(reason)
    return result


async def _connect(credential: Credential, dialler: Dialler, address: str, port: int) -> asyncmy.Connection:
    settings, (host, _) = credential.settings, credential.server
    is_plain = settings["security"] == "none"
    connection = asyncmy.Connection(
        host=address,
        port=port,
        database=settings["database"],
        user=settings["username"],
        password=credential.secrets["password"].encode(),
        ssl=None if is_plain else dialler.tls(host, verified=settings["security"] == "verified"),
        allow_public_key_retrieval=is_plain,  # MySQL's usual sign-in needs this where there is no TLS.
        client_flag=CLIENT.FOUND_ROWS,  # A row that already had the new values counts, as in PostgreSQL.
        conv=_DECODERS,
        connect_timeout=CONNECT_SECONDS,
        program_name="Flow Studio",
    )
    try:
        await connection.connect()
    except MySQLError as error:
        code, reason = _parts(error)
        if code in _NOT_ADMITTED:
            raise faults.sign_in_failed(credential.name, reason, passing=False) from None
        if error.__cause__:
            raise faults.unreachable(host, error.__cause__) from None
        raise Progress().failure("network_error", faults.no_connection(host, reason), passing=True) from None
    return connection


def _parts(error: MySQLError) -> tuple[int, str]:
    match error.args:
        case (int(code), reason, *_):
            return code, str(reason)
    return _DRIVER_CODES[0], str(error)
