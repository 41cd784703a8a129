"""PostgreSQL. Nothing has happened until the commit, so every failure before it is a clean one."""

import re
import ssl
from contextlib import aclosing
from functools import partial

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap
from psycopg.types.json import set_json_loads
from psycopg.types.numeric import Int4
from psycopg.types.string import TextLoader

from flowstudio.outbound import faults
from flowstudio.outbound.credentials import Credential
from flowstudio.outbound.databases.rows import Rows
from flowstudio.outbound.databases.statements import Statement, changes_in_a_read, refused, tokens_of
from flowstudio.outbound.dialling import CONNECT_SECONDS, Dialler
from flowstudio.outbound.wire import Progress
from flowstudio.sdk import Failure, OutsideFailure, Query, QueryResult, Value, from_json, to_json_text

_SSL_MODES = {"verified": "verify-full", "encrypted": "require", "none": "disable"}
_CONNECTION_LOST = ("08", "57P")
_WORTH_ANOTHER_TRY = ("40", "53", "55P03", "57014")  # a deadlock, no resources, a lock, a timeout
_ROW_VERBS = ("insert", "update", "delete", "merge")
_ROWS_AT_A_TIME = 100
_SET_UP = """
    SELECT set_config('statement_timeout', $1, true), set_config('standard_conforming_strings', 'on', true),
           set_config('DateStyle', 'ISO', true), set_config('IntervalStyle', 'iso_8601', true)
"""


class PostgresStatement(Statement):
    # Comments nest, so only the innermost is taken for one.
    tokens = tokens_of(r"""
        (?P<comment>--[^\r\n]*|/\*(?:(?!/\*).)*?\*/)
        | (?P<text>'(?:[^']|'')*+')
        | (?P<quoted>"[^"]*+" | \be'(?:[^'\\]|\\.|'')*+' | (?!\$\$\{)(?P<tag>\$(?:[^\W\d]\w*)?\$).*?(?:(?P=tag)|\Z))
    """)

    def gives_rows(self) -> bool:
        depth, outermost = 0, []
        for token in self.tokens.finditer(self.text):
            depth += (token[0] == "(") - (token[0] == ")")
            outermost += [] if depth else [token[0].lower()]
        verb = next((word for word in outermost if word == "select" or word in _ROW_VERBS), None)
        is_about_rows = self.verb in ("with", "select", *_ROW_VERBS)
        return is_about_rows and ("returning" in outermost if verb in _ROW_VERBS else "into" not in outermost)

    def placeholder(self, number: int) -> str:
        return f"${number}"

    def among(self, items: list[Value], *, negated: bool) -> str:
        """As texts, which the server reads as whatever they are compared with."""
        texts: list[Value] = [item if item is None or isinstance(item, str) else to_json_text(item) for item in items]
        return f"{'<> ALL' if negated else '= ANY'}({self.bind(texts)})"


async def run(
    query: Query, credential: Credential, dialler: Dialler, progress: Progress, seconds: float
) -> QueryResult:
    statement = PostgresStatement(query)
    connection = await dialler.reach(credential, partial(_connect, credential))
    sent_before = progress.sent
    try:
        await connection.set_read_only(not query.writes)
        await connection.execute(_SET_UP, [str(round(seconds * 1000))])
        carry_out = _execute if query.writes and not statement.gives_rows() else _stream
        result = await carry_out(connection, statement, Rows(query.most_rows))
        if query.writes:
            progress.sent = True
            await connection.commit()
        return result
    except psycopg.Error as error:
        state = error.sqlstate or ""
        if state.startswith(_CONNECTION_LOST) or (not state and isinstance(error, psycopg.OperationalError)):
            raise progress.failure("network_error", faults.hung_up(credential.server[0]), passing=True) from None
        progress.sent = sent_before  # A commit that was refused has undone everything.
        raise _refusal(error, query) from None
    finally:
        await connection.close()


