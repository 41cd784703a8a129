"""The rules for addresses, URLs and hosts, as pure functions: nothing here opens a connection."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowstudio.outbound.addresses import may_connect, parse_networks
from flowstudio.outbound.hosts import HostRule
from flowstudio.outbound.messages import parse_url
from flowstudio.sdk import Failure

NOT_PUBLIC = {
    "this machine": ["0.0.0.0", "127.0.0.1", "127.9.9.9", "::", "::1"],
    "private": ["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd00::1", "fec0::1"],
    "link-local and cloud metadata": ["169.254.169.254", "168.63.129.16", "192.0.0.192", "fe80::1%eth0"],
    "multicast and reserved": ["224.0.0.1", "240.0.0.1", "255.255.255.255", "ff0e::1"],
    "IPv4 inside IPv6": ["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"],
}


@pytest.mark.parametrize("kind", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(kind):
    assert [address for address in NOT_PUBLIC[kind] if may_connect(address, [])] == []


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e"])
def test_a_public_address_passes(address):
    assert may_connect(address, [])


def test_the_operator_allows_networks_by_listing_them():
    allowed = parse_networks("10.2.0.0/16, 127.0.0.1,fd00::/8")
    candidates = ["10.2.3.4", "10.3.0.1", "127.0.0.1", "127.0.0.2", "::ffff:10.2.0.1", "fd00::1", "::1"]
    passed = [address for address in candidates if may_connect(address, allowed)]
    assert passed == ["10.2.3.4", "127.0.0.1", "::ffff:10.2.0.1", "fd00::1"]


def test_a_wrong_list_of_networks_names_its_variable():
    with pytest.raises(ValueError, match=r"FLOWSTUDIO_ALLOW_NETWORKS.*intranet"):
        parse_networks("10.0.0.0/8,intranet")


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        (" HTTPS://Shop.Example ", "https://shop.example/"),
        ("https://shop.example/a b/黄?q=é#top", "https://shop.example/a%20b/%E9%BB%84?q=%C3%A9"),
        ("https://shop.example/a%2Fb?sig=x%3Ay%2B", "https://shop.example/a%2Fb?sig=x%3Ay%2B"),
        ("https://bücher.example:8443/", "https://xn--bcher-kva.example:8443/"),
        ("http://[2001:db8::1]:81/", "http://[2001:db8::1]:81/"),
    ],
)
def test_a_url_is_escaped_and_its_own_escapes_are_kept(written, sent):
    assert str(parse_url(written)) == sent


@pytest.mark.parametrize(
    "url",
    ["", "shop.example", "ftp://shop.example", "https://", "http://a..b", "http://a:99999", "http://u:p@a.example"],
)
def test_what_is_not_a_plain_web_address_is_refused(url):
    with pytest.raises(Failure) as refusal:
        parse_url(url)
    assert refusal.value.code == "bad_url"


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(st.text("ab1.:/@[]%\\?#*- \n\0é。", max_size=12))
def test_any_text_is_a_host_that_reads_back_the_same_or_a_clear_refusal(text):
    try:
        rule = HostRule.parse(text)
    except Failure:
        return
    assert HostRule.parse(str(rule)) == rule
    assert str(rule).isascii()
    assert str(rule).isprintable()


@pytest.mark.parametrize(
    ("rule", "covered", "not_covered"),
    [
        ("API.shop.example", "https://api.shop.example.:81/", "https://api.shop.example.other.example/"),
        ("shop.example", "https://shop.example/", "https://api.shop.example/"),
        ("*.shop.example", "https://a.b.shop.example/", "https://myshop.example/"),
        ("https://shop.example/", "https://shop.example/", "http://shop.example/"),
        ("shop.example", "https://shop.example/", "http://shop.example/"),
        ("localhost", "http://localhost:8080/", "http://127.0.0.1/"),
        ("shop.example:443", "https://shop.example/", "https://shop.example:8443/"),
    ],
)
def test_a_host_rule_covers_only_what_it_names(rule, covered, not_covered):
    assert HostRule.parse(rule).covers(parse_url(covered))
    assert not HostRule.parse(rule).covers(parse_url(not_covered))


@pytest.mark.parametrize("rule", ["", "*", "*.", "a.*.example", "shop.example/orders", "ftp://shop.example"])
def test_a_host_rule_must_name_a_host(rule):
    with pytest.raises(Failure, match="is not a host"):
        HostRule.parse(rule)
