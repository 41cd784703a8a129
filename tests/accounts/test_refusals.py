import pytest

from tests.runs.flows import end, flow, start


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"per_minute": 0}, "Enter 1 or more."),
        ({"per_minute": 10**9}, "Enter 100,000,000 or less."),
        ({"same_field": "x" * 201}, "Enter at most 200 characters."),
        ({"same_header": "two words"}, "This is empty, too long, or has a character that is not allowed here."),
    ],
)
def test_what_a_form_can_get_wrong_is_said_in_plain_words_at_its_field(api, settings, message):
    flow_id = api.publish(flow([start(), end()]))
    refusal = api.post(f"flows/{flow_id}/triggers/", {"type": "webhook", **settings}).expect(400)
    assert ([refusal["field"]], refusal["message"]) == (list(settings), message)
