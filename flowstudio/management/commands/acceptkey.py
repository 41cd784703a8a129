from typing import Any

from django.core.management.base import BaseCommand

from flowstudio.accounts.models import Installation, key_fingerprint


class Command(BaseCommand):
    help = "Makes this process's secret key the installation's, when the old one is lost."

    def handle(self, **_options: Any) -> None:
        Installation.objects.update(key_fingerprint=key_fingerprint())
        self.stdout.write("The key is accepted. Enter again the secret of each credential saved under the old key.")
