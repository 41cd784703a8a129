"""`flowstudio run`."""

import pytest

from flowstudio.sdk import from_json, to_json
from runs.command import main
from tests.runs.flows import call, end, expense, flow, for_each, node, start, subflow, wait


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("FLOWSTUDIO_ALLOW_NETWORKS", "127.0.0.1/32")

    def run_file(document, *options, **beside):
        for name, content in {"main": document, **beside}.items():
            (tmp_path / f"{name}.json").write_bytes(to_json(content))
        status, printed = main([str(tmp_path / "main.json"), *options]), capsys.readouterr().out
        return status, from_json(printed) if "--json" in options else printed

    return run_file


def test_it_prints_the_steps_and_why(command):
    status, printed = command(expense(), "--input", '{"amount": 8200}')
    assert status == 0
    assert "→ manager: amount (8,200) is over 5,000" in printed
    assert printed.endswith('Succeeded: {"tax":1640,"route":"manager"}\n')


def test_it_exits_with_1_for_a_failed_run_and_2_for_an_invalid_flow(command):
    status, run = command(expense(), "--json")
    assert (status, run["error"]["code"]) == (1, "invalid_input")
    status, report = command(flow([node("lonely")]), "--json")
    assert (status, report["problems"][0]["code"]) == (2, "no_start")


def test_a_subflow_is_a_file_beside_it_and_nowhere_else(command):
    def parent(name):
        return flow([start(), subflow("child", name, {"n": 20}), end("${nodes.child.output}")])

    child = flow([start(), wait("nap", 0.01), end("${n + env.STEP}")])
    assert command(parent("child"), "--json", "--env", '{"STEP": 1}', child=child)[1]["output"] == 21
    assert command(parent("../child.json"), "--json")[1]["error"]["code"] == "unknown_flow"
    assert command(parent("main"), "--json")[1]["error"]["code"] == "too_deep"


def test_a_breaker_holds_within_the_run(command, service):
    service.answer("/get", status=500)
    guarded = call("get", f"{service.url}/get", parent="loop", breaker={"failures": 2, "cooldown": 60})
    loop = for_each("loop", "range(0, 4)", on_failure="continue")
    _, run = command(flow([start(), loop, guarded, end("${nodes.loop.failed[3].error.code}")]), "--json")
    assert (run["output"], len(service.calls)) == ("circuit_open", 2)
