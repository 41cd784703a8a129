"""The Celery application: `celery -A flowstudio worker` finds it here."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flowstudio.settings")

app = Celery("flowstudio")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
