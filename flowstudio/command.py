"""The `flowstudio` command. Those that work on a file start without Django; the rest are management commands."""

import gc
import os
import sys
from pkgutil import resolve_name

from flowstudio import __version__

FILE_COMMANDS = {
    "run": "runs.command:main",
    "validate": "designer.commands:validate",
    "convert": "designer.commands:convert",
}

USAGE = """\
usage: flowstudio COMMAND [options]

  serve        Serve the designer and the API
  worker       Carry out runs, beside a server that uses Redis
  run          Run a flow file, with no database
  validate     List the problems of a flow file
  test         Replay the runs saved as tests against the drafts
  convert      Print a YAML, JSON or BPMN file as a flow
  import       Make drafts of files
  export       Write drafts as files
  sync         Publish the flow files of a folder, once or as they change
  adduser      Add a user to a workspace, or change their role or password
  removeuser   Take a user out of a workspace
  backup       Write everything in the database to one file
  restore      Fill an empty database from a backup
  acceptkey    Go on with a new secret key, after the old one was lost or has leaked
  token        Print a new API token for a user

`flowstudio COMMAND --help` lists the options of one; `flowstudio help` adds Django's own commands.
"""


def is_garbled(name: str) -> bool:
    """Python keeps the bytes of an argument or a file's name that are not UTF-8 as lone surrogates."""
    return any("\udc80" <= letter <= "\udcff" for letter in name)


def main() -> int:
    gc.set_threshold(50_000)  # Loading makes many objects and hardly any garbage.
    # Flow files and JSON are UTF-8, whatever the locale.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(USAGE, end="")
            return 0
        case ["--version"]:
            print(__version__)
            return 0
        case arguments if garbled := list(filter(is_garbled, arguments)):
            print(f"flowstudio: error: {garbled[0]!a} is not UTF-8 text.", file=sys.stderr)
            return 2
        case [name, *arguments] if name in FILE_COMMANDS:
            status: int = resolve_name(FILE_COMMANDS[name])(arguments)
            return status
        case _:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "flowstudio.settings")
            try:
                resolve_name("django.core.management:execute_from_command_line")(sys.argv)
            except resolve_name("django.db:DatabaseError") as error:
                raise SystemExit(f"The database cannot be used: {error}") from error
            return 0
