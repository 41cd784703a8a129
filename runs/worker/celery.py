"""Ties the runner to a Celery worker: it starts and stops with it, and a message wakes it."""

from typing import Any

from celery import Celery, bootsteps
from kombu import Consumer

from runs import wakeups


class RunnerStep(bootsteps.StartStopStep):
    def start(self, parent: Any) -> None:
        from runs.worker.runner import Runner  # noqa: PLC0415 - Celery loads this module before Django is set up

        self._runner = Runner()
        wakeups.wake_own_worker = self._runner.wake
        self._runner.start()

    def stop(self, parent: Any) -> None:
        if wakeups.wake_own_worker:
            wakeups.wake_own_worker = None
            self._runner.stop()


class WakeUpStep(bootsteps.ConsumerStep):
    def get_consumers(self, channel: Any) -> list[Consumer]:
        return [Consumer(channel, [wakeups.WAKE_UPS], on_message=self._wake)]

    def stop(self, c: Any) -> None:
        # Celery drops a lost connection before it stops its steps, and closing needs one.
        if c.connection:
            super().stop(c)

    def shutdown(self, c: Any) -> None:
        if c.connection:
            super().shutdown(c)

    @staticmethod
    def _wake(_message: object) -> None:
        if wake := wakeups.wake_own_worker:
            wake()


def install(app: Celery) -> None:
    app.steps["consumer"].add(WakeUpStep)
    app.steps["worker"].add(RunnerStep)