async def _stream(connection: psycopg.AsyncConnection, statement: Statement, rows: Rows) -> QueryResult:
    """It stops at the limit, but the driver refuses a statement that has no columns."""
    cursor = connection.cursor()
    size = _ROWS_AT_A_TIME if psycopg.capabilities.has_stream_chunked() else 1
    columns: list[str] = []
    async with aclosing(cursor.stream(statement.text.encode(), _typed(statement), size=size)) as stream:  # type: ignore[type-var]
        async for values in stream:
            columns = columns or _columns(cursor)
            rows.add(columns, values)
    return QueryResult(rows.kept, len(rows.kept))


async def _execute(connection: psycopg.AsyncConnection, statement: Statement, rows: Rows) -> QueryResult:
    async with connection.pipeline():  # Its protocol takes one statement only, so none can follow a COMMIT.
        cursor = await connection.execute(statement.text.encode(), _typed(statement))
    if columns := _columns(cursor):
        async for values in cursor:
            rows.add(columns, values)
    return QueryResult(rows.kept, max(cursor.rowcount, 0))


def _columns(cursor: psycopg.AsyncCursor) -> list[str]:
    return [column.name for column in cursor.description or ()]


def _typed(statement: Statement) -> list[Value]:
    """As SQL types a written number. The driver would choose a smallint, in which 200 * 200 overflows."""
    return [Int4(each) if type(each) is int and abs(each) < 2**31 else each for each in statement.parameters]


def _refusal(error: psycopg.Error, query: Query) -> Failure:
    if isinstance(error, psycopg.errors.ReadOnlySqlTransaction) and not query.writes:
        return changes_in_a_read()
    said = (error.diag.message_primary or str(error), error.diag.message_detail, error.diag.message_hint)
    passing = (error.sqlstate or "").startswith(_WORTH_ANOTHER_TRY)
    return OutsideFailure.of(refused(" — ".join(filter(None, said))), delivery="not_done", passing=passing)


async def _connect(credential: Credential, address: str, port: int) -> psycopg.AsyncConnection:
    settings, (host, _) = credential.settings, credential.server
    is_verified = settings["security"] == "verified"
    try:
        return await psycopg.AsyncConnection.connect(
            host=host,
            hostaddr=address,
            port=port,
            dbname=settings["database"],
            user=settings["username"],
            password=credential.secrets["password"],
            sslmode=_SSL_MODES[settings["security"]],
            sslrootcert=(ssl.get_default_verify_paths().cafile or "system") if is_verified else "",
            # Left alone, libpq would sign in with this machine's own password file, certificate or ticket.
            passfile="/nonexistent",
            sslcertmode="disable",
            gssencmode="disable",
            require_auth="!gss,!sspi",
            options="",
            client_encoding="utf8",
            application_name="Flow Studio",
            connect_timeout=CONNECT_SECONDS,
            context=_ADAPTERS,
            cursor_factory=psycopg.AsyncRawCursor,
            prepare_threshold=None,
        )
    except psycopg.Error as error:
        raise _no_connection(str(error), credential) from None


def _no_connection(message: str, credential: Credential) -> Failure:
    """libpq gives no code for a connection that failed, only words."""
    host, _ = credential.server
    reason = message.partition("\n")[0].rpartition(" failed: " if "FATAL" not in message else "FATAL:")[2].strip()
    if "certificate" in message:
        return Progress().failure("bad_certificate", faults.bad_certificate(host), passing=False)
    if re.search("password|pg_hba|does not exist|permission denied", reason):
        return faults.sign_in_failed(credential.name, reason, passing=False)
    return Progress().failure("network_error", faults.no_connection(host, reason), passing=True)


class _TimestampLoader(TextLoader):
    def load(self, data: Buffer) -> str:
        """ISO 8601, and `infinity` as it is."""
        return re.sub(r"(:\d\d(?:\.\d+)?[+-]\d\d)$", r"\1:00", bytes(data).decode().replace(" ", "T", 1))


def _adapters() -> AdaptersMap:
    """Flow data has times as text. Python's own types would refuse some of them, and turn months into days."""
    adapters = AdaptersMap(psycopg.adapters)
    for name in ("date", "time", "timetz", "interval"):
        adapters.register_loader(name, TextLoader)
    for name in ("timestamp", "timestamptz"):
        adapters.register_loader(name, _TimestampLoader)
    set_json_loads(from_json, adapters)
    return adapters


_ADAPTERS = _adapters()
