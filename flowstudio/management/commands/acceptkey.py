from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from flowstudio.accounts.models import Installation, key_fingerprint


class Command(BaseCommand):
    help = "Makes this process's secret key the installation's, when the old one is lost."
    requires_system_checks = []

    def handle(self, **_options: Any) -> None:
        if Installation._meta.db_table not in connection.introspection.table_names():
            raise CommandError("This database holds no installation. Check FLOWSTUDIO_DATA_DIR and DATABASE_URL.")
        Installation.objects.update(key_fingerprint=key_fingerprint())
        self.stdout.write("The key is accepted. Enter again the secret of each credential saved under the old key.")
