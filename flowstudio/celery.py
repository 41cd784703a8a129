"""The Celery application: `celery -A flowstudio worker` finds it here."""

import os
from pkgutil import resolve_name

from celery import Celery
from celery.signals import celeryd_init

from runs.worker.celery import install

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flowstudio.settings")

app = Celery("flowstudio")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
install(app)


@celeryd_init.connect
def prepare_worker_process(**_details: object) -> None:
    # Found by name because it imports models, and this module is loaded before Django is set up.
    resolve_name("flowstudio.serving.startup:prepare_worker")()
