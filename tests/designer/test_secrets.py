"""Secrets that are typed into nodes."""

import pytest

from designer.formats.export import export
from designer.graph.secrets import LEFT_OUT, without_secrets
from designer.graph.validation import check
from flowstudio.sdk import from_json
from tests.runs.flows import flow, node, start

SECRET = "a1B2" * 8


@pytest.mark.parametrize(
    "config",
    [
        {"url": f"https://ann:{SECRET}@shop.example/orders"},
        {"url": f"https://shop.example/orders/${{id}}?access_token={SECRET}&page=1"},
        {"url": f"https://shop.example/maps?key={SECRET}"},
        {"url": f"https://hooks.chat.example/services/T01/B02/{SECRET}"},
        {"url": f"https://chat.example/api/webhooks/12/{SECRET}?wait=true"},
        {"url": f"https://chat.example/bot1234567:{SECRET}/send"},
        {"headers": {"X-Shop-Token": SECRET}},
        {"headers": {"X-Sign-In": f"Bearer {SECRET}"}},
        {"query": {"appkey": SECRET}},
        {"body": {"accounts": [{"name": "ann", "password": SECRET}]}},
        {"body": f'{{"name": "${{name}}", "client_secret": "{SECRET}"}}'},
        {"body": f"grant_type=password&password={SECRET}"},
        {"body": [{"name": "api_key", "value": SECRET}]},
        {"body": {"with": f"sk-{SECRET}"}},
    ],
)
def test_a_secret_is_pointed_out_and_its_place_in_the_export_blocks_publishing(config):
    post = node("post", "http", config={"method": "POST", "url": "https://shop.example"} | config)
    document = flow([start(), post])
    assert [problem.code for problem in check(document)[1]] == ["typed_secret"]
    exported = export(document, "key", "json")
    assert SECRET[:8] not in exported
    assert [(each.code, each.severity) for each in check(from_json(exported))[1]] == [("secret_left_out", "error")]


def test_only_the_secret_is_left_out():
    assert without_secrets("https://a.example/?token=x%2By&page=1") == f"https://a.example/?token={LEFT_OUT}&page=1"


@pytest.mark.parametrize(
    "value",
    [
        f"https://sheets.example/d/{SECRET}/values?pageToken=${{cursor}}",
        "https://shop.example:8443/people/ann@example.com",
        "https://shop.example/webhooks/subscriptions_overview",
        {"project": {"key": "OPS"}, "max_tokens": 10, "Authorization": "Bearer ${env.KEY}", "password": ""},
        '{"password": "${password}"}',
        "token=='a' or token == 'b'",
        "Your password: see the letter. Basic requirements apply.",
    ],
)
def test_what_is_no_secret_stays(value):
    assert without_secrets(value) == value
