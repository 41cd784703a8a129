"""The form of a line in the server's log, and which run it is about."""

import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime
from json import dumps

about_run: ContextVar[tuple[int, int, int] | None] = ContextVar("about_run", default=None)
"""The ids of the run that the present task works for, of its flow and of its workspace."""

_SECRET_PATH = re.compile(r"(/hooks/|/forms/|/callbacks/|/setup/|/invitation/|/reset/\w+/)[^\s/'\"]+")


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        ids = "".join(f" {name}={number}" for name, number in _ids().items())
        return f"{self.formatTime(record)} {record.levelname} {record.name}{ids}: {_hidden(super().format(record))}"


class JsonFormatter(logging.Formatter):
    """One object a line. A traceback is part of its `message`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _hidden(super().format(record)),
        }
        return dumps(line | _ids())


def without_redis_traceback(record: logging.LogRecord) -> bool:
    """While Redis is down, channels_redis reports it each second as an unexpected error of forty lines."""
    from redis import ConnectionError as RedisDown  # noqa: PLC0415 - an embedded server does without

    if record.exc_info and isinstance(error := record.exc_info[1], RedisDown):
        record.msg, record.args, record.exc_info = "Redis does not answer at REDIS_URL: %s", (error,), None
    return True


def _ids() -> dict[str, int]:
    return dict(zip(("run", "flow", "workspace"), about_run.get() or (), strict=False))


def _hidden(text: str) -> str:
    """Without the secret in the path of a link, which daphne and Django quote in errors."""
    return _SECRET_PATH.sub(r"\1…", text)
