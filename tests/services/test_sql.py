"""The `sql` node on real PostgreSQL and MariaDB servers."""

import asyncio
import shutil
from contextlib import suppress
from decimal import Decimal
from urllib.parse import urlsplit

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowstudio.outbound.databases.mysql import MysqlStatement
from flowstudio.outbound.databases.postgresql import PostgresStatement
from flowstudio.sdk import Failure, Query
from tests.services.bench import fate
from tests.support.processes import free_port
from tests.support.servers import MariaDb, Postgres

PASSWORD = "pass word 4242"
BIG = 7615917337495251231
only_postgresql = pytest.mark.parametrize("server", ["postgresql"], indirect=True)
only_mysql = pytest.mark.parametrize("server", ["mysql"], indirect=True)


@pytest.fixture(scope="module")
def mariadb(certificate):
    with MariaDb(PASSWORD, f"--ssl-cert={certificate}", f"--ssl-key={certificate}") as server:
        yield server


@pytest.fixture(scope="module", params=["postgresql", "mysql"])
def server(request):
    if request.param == "mysql":
        place = {"port": request.getfixturevalue("mariadb").port, "database": "shop", "username": "flows"}
    else:
        url = urlsplit(request.getfixturevalue("postgres").new_database())
        place = {"port": url.port, "database": url.path[1:], "username": "postgres"}
    return {"engine": request.param, "host": "127.0.0.1", "security": "none", "access": "write", **place}


class Shop:
    def __init__(self, bench, server):
        self.bench, self.server = bench, server
        self.connect()

    def connect(self, password=PASSWORD, **changes):
        self.bench.add("database", self.server | changes, {"password": password})

    async def read(self, query, **values):
        return (await self.bench.output("sql", {"credential": "database", "query": query}, values))["rows"]

    async def write(self, query, **values):
        return await self.bench.output("sql", {"credential": "database", "action": "write", "query": query}, values)

    async def failure(self, query, values=None, timeout=30, **more):  # noqa: ASYNC109 - the node's own key
        config = {"credential": "database", "query": query, **more}
        return await self.bench.failure("sql", config, values, timeout=timeout)

    async def ids(self, condition="true", **values):
        return [row["id"] for row in await self.read(f"select id from people where {condition} order by id", **values)]


@pytest.fixture
async def shop(bench, server):
    opened = Shop(bench, server)
    await opened.write("drop table if exists people")
    await opened.write("create table people (id bigint primary key, name varchar(100), owes decimal(40, 20))")
    await opened.write("insert into people values (1, 'Ann', 0.1), (2, 'O''Brien', 0.2), (3, '李雷', null)")
    return opened


async def test_a_name_with_a_quote_stays_text(shop):
    assert await shop.ids("name = ${name}", name="O'Brien") == [2]
    assert await shop.ids("name = '${name}'", name="O'Brien") == [2]
    assert await shop.ids("name like 'O''%${part}%' -- it's ${part}\n", part="rie") == [2]
    for name in ("x' or '1'='1", "\\' or 1=1 -- ", "'; drop table people; --", "${name} $1 ? %s 😀"):
        assert await shop.ids("name = ${name} or name = '${name}'", name=name) == []
        await shop.write("update people set name = ${name} where id = 1", name=name)
        assert await shop.read("select name from people where id = 1") == [{"name": name}]


async def test_a_value_in_a_pattern_is_no_wildcard(shop):
    await shop.write("insert into people (id, name) values (4, ${name})", name="50%_a\\b")
    for part in ("%", "_", "a\\b", "0%_"):
        assert await shop.ids("name LIKE /* anywhere */ '%${part}%'", part=part) == [4]
    assert await shop.ids("name like 'A%' or name = '${name}'", name="50%_a\\b") == [1, 4]
    assert await shop.ids("name like '%${part}%' escape '!'", part="!%") == [4]
    assert await shop.ids("name like ${pattern}", pattern="A_n") == [1]
    if shop.server["engine"] == "postgresql":
        assert await shop.ids("name ilike '${part}%'", part="a_") == []


async def test_numbers_keep_every_digit_both_ways(shop):
    owes = Decimal("12345678901234567890.12345678901234567891")
    assert (await shop.write("insert into people values (${id}, null, ${owes})", id=BIG, owes=owes))["count"] == 1
    rows = await shop.read(
        "select id, owes + ${cent} as owes from people where id >= ${id}", id=BIG, cent=Decimal("0.01")
    )
    assert rows == [{"id": BIG, "owes": Decimal("12345678901234567890.13345678901234567891")}]
    assert await shop.read("select ${n} * ${n} as area limit ${n}", n=200) == [{"area": 40_000}]


async def test_a_list_fits_after_in_even_if_it_is_empty(shop):
    assert await shop.ids("id in (${ids})", ids=[3, 1]) == [1, 3]
    assert await shop.ids("name IN ${names}", names=["李雷", "O'Brien", 'a","b']) == [2, 3]
    assert await shop.ids("(id not in (${ids}))", ids=2) == [1, 3]
    assert (await shop.ids("id in (${ids})", ids=[]), await shop.ids("id not in (${ids})", ids=[])) == ([], [1, 2, 3])


