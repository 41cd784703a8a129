"""The real product as child processes, driven only as its users drive it."""

import itertools
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import aiohttp

from tests.support import blank
from tests.support.clerk import Clerk
from tests.support.clients import HttpApi
from tests.support.processes import PATIENCE, Process, free_port, wait_until
from tests.support.programs import ROOT
from tests.support.servers import Postgres, Redis
from tests.support.smtp import SmtpServer

COMMAND = [sys.executable, str(ROOT / "manage.py")]
PASSWORD = "correct horse battery"
ENDINGS = {"succeeded", "failed", "cancelled"}


@dataclass(frozen=True)
class Account:
    username: str
    password: str
    api: HttpApi


class Studio:
    """Embedded, or scaled if it is given servers. `with` gives it an admin, a server and, if scaled, a worker."""

    admin: Account
    api: HttpApi
    token: str | None
    server: Process

    def __init__(self, folder: Path, postgres: Postgres | None = None, redis: Redis | None = None, **env: str) -> None:
        self.folder = folder
        self.postgres = postgres
        self.redis = redis
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.anonymous = HttpApi(self.url, None)
        self.workers: list[Process] = []
        self._processes: list[Process] = []
        self._clerk: Clerk | None = None
        self._numbers = itertools.count(1)
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")},
            "DJANGO_SETTINGS_MODULE": "tests.support.studio_settings",
            "FLOWSTUDIO_DATA_DIR": str(folder / "data"),
            "FLOWSTUDIO_ALLOW_NETWORKS": "127.0.0.1/32",
            **({"DATABASE_URL": postgres.new_database()} if postgres else {}),
            **({"REDIS_URL": redis.url} if redis else {}),
            **env,
        }

    def mailing_to(self, smtp: SmtpServer) -> Self:
        self.env |= {"FLOWSTUDIO_MAIL_URL": smtp.url, "FLOWSTUDIO_URL": self.url}
        return self

    def __enter__(self) -> Self:
        try:
            blank.fill(self)
            self.admin = self.add_user("admin")
            self.api, self.token = self.admin.api, self.admin.api.token
            if self.redis:
                self.start_worker()
            self.start_server()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        if self._clerk:
            self._clerk.close()

    def command(self, *arguments: str, stdin: str = "", **env: str) -> subprocess.CompletedProcess[str]:
        """Run `flowstudio ARGUMENTS` to its end."""
        return subprocess.run(
            [*COMMAND, *arguments],
            env=self.env | env,
            input=stdin,
            text=True,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
        )

    def spawn(self, name: str, command: list[str], **env: str) -> Process:
        log_path = self.folder / f"{name}-{next(self._numbers)}.log"
        self._processes.append(Process(command, log_path, env=self.env | env, cwd=ROOT))
        return self._processes[-1]

    def add_user(self, name: str, role: str = "admin", workspace: str = "default") -> Account:
        self._clerk = self._clerk or Clerk(self.env)
        return Account(name, PASSWORD, HttpApi(self.url, self._clerk.add_user(name, workspace, role, PASSWORD)))

    def start_server(self, **env: str) -> Process:
        """Start the server, or start it again on the same port after `studio.server.stop()` or `.kill()`."""
        self.server = self.spawn("server", [*COMMAND, "serve", f"--port={self.port}", "--no-browser"], **env)
        self.server.wait_for(self.is_healthy, "the server was ready")
        return self.server

    def start_worker(self, **env: str) -> Process:
        """Returns at once; the worker is ready a moment later."""
        self.workers.append(self.spawn("worker", [*COMMAND, "worker"], **env))
        return self.workers[-1]

    def is_healthy(self, url: str = "") -> bool:
        try:
            return self.anonymous.get(f"{url}/healthz").status == 200
        except ConnectionError:
            return False

    def logs(self) -> str:
        return "".join(f"--- {process.log_path.name}\n{process.log}" for process in self._processes)

    def wait_for_run(self, run: int, *statuses: str) -> Any:
        """The run once it has one of `statuses`; by default, once it has ended."""

        def reached() -> Any:
            reply = self.api.get(f"runs/{run}/")
            return reply.json if reply.status == 200 and reply.json["status"] in (statuses or ENDINGS) else None

        return wait_until(reached, f"run {run} to be {' or '.join(statuses) or 'over'}")

    @asynccontextmanager
    async def socket(self, path: str, api: HttpApi | None = None) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
        auth = (api or self.api).auth
        async with aiohttp.ClientSession(headers=auth) as session, session.ws_connect(self.url + path) as ws:
            yield ws
