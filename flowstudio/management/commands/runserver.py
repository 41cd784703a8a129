from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import runserver

from flowstudio.serving.serve import serve


class Command(runserver.Command):
    help = "Does what `serve` does, with Django's way to write the address."
    addr: str
    port: str

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Off unless asked for: the reloader kills the process, and with it the steps under way.
        parser.add_argument("--reload", action="store_true", dest="use_reloader", help="Restart when code changes.")
        parser.set_defaults(use_reloader=False)

    def inner_run(self, *_args: Any, use_reloader: bool, **_options: Any) -> None:
        serve(self.addr, int(self.port), open_browser=not use_reloader, handle_signals=not use_reloader)
