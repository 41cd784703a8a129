"""Ties the runner to a Celery worker: it starts and stops with it, and a task wakes it."""

from typing import TYPE_CHECKING, Any

from celery import Celery, bootsteps

if TYPE_CHECKING:
    from runs.worker.runner import Runner

WAKE = "runs.wake"


class RunnerStep(bootsteps.StartStopStep):
    runner: "Runner | None" = None
    """The one of this process, while it runs."""

    def start(self, parent: Any) -> None:
        from runs.worker.runner import Runner  # noqa: PLC0415 - Celery loads this module before Django is set up

        RunnerStep.runner = Runner()
        RunnerStep.runner.start()

    def stop(self, parent: Any) -> None:
        runner, RunnerStep.runner = RunnerStep.runner, None
        if runner:
            runner.stop()


def wake() -> None:
    if RunnerStep.runner:
        RunnerStep.runner.wake()


def install(app: Celery) -> None:
    app.task(name=WAKE)(wake)
    app.steps["worker"].add(RunnerStep)
