"""A retry goes on from the failure, and does nothing twice."""

import pytest

from tests.engine.simulator import outage, simulate
from tests.runs.flows import assign, call, edge, end, flow, for_each, node, path, start, wait


def post(name, **keys):
    return call(name, f"https://shop.example/{name}", "POST", **keys)


def failing(*names, delivery="answered"):
    return lambda step: outage(delivery) if step.input["url"].rpartition("/")[2] in names else {"body": "ok"}


def mailing(items, **config):
    return flow(
        [
            start(),
            for_each("loop", items, **config),
            call("mail", "https://mail.example/${item}", "POST", parent="loop"),
        ]
    )


def test_only_the_failed_step_and_those_after_it_run():
    failed = simulate(
        flow([start(), post("a"), wait("day", 86_400), post("b"), post("c"), end("${nodes.a.output.body}")]),
        answer=failing("b"),
    )
    again = failed.retry()
    assert (again.calls, again.output, again.now) == (["b", "c"], "ok", 20)


def test_a_loop_that_mailed_seven_of_ten_mails_only_the_last_three():
    assert simulate(mailing("range(1, 11)"), answer=failing("8")).retry().calls == ["8", "9", "10"]


def test_only_the_failed_items_are_retried_however_often():
    first = simulate(mailing("[1, 2, 3, 3, 4]", on_failure="continue"), answer=failing("2", "4"))
    second = first.retry(answer=failing("4"))
    assert (second.calls, second.retry().calls) == (["2", "4"], ["4"])


def test_a_newer_version_knows_the_items_at_other_places():
    assert simulate(mailing("[1, 2, 3]"), answer=failing("3")).retry(mailing("[4, 3, 2, 1]")).calls == ["4", "3"]


def test_items_that_cannot_be_matched_are_not_mailed_again():
    again = simulate(mailing("[1, 2, 3]"), answer=failing("3")).retry(mailing("['1', '2', '3']"))
    assert (again.failure, again.calls) == (("items_changed", "loop"), [])


def test_a_changed_read_is_made_again_and_a_changed_payment_is_not():
    def version(word):
        read, pay = call("read", f"https://shop.example/{word}"), post("pay", body=word)
        return flow([start(), read, pay, post("last")])

    assert simulate(version("old"), answer=failing("last")).retry(version("new")).calls == ["new", "last"]


def test_earlier_steps_keep_the_settings_that_they_saw():
    nodes = [start(), assign("early", rate="${env.RATE}"), post("pay"), end(["${rate}", "${env.RATE}"])]
    assert simulate(flow(nodes), answer=failing("pay"), env={"RATE": 1}).retry(env={"RATE": 2}).output == [1, 2]


def test_an_unknown_outcome_needs_a_persons_word():
    def in_doubt():
        return simulate(flow([start(), post("pay"), post("ship")]), answer=failing("pay", delivery="unanswered"))

    assert in_doubt().retry(settled={2: True}).calls == ["ship"]
    assert in_doubt().retry(settled={2: False}).calls == ["pay", "ship"]
    unsettled = in_doubt().retry()
    assert (unsettled.calls, unsettled.failure) == ([], ("outcome_unknown", "pay"))
    assert unsettled.retry(settled={2: False}).calls == ["pay", "ship"]


def test_a_failure_stands_once_its_fallback_has_paid():
    nodes = [start(), post("card"), post("invoice"), post("ship")]
    edges = [*path("start", "card", "ship"), edge("card", "invoice", port="error"), edge("invoice", "ship")]
    assert simulate(flow(nodes, edges), answer=failing("card", "ship")).retry().calls == ["ship"]


def test_a_failure_that_only_led_to_a_stop_is_tried_again():
    nodes = [start(), post("card"), node("stop", "fail"), end("paid")]
    edges = [*path("start", "card", "end"), edge("card", "stop", port="error")]
    assert simulate(flow(nodes, edges), answer=failing("card")).retry().output == "paid"


def paying_each(join="each"):
    pay = call("pay", "https://bank.example/${who}", "POST", join=join)
    nodes = [start(), wait("slow", 9), wait("quick", 1), assign("a", who="alice"), assign("b", who="bob"), pay]
    return flow(nodes, [*path("start", "slow", "a", "pay"), *path("start", "quick", "b", "pay")])


def test_branches_through_an_each_join_keep_their_own_records():
    failed = simulate(paying_each(), answer=failing("alice"))
    assert (failed.calls, failed.retry().calls) == (["bob", "alice"], ["alice"])


def test_a_version_that_would_lose_track_of_a_payment_is_refused():
    again = simulate(paying_each(), answer=failing("alice")).retry(paying_each("first"))
    assert (again.failure, again.calls) == (("flow_changed", "pay"), [])


@pytest.mark.parametrize(
    ("slow", "when"),
    [
        ([wait("slow", 120)], "is_after(now(), '1970-01-01T00:01Z')"),
        ([for_each("slow", "[1]")], "env.MODE == 'card'"),
        (
            [node("slow", "repeat", config={"until": "env.MODE == 'card' || index > 0", "collect": "1"})],
            "len(nodes.slow.output) == 1",
        ),
    ],
)
def test_edges_are_judged_with_the_time_and_the_settings_of_then(slow, when):
    edges = [edge("start", "slow"), edge("slow", "card", when), *path("slow", "bank", "ship"), edge("card", "ship")]
    document = flow([start(), *slow, post("card"), post("bank"), post("ship")], edges)
    failed = simulate(document, answer=failing("ship"), env={"MODE": "card"})
    assert (failed.calls, failed.retry(env={"MODE": "bank"}).calls) == (["card", "ship"], ["ship"])


def test_a_race_has_the_same_winner_though_its_deadline_has_passed():
    deadline = node("deadline", "wait", config={"time": "1970-01-01T00:01Z"})
    nodes = [start(), deadline, call("ask", "https://shop.example/ask"), node("a"), assign("b", ok=True)]
    nodes += [node("race", join="first"), post("ship"), post("refund")]
    edges = [*path("start", "deadline", "race", "refund"), *path("start", "ask", "a", "b", "race")]
    failed = simulate(flow(nodes, [*edges, edge("race", "ship", "ok ?? false")]), answer=failing("ship"))
    assert failed.retry(now=120_000).calls == ["ship"]


def test_a_payment_that_lost_a_race_is_not_sent_again():
    def racing(seconds):
        nodes = [start(), post("pay"), wait("limit", seconds), node("race", join="first"), post("ship")]
        return flow(nodes, [*path("start", "pay", "race", "ship"), *path("start", "limit", "race")])

    def lost():
        return simulate(racing(1), answer=failing("ship"), takes=lambda _: 5000)

    assert lost().retry(answer=failing("ship")).retry().calls == ["ship"]
    needed = lost().retry(flow([start(), post("pay")]))
    assert (needed.failure, needed.calls) == (("outcome_unknown", "pay"), [])
    assert needed.retry(settled={2: False}).calls == ["pay"]


def test_a_retry_that_stops_short_or_leaves_a_node_out_forgets_nothing():
    def version(*, disabled=False, breaks=False):
        between = assign("between", x="${1 / 0}" if breaks else 1)
        nodes = [start(), post("order", disabled=disabled), post("card"), between, post("bank"), post("ship")]
        edges = [*path("start", "order", "card", "ship"), edge("card", "between", port="error")]
        return flow(nodes, [*edges, *path("between", "bank", "ship")])

    failed = simulate(version(), answer=failing("card", "ship"))
    assert failed.retry(version(disabled=True, breaks=True)).retry(version()).calls == ["ship"]
