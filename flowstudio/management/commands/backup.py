from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from flowstudio.backups.archive import BackupError
from flowstudio.backups.saving import save
from flowstudio.environment import place_of_key


class Command(BaseCommand):
    help = "Writes everything in the database to one file. Servers and workers may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The new file, such as flows-2027-03-31.zip.")
        parser.add_argument(
            "--with-key",
            action="store_true",
            help="Add the secret key. Whoever has the file can then read credentials.",
        )

    def handle(self, *, file: Path, with_key: bool, **_options: Any) -> None:
        try:
            manifest = save(file, with_key=with_key)
        except (BackupError, DatabaseError, OSError) as error:
            raise CommandError(f"No backup was made. {error}") from error
        self.stdout.write(f"Saved {manifest.rows:,} rows in {file}.")
        if manifest.left_out:
            self.stderr.write(f"Left out the tables of apps that are not installed: {', '.join(manifest.left_out)}.")
        if not with_key:
            self.stdout.write(
                f"Its credentials need the secret key, which is not in it. Keep a copy of {place_of_key()}."
            )
