from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from flowstudio.accounts.models import Installation
from flowstudio.backups.archive import BackupError
from flowstudio.backups.restoring import restore


class Command(BaseCommand):
    help = "Fills an empty database from a backup of this release or an older one, made on SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A file that `flowstudio backup` wrote.")
        parser.add_argument("--without-key", action="store_true", help="Go on though the backup's secret key is lost.")

    def handle(self, *, file: Path, without_key: bool, **_options: Any) -> None:
        try:
            manifest = restore(file, without_key=without_key)
        except (BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were on {manifest.made_at:%Y-%m-%d at %H:%M} UTC.")
        if Installation.load().key_fingerprint != manifest.key_fingerprint:
            self.stdout.write("The secret key is another one. Enter again the secret of each credential.")
        self.stdout.write("Stop the old installation before you start this one, or both will carry out the same runs.")
