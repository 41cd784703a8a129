from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.commands import convert, validate
from designer.formats import MOST_BYTES, parse_file, write_json, write_yaml
from flowstudio.sdk import Failure, from_json, to_json
from tests.designer.sketch import sketch

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=80)

texts = (
    st.text() | st.text(" \n\t:#-'\"a1.{}[],&*!|>%@?<=~\x85\u2028\ufeff") | st.sampled_from(["null", "<<", "No", "1e3"])
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.decimals(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)


def yaml(text: str) -> object:
    return parse_file(text.encode(), "flow.yaml").content


def test_yaml_is_read_as_version_1_2():
    assert yaml("[yes, NO, on, 2027-01-02, 12:30, 1_000, '7', !!str 8]") == [
        *("yes", "NO", "on", "2027-01-02", "12:30", "1_000", "7", "8")
    ]
    assert yaml("[true, ~, 0x10, 0o10, 010]") == [True, None, 16, 8, 10]
    assert yaml("{404: a, true: b}") == {"404": "a", "true": "b"}


@pytest.mark.parametrize("name", ["flow.yaml", "FLOW.JSON"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_numbers_and_text_arrive_exactly(name, encoding):
    data = '[0.10, 76159173374952512310,\r\n "审批 \\ud83d\\ude00 \\ud83d"]'.encode(encoding)
    assert parse_file(data, name).content == [Decimal("0.10"), 76159173374952512310, "审批 😀 \ufffd"]


def test_aliases_and_merge_keys_are_followed():
    assert yaml("- &one {a: 1, b: 2}\n- {b: 3, <<: *one}") == [{"a": 1, "b": 2}, {"a": 1, "b": 3}]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("f.yaml", b" \n", "The file is empty"),
        ("f.yaml", "name: café".encode("cp1252"), "not UTF-8"),
        ("f.json", "{}".encode("utf-16"), "not UTF-8"),
        ("f.yaml", b"a: 1\na: 2", "Line 2, column 1: The key “a” is given twice"),
        ("f.yaml", b"a:\n\tb: 1", "Line 2, column 1: Indent with spaces"),
        ("f.yaml", b"a: {b: ${c}}", "Line 1, column 9: Put quotes round"),
        ("f.yaml", "a:\xa01\nb: 2".encode(), "no-break spaces"),
        ("f.yaml", b"```yaml\na: 1\n```", "Remove the lines of backticks"),
        ("f.yaml", b"when: !paid", "“!paid” is read as a YAML tag"),
        ("f.yaml", b"a: .inf", "cannot hold this number"),
        ("f.yaml", b"a: 1e99999999999999999999", "If it is text, put it in quotes"),
        ("f.yaml", b"a: b\nc: \x07", "Line 2, column 4: A control character"),
        ("f.yaml", b"a: &a [*a]", "Nothing before this is marked “&a”"),
        ("f.yaml", b"a: 1\n---\nb: 2", "several documents"),
        ("f.yaml", b"%YAML 1.9\n---\na: 1", "not YAML 1.2"),
        ("f.yaml", b"[" * 200, "more than 64 levels"),
        ("f.yaml", b"a: &a " + b"x" * 10_000 + b"\nb: [" + b"*a, " * 101 + b"]", "aliases repeat more than"),
        ("f.yaml", b"#" * (MOST_BYTES + 1), "up to 2 MB"),
        ("f.bpmn", b"", "The file is empty"),
        ("f.txt", b'<?xml version="1.0"?>\n<definitions/>', "name must end in .bpmn"),
        ("f.json", b'{"a": 1,\n}', "Line 2, column 1"),
        ("f.json", b'{"a": 1, "a": 2}', "“a” is given twice"),
        ("f.json", b"[NaN]", "not a number"),
        ("f.json", b"[" * 100_000, "more than 64 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, data, message):
    with pytest.raises(Failure, match=message):
        parse_file(data, name)


@SEEDED
@given(st.dictionaries(texts, values, max_size=4))
def test_what_is_written_reads_back_the_same(value):
    assert to_json(yaml(write_yaml(value))) == to_json(from_json(to_json(value)))
    assert parse_file(write_json(value).encode(), "flow.json").content == value


@SEEDED
@given(st.text(" \n:-[]{},&*!|>'\"\\#?%<a1U"))
def test_any_text_is_read_or_refused(text):
    try:
        assert to_json(yaml(text))
    except Failure as failure:
        assert failure.as_json()["message"]  # noqa: PT017 - either outcome is right


def test_validate_lists_problems_and_exits_with_2_only_for_errors(tmp_path, capsys):
    file = tmp_path / "flow.yaml"
    file.write_text(write_yaml(sketch("start > a if x")))
    assert validate([str(file)]) == 0
    assert "warning: If none of the conditions after “Start” holds" in capsys.readouterr().out

    file.write_text(write_yaml(sketch("a > b")))
    assert validate([str(file), "--json"]) == 2
    assert from_json(capsys.readouterr().out)["problems"][0]["code"] == "no_start"

    assert validate([str(tmp_path / "absent.yaml"), "--json"]) == 2
    assert from_json(capsys.readouterr().out)["problems"][0]["code"] == "bad_file"


def test_convert_goes_between_json_and_yaml(tmp_path, capsys):
    flow = sketch("start > a if x > 0.10")
    (tmp_path / "flow.json").write_bytes(to_json(flow))
    assert convert([str(tmp_path / "flow.json")]) == 0
    as_yaml = capsys.readouterr().out
    assert "  - {from: start, to: a, when: x > 0.10}\n" in as_yaml

    (tmp_path / "flow.yaml").write_text(as_yaml)
    assert convert([str(tmp_path / "flow.yaml"), "--json"]) == 0
    assert from_json(capsys.readouterr().out) == flow

    (tmp_path / "list.yaml").write_text("- milk")
    assert convert([str(tmp_path / "list.yaml")]) == 2
    assert "This is not a flow" in capsys.readouterr().err
