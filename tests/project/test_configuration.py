"""The command and its variables, as an operator meets them."""

import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from flowstudio import environment
from tests.support.studio import COMMAND, Studio


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/flows"),
        ("DATABASE_URL", "postgresql://user:hunter2#@127.0.0.1/flows"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("FLOWSTUDIO_SECRET_KEY", "hunter2"),
        ("FLOWSTUDIO_URL", "flows.example"),
        ("FLOWSTUDIO_URL", "https://flows.example/studio"),
        ("FLOWSTUDIO_MAX_BODY_MIB", "0"),
        ("FLOWSTUDIO_ALLOW_NETWORKS", "10.0.0.0/8,intranet"),
        ("FLOWSTUDIO_LOG_LEVEL", "loud"),
        ("FLOWSTUDIO_METRICS_TOKEN", "hunter2"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:6379"),
        ("FLOWSTUDIO_DATA_DIR", f"{__file__}/data"),
    ],
)
def test_a_bad_variable_is_named_in_one_line(tmp_path, name, value):
    result = Studio(tmp_path).command("check", **{name: value})
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(name)
    assert "hunter2" not in line


def test_only_the_owner_can_read_the_data(embedded):
    folder = embedded.folder / "data"
    assert {"secret.key", "flowstudio.sqlite3"} <= {path.name for path in folder.iterdir()}
    assert [path.name for path in [folder, *folder.iterdir()] if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


def test_processes_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_processes_that_start_together_migrate_once(tmp_path, request, database):
    studio = Studio(tmp_path, request.getfixturevalue("postgres") if database == "postgres" else None)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(studio.command, ["migrate"] * 3))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 3
    assert sum("Applying accounts.0001_initial" in result.stdout for result in results) == 1


def test_another_key_is_refused_until_it_is_accepted(tmp_path):
    studio = Studio(tmp_path)
    other_key = {"FLOWSTUDIO_SECRET_KEY": "k" * 40}
    studio.command("adduser", "ada")
    refused = studio.command("serve", "--port=0", "--no-browser", **other_key)
    assert refused.returncode == 1
    assert "another secret key than the one in FLOWSTUDIO_SECRET_KEY" in refused.stderr
    studio.command("acceptkey", **other_key)
    assert studio.command("token", "ada", **other_key).stdout.startswith("fs_")
    assert studio.command("serve", "--port=0").stderr.startswith("FLOWSTUDIO_SECRET_KEY is not set.")


def test_a_worker_with_no_redis_says_so(tmp_path):
    result = Studio(tmp_path).command("worker")
    assert result.returncode == 1
    assert "needs REDIS_URL" in result.stderr


@pytest.mark.parametrize("name", ["run", "validate", "convert"])
def test_a_file_command_imports_no_server(tmp_path, name):
    flow = tmp_path / "flow.yaml"
    flow.write_text("{name: Tiny, nodes: [{id: a, type: start}, {id: b, type: end}], edges: [{from: a, to: b}]}")
    command = [sys.executable, "-X", "importtime", COMMAND[1], name, flow]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "msgspec" in imports
    assert not {"django", "celery", "twisted"} & set(imports)


def test_the_certificate_of_redis_is_checked(tmp_path):
    show = "from flowstudio.celery import app; print(app.connection_for_write().ssl)"
    urls = {"REDIS_URL": "rediss://127.0.0.1:1", "DATABASE_URL": "postgresql://127.0.0.1:1/flows"}
    assert "CERT_REQUIRED" in Studio(tmp_path).command("shell", "--no-imports", "-c", show, **urls).stdout
