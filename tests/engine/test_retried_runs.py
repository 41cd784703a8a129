"""A retry goes on from the failure, and does nothing twice."""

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
