"""Export, import and sync."""

import os
import re
from contextlib import nullcontext
from random import Random

import pytest
from django.core.management import CommandError, call_command

from designer.commands import check_file, report
from designer.formats import write_json, write_yaml
from designer.models import Flow
from tests.debugger.claims import save_draft
from tests.designer.diagrams import claim
from tests.designer.test_flows_api import upload
from tests.runs.flows import begin, call, expense, flow, start
from tests.support.processes import wait_until
from tests.support.studio import COMMAND

GREETING = """\
key: greeting
name: 问候
nodes:
  - {id: start, type: start}
  - id: end
    type: end
    config:
      output: |
        WORD
edges:
  - {from: start, to: end}
"""


@pytest.fixture
def command(workspace, monkeypatch, capsys):
    """Runs a command on the test's own database, and gives all that it printed."""
    monkeypatch.setattr("flowstudio.management.membership.prepare_database", lambda: None)

    def run(*arguments, fails=False):
        with pytest.raises(CommandError) if fails else nullcontext():
            call_command(*map(str, arguments))
        return "".join(capsys.readouterr())

    return run


def exported(api, flow_id, form="yaml"):
    return api.get(f"flows/{flow_id}/export/?as={form}").content


def backwards(part):
    return dict(reversed(part.items()))


@pytest.mark.parametrize("form", ["yaml", "json"])
def test_an_export_is_the_same_however_the_draft_was_put_together(api, api_as, form):
    document = flow([start(), call("get", "https://shop.example", position={"x": 8, "y": 16})])
    flow_id = api.post("flows/", document).expect(201)["id"]
    first = exported(api, flow_id, form)
    nodes = [backwards(node) | {"config": backwards(node["config"]), "parent": None} for node in document["nodes"]]
    save_draft(api, flow_id, backwards(document) | {"nodes": nodes, "edges": list(map(backwards, document["edges"]))})
    other = api_as("editor", workspace="other")
    copy = upload(other, f"flow.{form}", first).expect(201)
    assert first == exported(api, flow_id, form) == exported(other, copy["id"], form)


def test_a_secret_typed_into_a_request_is_pointed_out_and_stays_out_of_exports(api):
    get = call("get", "https://shop.example")
    get["config"]["headers"] = {"Authorization": "Bearer hunter2", "X-Api-Key": "${env.KEY}", "Accept": "text/csv"}
    created = api.post("flows/", flow([start(), get])).expect(201)
    assert [problem["code"] for problem in created["problems"]] == ["typed_secret"]
    file = exported(api, created["id"])
    assert [word in file for word in (b"hunter2", b"env.KEY", b"text/csv")] == [False, True, True]


def test_a_file_as_windows_saves_it_reads_the_same(api):
    saved = (
        f"# 报销流程\n{GREETING}".replace("type: end", "type: end  # 结束").replace("\n", "\r\n").encode("utf-8-sig")
    )
    clean, other = (upload(api, "a.yaml", data).expect(201)["document"] for data in (GREETING.encode(), saved))
    assert other | {"key": "greeting"} == clean


def test_an_imported_diagram_is_not_published_while_it_has_a_placeholder(api):
    created = upload(api, "claim.bpmn", claim().encode()).expect(201)
    assert [remark["message"] for remark in created["remarks"]] == [
        "“Note it” is a manual task. Runs pass it without waiting."
    ]
    assert api.post(f"flows/{created['id']}/publish/").expect(400)["problems"][0]["code"] == "placeholder"


def test_the_commands_write_drafts_to_files_and_read_them_back(api, command, tmp_path):
    flow_id = api.post("flows/", expense() | {"key": "expense"}).expect(201)["id"]
    assert command("export", "expense", "--json").encode() == exported(api, flow_id, "json")
    command("export", "--to", tmp_path)
    told = command("import", tmp_path / "absent.yaml", tmp_path / "expense.yaml", fails=True)
    assert ("imported as expense-2" in told, "Cannot open" in told) == (True, True)