async def test_a_value_cannot_be_a_name_or_the_query(shop):
    quote = "`" if shop.server["engine"] == "mysql" else '"'
    assert (await shop.failure(f"select {quote}${{it}}{quote} from people", {"it": "name"})).code == "bad_query"
    assert (await shop.failure("${it}", {"it": "delete from people"}, action="write")).code == "bad_query"
    assert (await shop.failure("select 1 from people where name like '%${it}%'", {"it": None})).code == "missing_value"


async def test_a_read_changes_nothing_however_it_is_written(shop, tmp_path):
    if shop.server["engine"] == "mysql":
        await shop.write("create or replace function wipe() returns int begin delete from people; return 1; end")
        own = [
            "set statement tx_read_only = 0 for drop table people",
            f"select 1 /*!50000into outfile '{tmp_path}/out'*/",
        ]
    else:
        await shop.write("create or replace function wipe() returns int as 'delete from people; select 1' language sql")
        own = ["with gone as (delete from people returning id) select * from gone", "select * into copy from people"]
    for query in ("delete from people", "/* select */ drop table people", "select wipe()", *own):
        assert fate(await shop.failure(query)) == ("read_only", "not_done", False), query
    for action in ("read", "write"):
        assert (await shop.failure("select 1; commit; delete from people; commit", action=action)).code == "sql_error"
    shop.connect(access="read")
    assert (await shop.failure("delete from people", action="write")).code == "read_only"
    assert await shop.ids() == [1, 2, 3]


async def test_too_many_rows_fail_the_step_and_undo_a_change(shop):
    endless = "select a.id from " + ", ".join(f"people {letter}" for letter in "abcdefghijklmnopqrst")
    assert (await shop.failure(endless, most_rows=500)).code == "too_many_rows"
    failure = await shop.failure("delete from people returning id", action="write", most_rows=2)
    assert (fate(failure), await shop.ids()) == (("too_many_rows", "not_done", False), [1, 2, 3])
    assert "“id”" in str(await shop.failure("select id, name as id from people"))


@only_postgresql
async def test_a_change_that_gives_too_many_rows_is_stopped_at_the_limit(shop):
    ends_badly = "select 1 / (200000 - generate_series(1, 200000)) as n"
    assert (await shop.failure(ends_badly, action="write", most_rows=5)).code == "too_many_rows"
    moved = "with gone as (delete from people returning id) insert into people (id) select id + 3 from gone"
    assert (await shop.write(moved))["count"] == 3
    changed = await shop.write("update people set name = 'into' where id = 4 returning id")
    assert (changed["rows"], changed["count"]) == ([{"id": 4}], 1)


@only_mysql
async def test_what_mysql_only_warns_of_fails_the_step(shop):
    assert "Ann" in str(await shop.failure("select id from people where name = ${name}", {"name": 0}))
    joined = "select group_concat(repeat(name, 200000)) from people"
    assert (await shop.failure(joined)).code == "sql_error"


@only_postgresql
async def test_an_ordinary_word_as_the_password_leaves_rows_alone(shop):
    shop.connect(password="Brien")
    assert await shop.read("select name from people where id = 2") == [{"name": "O'Brien"}]


async def test_a_refused_change_was_not_done_and_says_why(shop):
    failure = await shop.failure("insert into people (id) values (9), (1)", action="write")
    assert (fate(failure), "uplicate" in str(failure)) == (("sql_error", "not_done", False), True)
    assert (await shop.write("update people set name = 'Ann' where id < 3"))["count"] == 2
    assert await shop.ids() == [1, 2, 3]


async def test_the_password_is_scrubbed_from_rows_and_errors(shop):
    assert await shop.read("select ${it} as it", it=PASSWORD) == [{"it": "[secret]"}]
    assert "[secret]" in str(await shop.failure(f"insert into people (id) values ('{PASSWORD}')", action="write"))


async def test_many_steps_at_once_share_few_connections(shop):
    assert await asyncio.gather(*(shop.ids("id = ${id}", id=2) for _ in range(30))) == [[2]] * 30


@only_postgresql
async def test_postgresqls_types_become_flow_data(shop):
    [row] = await shop.read(
        """select true a, 0.1::float8 b, 'NaN'::numeric c, ${day}::date + 1 d, '2027-01-02 03:04:05'::timestamp e,
        'infinity'::timestamptz f, '1 month'::interval g, ${record}::jsonb h, array[1.10, null] i, 'hi'::bytea j,
        $q$it's$q$ k""",
        day="2027-01-31",
        record={"price": Decimal("0.10000000000000000001")},
    )
    assert list(row.values()) == [
        *(True, Decimal("0.1"), "NaN", "2027-02-01", "2027-01-02T03:04:05", "infinity", "P1M"),
        *({"price": Decimal("0.10000000000000000001")}, [Decimal("1.10"), None], "aGk=", "it's"),
    ]
    assert (await shop.failure("select ${it}", {"it": "a\0b"})).code == "sql_error"


