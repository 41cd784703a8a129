import os
from typing import Any

from django.core.management.base import BaseCommand

from flowstudio.celery import app


class Command(BaseCommand):
    help = "A Celery worker that carries out runs. Start as many as needed; SIGTERM hands its runs over."
    requires_system_checks = []

    def handle(self, **_options: Any) -> None:
        name = f"flowstudio-{os.getpid()}@%h"
        app.start(["--quiet", "worker", f"--hostname={name}", "--without-mingle", "--without-gossip"])