def test_sync_publishes_what_changed_and_names_the_line_of_what_is_wrong(command, tmp_path):
    file = tmp_path / "a.yaml"
    file.write_text(GREETING, "utf-8")
    (tmp_path / ".a.yaml").write_text("an editor's copy: [")
    assert "greeting is now at version 1" in command("sync", tmp_path)
    assert "greeting is still at version 1" in command("sync", tmp_path)
    for old, new, told in [
        ("WORD", "${1 +}", "a.yaml:8: error"),
        ("to: end", "to: nowhere", "a.yaml:11: error"),
        ("    type: end", "\ttype: end", "Line 6"),
    ]:
        file.write_text(GREETING.replace(old, new), "utf-8")
        assert told in command("sync", tmp_path, fails=True)
    for name in ("a.yaml", "a copy.yaml"):
        (tmp_path / name).write_text(GREETING.replace("WORD", name), "utf-8")
    assert "a.yaml has the key greeting too" in command("sync", tmp_path, fails=True)
    assert Flow.objects.get(key="greeting").published.number == 1


def test_sync_loses_no_edit_made_in_the_designer(api, command, tmp_path):
    document = expense()
    flow_id = api.publish(document)
    save_draft(api, flow_id, document | {"description": "typed"})
    (tmp_path / "a.json").write_text(write_json(document | {"description": "from the file"}))
    assert "the draft keeps the edits" in command("sync", tmp_path)
    synced = Flow.objects.get(pk=flow_id)
    assert (synced.description, synced.published.content["description"]) == ("typed", "from the file")


def test_a_watched_folder_updates_a_running_server_unless_the_flows_tests_fail(embedded, tmp_path):
    api, file = embedded.api, tmp_path / "greeting.yaml"
    file.write_text(GREETING, "utf-8")
    watcher = embedded.spawn("sync", [*COMMAND, "sync", str(tmp_path), "--watch"])

    def run_once_told(words):
        wait_until(lambda: words in watcher.log, words)
        (found,) = (each for each in api.get("flows/?limit=1000").json["results"] if each["key"] == "greeting")
        return begin(api, found["id"], wait=60)

    try:
        assert run_once_told("at version 1")["output"] == "WORD\n"
        (twin := tmp_path / "twin.yaml").write_text(GREETING, "utf-8")
        wait_until(lambda: "has the key greeting too" in watcher.log, "the twin")
        file.write_text(GREETING.replace("WORD", "hello"), "utf-8")
        wait_until(lambda: "twin.yaml has the key" in watcher.log, "the refusal")
        twin.unlink()
        api.put(f"runs/{run_once_told('at version 2')['id']}/as-test/").expect(200)
        file.write_text(GREETING.replace("WORD", "goodbye"), "utf-8")
        last = run_once_told("Tests that this draft does not pass")
        assert (last["output"], api.get(f"flows/{last['flow']}/").json["changed"]) == ("hello\n", False)
    finally:
        watcher.stop()


@pytest.mark.parametrize(("name", "write"), [("flow.yaml", write_yaml), ("flow.json", write_json)])
def test_any_damaged_flow_file_is_answered_with_problems_on_lines_that_it_has(tmp_path, name, write):
    odd = ["null", "[]", "{}", "1e999", '"\\u0000"', "[[1]]", "*a", "&a x", "true", '"${"', '{"id": []}', "? [a]: b"]
    file, whole, lines_named = tmp_path / name, write(expense()), 0
    for seed in range(120):
        pick = Random(seed)
        found = pick.choice(list(re.finditer(r'"[^"]*"|\w+|\[[^[]*?\]|\{[^{]*?\}', whole)))
        file.write_text(whole[: found.start()] + pick.choice(odd) + whole[found.end() :])
        for line in re.findall(rf"{name}:(\d+):", report(file, check_file(file)[1], as_json=False)):
            assert 1 <= int(line) <= whole.count("\n"), seed
            lines_named += 1
    assert lines_named > 40


def test_commands_speak_utf_8_and_refuse_what_is_not(embedded, tmp_path):
    (tmp_path / "a.yaml").write_text(GREETING.replace("greeting", "问候"), "utf-8")
    garbled = os.fsdecode("报销".encode("gbk") + b"\xff.yaml")
    (tmp_path / garbled).write_text(GREETING, "utf-8")
    synced = embedded.command("sync", str(tmp_path), PYTHONIOENCODING="cp1252")
    assert ("问候 is now at version 1" in synced.stdout, "Rename it" in synced.stderr) == (True, True)
    assert "is not UTF-8" in embedded.command("import", garbled).stderr