@only_mysql
async def test_mysqls_types_become_flow_data(shop):
    await shop.write("create or replace table kinds (id serial, b float, c date, d datetime, e time, f blob, g bit(9))")
    added = await shop.write(
        "insert into kinds values (null, 0.1, ${d}, '2027-01-02 03:04', '-30:00', 'hi', 257)", d="2027-01-31"
    )
    [row] = await shop.read("select * from kinds where id = ${id}", id=added["new_id"])
    assert list(row.values()) == [1, Decimal("0.1"), "2027-01-31", "2027-01-02T03:04:00", "-30:00:00", "aGk=", 257]


@only_postgresql
async def test_a_change_is_in_doubt_only_once_its_commit_has_left(shop):
    slow = await shop.failure("delete from people where pg_sleep(30) is not null", action="write", timeout=0.3)
    assert (fate(slow)[1:], await shop.ids()) == (("not_done", True), [1, 2, 3])
    await shop.write(
        "create or replace function die() returns trigger language plpgsql"
        " as $$ begin perform pg_terminate_backend(pg_backend_pid()), pg_sleep(30); return null; end $$"
    )
    await shop.write(
        "create constraint trigger at_commit after delete on people initially deferred"
        " for each row execute function die()"
    )
    assert fate(await shop.failure("delete from people", action="write")) == ("network_error", "unanswered", True)


@only_mysql
async def test_a_change_whose_connection_breaks_is_in_doubt(shop):
    failure = await shop.failure("kill connection_id()", action="write")
    assert fate(failure) == ("network_error", "unanswered", True)


async def test_failing_to_connect_says_why(shop):
    shop.connect(port=free_port())
    failure = await shop.failure("delete from people", action="write")
    assert (fate(failure), "refused" in str(failure)) == (("network_error", "not_done", True), True)
    shop.connect(username="nobody_here")
    assert fate(await shop.failure("select 1")) == ("sign_in_failed", "not_done", False)


@only_mysql
@pytest.mark.usefixtures("server_tls")
async def test_the_certificate_must_be_for_the_servers_name(shop):
    for host, security in (("localhost", "verified"), ("127.0.0.1", "encrypted")):
        shop.connect(host=host, security=security)
        assert "TLS" in (await shop.read("show status like 'Ssl_version'"))[0]["Value"]
    shop.connect(security="verified")
    assert (await shop.failure("select 1")).code == "bad_certificate"


@only_postgresql
async def test_a_server_without_encryption_is_refused_by_default(shop):
    shop.connect(security="")
    assert "SSL" in str(await shop.failure("select 1"))


@pytest.fixture
def strict_postgres(certificate):
    """It wants TLS and a password."""
    with Postgres() as strict:
        with psycopg.connect(strict.new_database(), autocommit=True) as connection:
            connection.execute(f"ALTER USER postgres PASSWORD '{PASSWORD}'")
        data = strict.folder / "data"
        key = shutil.copy(certificate, data / "server.key")
        key.chmod(0o600)
        shutil.chown(key, data.owner())
        (data / "postgresql.auto.conf").write_text("ssl = on\nssl_cert_file = 'server.key'\n")
        rules = "hostssl template1 all all scram-sha-256\nhost postgres all all trust\n"
        (data / "pg_hba.conf").write_text(rules)
        strict.restart()
        yield strict


@pytest.mark.usefixtures("server_tls")
async def test_postgresql_is_signed_in_to_by_name_with_the_credentials_password_only(
    bench, strict_postgres, monkeypatch
):
    shop = Shop(
        bench, {"host": "localhost", "port": strict_postgres.port, "database": "template1", "username": "postgres"}
    )
    assert await shop.read("select 1 as one") == [{"one": 1}]
    shop.connect(host="127.0.0.1")
    assert (await shop.failure("select 1")).code == "bad_certificate"
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    for password in ("", "wrong word"):
        shop.connect(password, security="encrypted")
        assert (await shop.failure("select 1")).code == "sign_in_failed"


@pytest.mark.parametrize("engine", ["postgresql", "mysql"])
async def test_a_private_address_is_not_dialled(guarded_bench, listener, engine):
    server = {"engine": engine, "host": "localhost", "port": listener.port, "database": "a", "username": "b"}
    failure = await Shop(guarded_bench, server).failure("select 1")
    assert (fate(failure), listener.connections) == (("address_not_allowed", "not_done", False), 0)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"'\"`\\$#()\n e", "${1}", "${2}", "$${", " in ", "--", "/*", "*/", "select "])))
def test_no_value_ever_gets_into_a_statements_text(pieces):
    for dialect in (PostgresStatement, MysqlStatement):
        with suppress(Failure):
            assert "VALUE" not in dialect(Query("", "".join(pieces), ["VALUE", ["VALUE"]], writes=True)).text
