from decimal import Decimal

import pytest

from designer.expressions import compile_template, compile_url
from flowstudio.sdk import Failure
from tests.expressions.support import Values

VALUES = Values(
    {"n": Decimal("2.50"), "tags": ["a", 1], "blank": None, "odd": "a/b c?&#é", "base": "https://x.test/v1"}
)


@pytest.mark.parametrize(
    ("setting", "result"),
    [
        ("${tags}", ["a", 1]),
        (" ${tags}", ' ["a",1]'),
        ("${n}|${blank}|${n > 1}", "2.5||true"),
        ("${n * 0.0000001} kg", "0.00000025 kg"),
        ("${{a: '}'}.a}'s", "}'s"),
        ("$${n} costs $5 or ${'$'}${n}", "${n} costs $5 or $2.5"),
        ({"${n}": [{"deep": "${n * 2}"}, 7, None]}, {"${n}": [{"deep": 5}, 7, None]}),
        ("", ""),
    ],
)
def test_template(setting, result):
    assert compile_template(setting).evaluate(VALUES) == result


@pytest.mark.parametrize(("text", "position"), [("Dear ${n", 8), ("a ${} b", 4), ("${n} and ${n +}", 14)])
def test_position_counts_from_the_start_of_the_text(text, position):
    with pytest.raises(Failure) as caught:
        compile_template({"key": [text]})
    assert (caught.value.code, caught.value.details["position"]) == ("bad_expression", position)


@pytest.mark.parametrize(
    ("url", "result"),
    [
        ("https://x.test/${odd}?q=${odd}", "https://x.test/a%2Fb%20c%3F%26%23%C3%A9?q=a%2Fb%20c%3F%26%23%C3%A9"),
        ("${base}", "https://x.test/v1"),
        ("${base}/items/${n}", "https://x.test/v1/items/2.5"),
        ("${base + '/'}${'a/b'}", "https://x.test/v1/a%2Fb"),
        ("http://${'x.test:81'}/a", "http://x.test:81/a"),
        ("https://${'other.test/'}.x.test/", "https://other.test%2F.x.test/"),
        ("https://x.test/?up=${'..'}", "https://x.test/?up=.."),
    ],
)
def test_url(url, result):
    assert compile_url(url).evaluate(VALUES) == result


def test_a_value_cannot_climb_out_of_a_path():
    with pytest.raises(Failure, match="cannot be part of"):
        compile_url("https://x.test/orders/${'..'}/refund").evaluate(VALUES)


@pytest.mark.parametrize("path", ["${null}", "${''}/refund", "${null}?force=1"])
def test_an_empty_value_cannot_turn_the_address_of_one_thing_into_that_of_all(path):
    with pytest.raises(Failure, match="would lack a part"):
        compile_url(f"https://x.test/orders/{path}").evaluate(VALUES)


def test_an_empty_value_may_stand_beside_others_in_a_path_or_in_a_query():
    url = "https://x.test/${null}${7}/a${null}/${null}.json?back=/${null}"
    assert compile_url(url).evaluate(VALUES) == "https://x.test/7/a/.json?back=/"
