from typing import Any

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg import Cursor, OperationalError
from psycopg_pool import ConnectionPool, PoolTimeout

NO_CONNECTION = "PostgreSQL gave no connection in time. Check that it is up and not overloaded, and check DATABASE_URL."


class DatabaseWrapper(base.DatabaseWrapper):
    def preparing_cursor(self) -> CursorWrapper:
        """Django's own writes parameters into the statement, which PostgreSQL must then plan anew each time."""
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = Cursor(self.connection)
        return self.make_debug_cursor(cursor) if self.queries_logged else self.make_cursor(cursor)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # The pool's own check sleeps for 1, 2, 4… seconds between dead connections, and after a restart all are dead.
        try:
            connection = super().get_new_connection(conn_params)
        except PoolTimeout as error:
            raise OperationalError(NO_CONNECTION) from error
        if self.pool is None:
            return connection
        try:
            ConnectionPool.check_connection(connection)
        except OperationalError:
            self.pool.putconn(connection)
            self.pool.drain()
            return super().get_new_connection(conn_params)
        return connection
