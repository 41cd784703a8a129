"""`flowstudio backup` and `restore`: between databases, between releases, and what they refuse."""

import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from flowstudio import __version__
from flowstudio.sdk import from_json
from tests.runs.flows import begin
from tests.stored.company import SECRET, populate, verify
from tests.support.clients import HttpApi
from tests.support.studio import Studio

HERE = Path(__file__).parent
RELEASES = sorted({__version__, *(backup.parent.name for backup in HERE.glob("*/backup.zip"))})


def succeed(studio, *arguments, **env):
    result = studio.command(*map(str, arguments), **env)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(studio, *arguments, **env):
    result = studio.command(*map(str, arguments), **env)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def tables(backup):
    with ZipFile(backup) as archive:
        names = [name for name in archive.namelist() if name.startswith("tables/")]
        return {name: sorted(archive.read(name).splitlines()) for name in names}


def rewritten(backup, path, name, change):
    with ZipFile(backup) as source, ZipFile(path, "w") as target:
        for each in source.namelist():
            target.writestr(each, change(source.read(each)) if each == name else source.read(each))
    return path


def test_a_running_embedded_install_moves_to_postgresql(own_embedded, postgres, service, tmp_path):
    old, backup = own_embedded, tmp_path / "backup.zip"
    facts, saved = populate(old, service), threading.Event()

    def keep_running():
        while not saved.is_set():
            begin(old.api, facts["claims"], {"amount": 1}, wait=60)

    with ThreadPoolExecutor(1) as pool:
        load = pool.submit(keep_running)
        try:
            assert "secret.key" in succeed(old, "backup", backup)
        finally:
            saved.set()
    load.result()
    old.server.kill()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    key = (old.folder / "data/secret.key").read_text()
    with ZipFile(backup) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert key.encode() not in content
    assert SECRET.encode() not in content

    with closing(Studio(tmp_path / "new", postgres)) as new:
        assert "another secret key" in refusal(new, "restore", backup)
        new.env["FLOWSTUDIO_SECRET_KEY"] = key
        succeed(new, "restore", backup)
        succeed(new, "backup", tmp_path / "again.zip")
        assert tables(tmp_path / "again.zip") == tables(backup)
        new.api = HttpApi(new.url, old.token)
        new.start_server()
        verify(new, service, facts)


@pytest.mark.parametrize("release", RELEASES)
def test_the_data_of_a_release_opens(release, service, tmp_path):
    with closing(Studio(tmp_path)) as studio:
        succeed(studio, "restore", HERE / release / "backup.zip")
        studio.api = HttpApi(studio.url, succeed(studio, "token", "admin").strip())
        studio.start_server()
        verify(studio, service, from_json((HERE / release / "facts.json").read_bytes()))


def test_a_restore_is_whole_or_nothing_and_overwrites_nothing(tmp_path):
    studio, backup = Studio(tmp_path), HERE / __version__ / "backup.zip"
    newer = rewritten(
        backup, tmp_path / "newer.zip", "manifest.json", lambda text: text.replace(b"0001_initial", b"0099_later")
    )
    assert "0099_later" in refusal(studio, "restore", newer)
    damaged = rewritten(
        backup, tmp_path / "damaged.zip", "tables/step_log.jsonl", lambda text: text.partition(b"\n")[2]
    )
    assert "is damaged" in refusal(studio, "restore", damaged)
    with closing(sqlite3.connect(tmp_path / "data/flowstudio.sqlite3")) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == []

    succeed(studio, "migrate", "accounts")
    other_key = {"FLOWSTUDIO_SECRET_KEY": "k" * 40}
    assert "Enter again the secret" in succeed(studio, "restore", backup, "--without-key", **other_key)
    assert "never overwrites" in refusal(studio, "restore", backup)
    assert "exists" in refusal(studio, "backup", damaged)

    with closing(sqlite3.connect(tmp_path / "data/flowstudio.sqlite3")) as database, database:
        applied = "('runs', '0099_later', '2027-01-01 00:00:00'), ('dropped', '0001_initial', '2027-01-01 00:00:00')"
        database.execute(f"INSERT INTO django_migrations (app, name, applied) VALUES {applied}")
    assert "newer release (runs.0099_later)" in refusal(studio, "serve", "--port=0", **other_key)
