"""The examples of docs/plugins.md, as they are written there."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from designer.reference import reference
from flowstudio.library import run_flow
from flowstudio.sdk import Field, NodeType, from_json, to_json
from flowstudio.sdk.plugins import adopt
from flowstudio.sdk.registry import also_knowing
from tests.engine.simulator import simulate
from tests.language.flows import flow_of
from tests.support.manual import examples
from tests.support.programs import ROOT
from tests.support.studio import COMMAND

SMS, CHOOSER, PROGRAM = examples("plugins.md", "python")
[PROJECT] = examples("plugins.md", "toml")


@pytest.fixture(scope="module")
def installed(tmp_path_factory) -> Path:
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    (source / "flowstudio_sms.py").write_text(SMS)
    (source / "pyproject.toml").write_text(PROJECT)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, f"--target={target}", source], check=True)
    return target


def run_with(folders: list[Path], flow: dict, tmp_path: Path) -> tuple[dict, str]:
    (tmp_path / "flow.json").write_bytes(to_json(flow))
    env = {"PYTHONPATH": os.pathsep.join(map(str, folders)), "FLOWSTUDIO_ALLOW_NETWORKS": "127.0.0.1/32"}
    command = [*COMMAND, "run", tmp_path / "flow.json", "--json"]
    ran = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=False)
    return from_json(ran.stdout), ran.stderr


def test_the_example_is_installed_and_sends(installed, service, tmp_path):
    service.answer("/sms", {"id": "m-1"})
    config = {"gateway": f"{service.url}/sms", "to": "+15550100", "text": "${1 + 1} parcels"}
    run, said = run_with([installed], flow_of({"id": "tell", "type": "sms", "config": config}), tmp_path)
    assert (run["steps"][1]["output"], said) == ({"id": "m-1"}, "")
    assert [call.json for call in service.calls] == [{"to": "+15550100", "text": "2 parcels"}]


def test_clashes_and_broken_plug_ins_are_named_and_the_rest_works(installed, tmp_path):
    sources = {
        "rival": SMS,
        "usurper": SMS.replace('type="sms"', 'type="set"'),
        "crashing": "import no_such_library",
        "muddled": SMS.replace('family="connect"', 'family="phones"'),
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)
        (about := tmp_path / f"{name}-1.dist-info").mkdir()
        (about / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (about / "entry_points.txt").write_text(f"[flowstudio.nodes]\nnode = {name}:NODE\n")
    run, said = run_with([installed, tmp_path], flow_of({"id": "keep", "type": "set"}), tmp_path)
    assert run["status"] == "succeeded"
    assert "“sms” is declared by flowstudio-sms (flowstudio_sms:NODE) and rival (rival:NODE)" in said
    assert "“set” is declared by Flow Studio and usurper" in said
    assert "crashing (crashing:NODE) is left out. ModuleNotFoundError: No module named 'no_such_library'" in said
    assert "muddled (muddled:NODE) is left out. ValueError: The node type “sms” needs a family" in said


@pytest.fixture
def chooser() -> NodeType:
    names: dict = {}
    exec(CHOOSER, names)
    return names["NODE"]


@pytest.mark.parametrize(("weight", "port"), [(2, "light"), (31, "heavy")])
def test_the_example_with_two_ways_out_chooses(chooser, weight, port):
    flow = flow_of({"id": "weigh", "type": "parcel", "config": {"weight": weight}})
    flow["nodes"] += [{"id": each, "type": "end", "config": {"output": each}} for each in chooser.ports]
    flow["edges"] += [{"from": "weigh", "port": each, "to": each} for each in chooser.ports]
    assert run_flow(flow, node_types=[chooser])["output"] == port


def test_a_step_that_a_test_run_holds_back_leaves_by_its_first_port(chooser):
    flow = flow_of({"id": "weigh", "type": "parcel", "config": {"weight": 31}})
    flow["nodes"] += [{"id": each, "type": "end", "config": {"output": each}} for each in chooser.ports]
    flow["edges"] += [{"from": "weigh", "port": each, "to": each} for each in chooser.ports]
    with also_knowing([replace(chooser, decide=None, perform=chooser.decide)]):
        end = simulate(flow, really_send=frozenset()).log[-1]
    assert (end["status"], end.get("output")) == ("succeeded", "light")


def test_the_reference_leaves_plug_ins_out(chooser):
    with also_knowing([chooser]):
        assert chooser.title not in reference()


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"ports": ["light", "heavy"]}, "`ports` to be a dictionary"),
        ({"outputs": ["over"]}, "`outputs` to be a dictionary"),
        ({"chinese": {"zh-hans": {"Weigh": "称重"}}}, "`chinese` to be a dictionary"),
        ({"effect": "reads"}, "`effect` to be a function"),
        ({"fields": [Field("unit", "choice", "Unit", choices=["kg"])]}, "`choices` of “unit”"),
        ({"fields": [Field("most", "number", "Most", shown_when={"unit": ["kg"]})]}, "names “unit”"),
    ],
)
def test_a_slip_in_a_declaration_is_named_before_any_flow_meets_it(chooser, slip, said):
    with pytest.raises(ValueError, match=said):
        adopt(replace(chooser, **slip))


def test_another_program_runs_a_flow_without_django():
    program = f"{PROGRAM}\nimport sys; assert 'django' not in sys.modules"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "succeeded 12 left\n"
