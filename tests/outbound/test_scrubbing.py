import html
import json
from base64 import b64encode, urlsafe_b64encode
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowstudio.outbound.scrubbing import HIDDEN, scrub

SPELLINGS = {
    "as it is": str,
    "in a path": quote,
    "in a query": quote_plus,
    "escaped twice": lambda text: quote(quote(text, safe=""), safe=""),
    "JSON": lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    "HTML": html.escape,
    "base64": lambda text: b64encode(text.encode()).decode(),
    "URL-safe base64": lambda text: urlsafe_b64encode(text.encode()).decode(),
    "hex": lambda text: text.encode().hex().upper(),
    "read as Latin-1": lambda text: text.encode().decode("latin-1"),
}
secrets = st.text("aZ09-_./+=&\"'<\\% é金😀", min_size=4, max_size=16).map(lambda text: f"k{text}9")


@pytest.mark.parametrize("spelling", SPELLINGS)
@settings(max_examples=25, derandomize=True, database=None, deadline=None)
@given(secret=secrets)
def test_a_secret_is_hidden_however_it_is_spelled(spelling, secret):
    assert scrub(f"got ({SPELLINGS[spelling](secret)})", frozenset({secret})) == f"got ({HIDDEN})"


@pytest.mark.parametrize("before", ["", "a", "ab", "Bearer "])
def test_a_secret_is_hidden_inside_a_longer_base64_text(before):
    assert HIDDEN in scrub(b64encode(f"{before}sk_live_12345;".encode()).decode(), frozenset({"sk_live_12345"}))


def test_keys_and_numbers_are_scrubbed_and_the_rest_is_left_alone():
    pin = 123456789012
    value = {str(pin): [pin, 7, True, None, {"a": f"pin {pin}"}]}
    assert scrub(value, frozenset({str(pin), "a"})) == {HIDDEN: [HIDDEN, 7, True, None, {"a": f"pin {HIDDEN}"}]}


def test_a_value_is_scrubbed_however_deeply_it_nests_and_is_not_changed_in_place():
    value = innermost = ["sk_4242"]
    for _ in range(2000):
        value = [value]
    scrubbed = scrub(value, frozenset({"sk_4242"}))
    for _ in range(2000):
        [scrubbed] = scrubbed
    assert (scrubbed, innermost) == ([HIDDEN], ["sk_4242"])


@pytest.mark.parametrize("password", ["postgres", "Summer", "1234", "a1b2"])
def test_an_ordinary_password_is_hidden_as_a_password_and_stays_as_data(password):
    secrets = frozenset({password, f"ann:{password}"})
    data = {password: [password, f"9{password}9", 51234]}
    assert scrub(data, secrets) == data
    echoes = {"db_password": password, "pair": f"ann:{password}", "text": f"Password: {password}"}
    assert set(scrub(echoes, secrets).values()) == {HIDDEN}
