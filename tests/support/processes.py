"""Child processes that a test can stop, kill and freeze, and waiting for what they do."""

import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

Found = TypeVar("Found")

PATIENCE = 60
"""Seconds after which a wait fails. It is no measure of speed: it only ends a test that would hang."""


def wait_until(probe: Callable[[], Found], what: str = "the condition", timeout: float = PATIENCE) -> Found:
    """Return the first truthy value of `probe`."""
    deadline = time.monotonic() + timeout
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return found


def free_port() -> int:
    """From below the range of outgoing connections, so that none takes it while its server restarts."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Process:
    def __init__(self, command: Sequence[object], log_path: Path, **options: Any) -> None:
        self.log_path = log_path
        with log_path.open("ab") as log:
            self._child = subprocess.Popen(
                [str(word) for word in command], stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )
        self.pid = self._child.pid

    @property
    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    def wait_for(self, probe: Callable[[], Found], what: str) -> Found:
        """As `wait_until`, but fails at once, with the log, if the process ends."""

        def while_running() -> Found:
            assert self.running, f"The process ended before {what}:\n{self.log}"
            return probe()

        return wait_until(while_running, what)

    def wait(self) -> int:
        return self._child.wait(PATIENCE)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """Ask it to stop, and return its exit status."""
        self._child.send_signal(how)
        return self.wait()

    def kill(self) -> None:
        """SIGKILL, to its children too."""
        if self.running:
            self.freeze()  # So that it starts no more of them.
            for child in psutil.Process(self.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self.stop(signal.SIGKILL)

    def terminate(self) -> None:
        """SIGTERM, without waiting for it to stop."""
        self._child.terminate()

    def freeze(self) -> None:
        self._child.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self._child.send_signal(signal.SIGCONT)
