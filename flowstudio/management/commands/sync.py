import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from designer import drafts
from designer.commands import INVALID, report
from designer.formats import read_file
from designer.graph.document import Document
from designer.graph.validation import check
from designer.syncing import publish_file
from flowstudio.accounts.members import DEFAULT_WORKSPACE
from flowstudio.command import is_garbled
from flowstudio.management.membership import find_workspace
from flowstudio.sdk import Failure, Phrase

ENDINGS = {".yaml", ".yml", ".json", ".bpmn"}
SECONDS_BETWEEN_LOOKS = 0.5

Stamps = dict[Path, tuple[int, int, int]]
"""What changes when a file is written or replaced."""


class _File(NamedTuple):
    draft: drafts.Draft
    checked: Document
    remarks: list[Phrase]


class Command(BaseCommand):
    help = "Publishes each flow file in a folder that differs from its flow's published version."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)
        parser.add_argument("--watch", action="store_true", help="Go on, and publish files as they change.")
        parser.add_argument("--workspace", metavar="SLUG", default=DEFAULT_WORKSPACE)

    def handle(self, *, folder: Path, watch: bool, workspace: str, **_options: Any) -> None:
        if not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.", returncode=INVALID)
        self._workspace = find_workspace(workspace)
        self._files: dict[Path, _File] = {}
        self._twins: set[Path] = set()
        if watch:
            with suppress(KeyboardInterrupt):
                self._watch(folder)
        elif not (paths := list(_stamps(folder))):
            raise CommandError(f"{folder} holds no flow files.", returncode=INVALID)
        elif refused := self._sync(paths):
            raise CommandError(f"Not published: {', '.join(map(str, refused))}.", returncode=INVALID)

    def _watch(self, folder: Path) -> None:
        """A file is read once it has stayed the same for one look: half of it may well be a valid flow."""
        self._say(f"Watching {folder}. Stop with Ctrl+C.")
        done: Stamps = {}
        present = _stamps(folder)
        while True:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            earlier, present = present, _stamps(folder)
            settled = {path: stamp for path, stamp in present.items() if stamp == earlier.get(path) != done.get(path)}
            if not settled and done.keys() <= present.keys():
                continue
            self._files = {path: file for path, file in self._files.items() if path in present}
            try:
                self._sync(list(settled))
                done = {path: stamp for path, stamp in (done | settled).items() if path in present}
            except DatabaseError as error:
                self.stderr.write(f"The database cannot be used, so this is tried again: {error}")
                connection.close()

    def _sync(self, changed: list[Path]) -> list[Path]:
        """Gives those that were refused. All are read first: of two with one key, either may be a stray copy."""
        for path in changed:
            self._files.pop(path, None)
            if file := self._read(path):
                self._files[path] = file
        due = sorted(self._files.keys() & {*changed, *self._twins})
        published = {path for path in due if self._publish(path)}
        self._twins = {path for path in due if self._twin_of(path)}
        return [path for path in changed if path not in published]

    def _read(self, path: Path) -> _File | None:
        if is_garbled(str(path)):
            self.stderr.write(f"{str(path)!a}: error: Its name is not UTF-8 text. Rename it.")
            return None
        try:
            content, remarks = read_file(path)
            checked, problems = check(content)
            if checked:
                return _File(drafts.Draft(drafts.drawable(content), checked, problems), checked, remarks)
            self.stderr.write(report(path, [each for each in problems if each.severity == "error"], as_json=False))
        except Failure as failure:
            self.stderr.write(f"{path}: error: {failure}")
        return None

    def _twin_of(self, path: Path) -> Path | None:
        key = self._files[path].checked.key
        return next((other for other, file in self._files.items() if file.checked.key == key and other != path), None)

    def _publish(self, path: Path) -> bool:
        draft, checked, remarks = self._files[path]
        if twin := self._twin_of(path):
            self.stderr.write(f"{path}: error: {twin} has the key {checked.key} too.")
            return False
        try:
            synced = publish_file(self._workspace, draft, checked, path.name)
        except Failure as failure:
            self.stderr.write(f"{path}: error: {failure}")
            return False
        self._say(f"{path}: {checked.key} is {'now' if synced.is_new else 'still'} at version {synced.version}")
        if synced.kept_edits:
            self._say(f"{path}: the draft keeps the edits that were made in the designer")
        for remark in remarks if synced.is_new else ():
            self.stderr.write(f"{path}: warning: {remark}")
        return True

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _stamps(folder: Path) -> Stamps:
    """Without hidden files and folders, such as .git and an editor's copies."""
    stamps: Stamps = {}
    for path in sorted(_files(folder)):
        with suppress(OSError):  # It has gone since it was listed.
            status = path.stat()
            stamps[path] = status.st_ino, status.st_mtime_ns, status.st_size
    return stamps


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        yield from (path for path in paths if path.suffix.lower() in ENDINGS)
