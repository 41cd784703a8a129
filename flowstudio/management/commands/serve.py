from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from flowstudio.serving.serve import serve


class Command(BaseCommand):
    help = "Migrates, then serves pages, the API and websockets. Without REDIS_URL it also runs the worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="The address to listen on (default: %(default)s).")
        parser.add_argument("--port", type=int, default=8000, help="The port to listen on (default: %(default)s).")
        parser.add_argument("--no-browser", action="store_true", help="Do not open the link of the first start.")

    def handle(self, *, host: str, port: int, no_browser: bool, **_options: Any) -> None:
        if port not in range(2**16):
            raise CommandError("--port must be from 0 to 65535.")
        serve(host, port, open_browser=not no_browser)
