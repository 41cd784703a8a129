import pytest

from designer.expressions.functions import FUNCTIONS

SAMPLES = {
    "run": 7,
    "input": {"amount": 100, "id": 9007199254740993123},
    "variables": {"amount": 8200},
    "nodes": {"lookup": {"output": {"lines": list(range(50))}}, "each": {"item": "a b", "index": 2}},
}


def preview(api, source, **more):
    return api.post("expressions/preview/", {"source": source, "samples": SAMPLES, **more}).expect(200)


def test_functions_are_listed_with_their_help(api_as):
    listed = {each["name"]: each for each in api_as("auditor").get("expressions/functions/").expect(200)["results"]}
    assert listed.keys() == FUNCTIONS.keys()
    assert (listed["round"]["signature"], listed["round"]["group"]) == ("round(number, [places])", "Numbers")


def test_preview_sees_what_a_run_would(api):
    api.member.workspace.env = '{"LIMIT": 5}'
    api.member.workspace.save()
    source = "[amount, input.amount, id + 1, sum(nodes.lookup.output.lines), index, env.LIMIT, run.id]"
    assert preview(api, source, loop="each") == {"value": [8200, 100, 9007199254740993124, 1225, 2, 5, 7]}


def test_preview_of_a_condition_says_why(api):
    answer = preview(api, "amount > 9000", syntax="condition")
    assert (answer["value"], answer["checks"][0]["left_value"]) == (False, 8200)


def test_preview_of_a_url_is_escaped(api):
    assert preview(api, "https://x.test/${item}", syntax="url", loop="each") == {"value": "https://x.test/a%20b"}


def test_a_large_result_is_abbreviated(api):
    assert preview(api, "nodes.lookup.output")["value"] == {"lines": [*range(10), "…"]}


@pytest.mark.parametrize(
    ("source", "code", "position"), [("1 +", "bad_expression", 3), ("1 + item", "missing_value", 4)]
)
def test_a_failure_is_an_answer(api, source, code, position):
    error = preview(api, source)["error"]
    assert (error["code"], error["position"]) == (code, position)


def test_preview_is_for_those_who_edit(api_as):
    api_as("operator").post("expressions/preview/", {"source": "1"}).expect(403)


def test_a_malformed_request_is_refused(api):
    assert (
        "samples.nodes"
        in api.post("expressions/preview/", {"source": "1", "samples": {"nodes": 1}}).expect(400)["message"]
    )
