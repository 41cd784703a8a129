"""The form of a line in the server's log."""

import logging
import re

_SECRET_PATH = re.compile(r"(/hooks/|/setup/)[^\s/'\"]+")


class Formatter(logging.Formatter):
    """Hides the secret in a webhook's or the set-up link's path, which daphne and Django quote in errors."""

    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {super().format(record)}"
        return _SECRET_PATH.sub(r"\1…", line)
