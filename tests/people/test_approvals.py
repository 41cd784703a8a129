"""Approvals and forms, through the API of a running studio."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from flowstudio.accounts.members import enrol
from tests.people.office import approval, asking
from tests.runs.flows import assign, begin, edge, end, flow, for_each, node, start, subflow
from tests.support.processes import wait_until

FINANCE = {"group": "Finance"}
MANAGER = {"manager_of": "${run.requester}"}
AMOUNT = {"name": "amount", "type": "number", "label": "Amount", "required": True}


def test_the_requesters_manager_decides_and_the_record_says_so(studio, office):
    run = office.start(asking(MANAGER, show={"Amount": "${amount}"}), {"amount": 12, "salary": 1})
    waiting = office.maria.asked(run)
    shown = office.maria.api.get(f"approvals/{waiting['id']}/")
    assert (shown.json["show"], shown.json["requester_name"]) == ({"Amount": 12}, "Rita Chen")
    assert b"salary" not in shown.content
    office.fay.api.get(f"approvals/{waiting['id']}/").expect(404)
    office.fay.answer(waiting).expect(404)
    assert office.ada.answer(waiting).expect(409)["code"] == "not_waiting"
    assert office.maria.answer(waiting, "expired").expect(400)["code"] == "bad_decision"

    office.maria.answer(waiting, "rejected", comment="No receipt").expect(200)

    output = office.ended(run)["output"]
    assert (output["decision"], output["by"], output["comment"]) == ("rejected", office.maria.username, "No receipt")
    assert office.events(run)[-1]["message"] == f"Maria Lopez ({office.maria.username}): Rejected"
    assert office.maria.inbox(run) == []
    assert office.maria.api.get("approvals/?answered=true").json["results"][0]["id"] == waiting["id"]


def test_of_approvers_who_decide_at_once_one_counts_and_the_others_are_told(studio, office):
    run = office.start(asking(FINANCE))
    waiting = office.fay.asked(run)
    answers = [(office.fay, "approved"), (office.finn, "rejected"), (office.fred, "approved")]
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda each: each[0].answer(waiting, each[1]), answers))

    [(winner, decision)] = [each for each, reply in zip(answers, replies, strict=True) if reply.status == 200]
    assert [reply.json["code"] for reply in replies if reply.status == 409] == ["already_decided"] * 2
    output = office.ended(run)["output"]
    assert (output["by"], output["decision"], len(output["answers"])) == (winner.username, decision, 1)


@pytest.mark.parametrize(
    ("config", "answers", "result"),
    [
        ({"needs": "all"}, ["approved"] * 3, "approved"),
        ({"needs": "all"}, ["approved", "rejected"], "rejected"),
        ({"needs": "some", "count": 2}, ["rejected", "approved", "approved"], "approved"),
        ({"needs": "some", "count": 2}, ["rejected", "rejected"], "rejected"),
        ({"needs": "all", "buttons": [{"id": "back", "label": "Send back"}]}, ["approved", "back"], "back"),
    ],
)
def test_it_is_settled_by_the_last_of_these_answers(office, config, answers, result):
    run = office.start(asking(FINANCE, office.fay, **config))
    people = [office.fay, office.finn, office.fred]
    statuses = [person.decide(run, answer)["status"] for person, answer in zip(people, answers, strict=False)]
    assert statuses == ["open"] * (len(answers) - 1) + ["decided"]
    assert office.ended(run)["output"]["decision"] == result


def test_a_change_to_a_field_asks_those_who_approved_the_old_value_again(office):
    fields = [AMOUNT | {"default": "${amount}"}]
    run = office.start(asking(office.fay, office.finn, needs="all", fields=fields, inputs=[AMOUNT]), {"amount": 4000})
    waiting = office.fay.decide(run)
    assert office.fay.answer(waiting).expect(409)["code"] == "not_waiting"
    assert office.finn.answer(waiting, values={"amount": "lots"}).expect(400)["field"] == "amount"
    office.finn.answer(waiting, values={"payee": "me"}).expect(400)

    assert office.finn.decide(run, values={"amount": "9,000.00"})["status"] == "open"

    assert office.fay.answer(waiting, revision=waiting["revision"]).expect(409)["code"] == "changed"
    office.fay.decide(run, revision=waiting["revision"] + 1)
    assert office.ended(run)["output"]["values"] == {"amount": 9000}


def test_rejecting_can_need_a_comment_but_never_a_field(office):
    buyer = {"name": "buyer", "type": "person", "required": True}
    run = office.start(asking(office.fay, comment="unless_approved", fields=[buyer]))
    waiting = office.fay.asked(run)
    assert office.fay.answer(waiting).expect(400)["message"] == "buyer is missing."
    assert "not a member" in office.fay.answer(waiting, values={"buyer": "admin"}).expect(400)["message"]
    assert office.fay.answer(waiting, "rejected", comment=" ").expect(400)["code"] == "comment_required"
    office.fay.answer(waiting, "rejected", comment="Too dear").expect(200)


def test_a_claim_that_is_sent_back_and_corrected_is_checked_against_the_new_amount(office):
    nodes = [
        start(AMOUNT),
        approval(MANAGER, buttons=[{"id": "back", "label": "Send back"}]),
        approval("${run.requester}", node_id="correct", kind="form", fields=[AMOUNT | {"default": "${amount}"}]),
        end("finance checks ${amount}", "large"),
        end("paid", "small"),
        end("refused", "no"),
    ]
    edges = [
        *(edge(source, "ask") for source in ("start", "correct")),
        edge("ask", "correct", port="back"),
        edge("ask", "large", "amount > 5000", "approved"),
        edge("ask", "small", port="approved"),
        edge("ask", "no", port="rejected"),
    ]
    run = office.start(flow(nodes, edges), {"amount": 4000})
    office.maria.decide(run, "back")
    office.rita.decide(run, "done", values={"amount": 9000})
    office.maria.decide(run)
    assert office.ended(run)["output"] == "finance checks 9000"

    backtest = office.ada.api.post(f"flows/{office.ended(run)['flow']}/backtests/", {"last": 1}).expect(201)
    wait_until(lambda: office.ada.api.get(f"backtests/{backtest['id']}/").json["status"] == "done")
    assert office.ada.api.get(f"backtests/{backtest['id']}/").json["same"] == 1
    assert office.maria.inbox(run) == []


def test_an_approval_expires_leaves_the_inbox_and_refuses_a_late_answer(studio, office):
    run = office.start(asking(office.fay, deadline=3600, last_day="2020-01-01"))
    assert office.ended(run)["output"]["decision"] == "expired"
    assert office.fay.inbox(run) == []
    [latest] = [each for each in office.rita.api.get("requests/").json["results"] if each["id"] == run]
    assert office.fay.answer(latest["stages"][0]).expect(409)["code"] == "expired"


def test_in_a_loop_in_a_subflow_each_pass_asks_once_and_the_parent_goes_on_after_the_last(studio, office):
    nodes = [
        start(),
        for_each("loop", "['a', 'b', 'c']", concurrency=2, collect="nodes.ask.output.decision"),
        approval(office.leo, title="Item ${item}", parent="loop"),
        assign("after", parent="loop"),
        end("${nodes.loop.output}"),
    ]
    inner = [edge("ask", "after", port=port) for port in ("approved", "rejected")]
    child = flow(nodes, [edge("start", "loop"), edge("loop", "end"), *inner])
    office.ada.api.publish(child)
    run = office.start(flow([start(), subflow("child", child["key"]), end("${nodes.child.output}")]))

    for item, decision in [("b", "rejected"), ("c", "approved"), ("a", "approved")]:
        waiting = office.leo.asked(title=f"Item {item}")
        assert office.ada.api.get(f"runs/{run}/").json["finished_at"] is None
        assert waiting["id"] in [
            each["id"] for each in office.olga.api.get(f"approvals/open/?run={run}").json["results"]
        ]
        office.leo.answer(waiting, decision).expect(200)

    assert office.ended(run)["output"] == ["approved", "rejected", "approved"]
    assert len(office.rita.api.get("requests/").json["results"][0]["stages"]) == 3


@pytest.mark.parametrize(
    ("people", "config", "reason"),
    [
        (["${run.requester}"], {}, "may not decide their own request"),
        ([{"manager_of": "${boss}"}], {}, "Maria Lopez has no manager"),
        ([{"group": "Legal"}], {"otherwise": ["${run.requester}"]}, "Nobody is in a group “Legal”"),
        ([FINANCE, "admin"], {"needs": "all"}, "“admin” is not a member"),
        ([FINANCE, "${nobody}"], {"needs": "all"}, "is empty"),
        ([FINANCE], {"needs": "some", "count": 4}, "4 must approve, but only 3"),
        (["a\0b"], {}, "is not a member"),
    ],
)
def test_when_nobody_can_decide_the_step_fails_and_says_why(office, people, config, reason):
    run = office.start(asking(*people, **config), {"boss": office.maria.username, "nobody": None})
    error = office.ended(run)["error"]
    assert (error["code"], error["node"]) == ("nobody_to_ask", "ask")
    assert reason in error["message"]


def test_stand_ins_are_asked_and_the_requester_only_if_allowed(office):
    run = office.start(asking({"group": "Legal"}, otherwise=[{"role": "admin"}]))
    office.ada.decide(run)
    run = office.start(asking(office.rita, office.fay))
    assert [each["name"] for each in office.fay.asked(run)["people"]] == ["Fay Novak"]
    run = office.start(asking(office.rita, allow_requester=True))
    office.rita.decide(run)


def test_a_cancelled_run_takes_its_approval_back_and_its_retry_keeps_what_was_decided(studio, office):
    nodes = [start(), approval(office.fay), approval(office.finn, node_id="second"), end("yes"), end("no", "no")]
    edges = [edge("start", "ask"), edge("ask", "second", port="approved"), edge("second", "end", port="approved")]
    run = office.start(flow(nodes, [*edges, *(edge(each, "no", port="rejected") for each in ("ask", "second"))]))
    office.fay.decide(run)
    waiting = office.finn.asked(run)
    office.ada.api.post(f"runs/{run}/cancel/").expect(200)
    office.ended(run)
    assert office.finn.inbox(run) == []
    assert office.finn.answer(waiting).expect(409)["code"] == "withdrawn"

    retry = office.ada.api.post(f"runs/{run}/retry/").json["id"]
    office.finn.decide(retry)
    assert office.ended(retry)["output"] == "yes"
    latest = office.rita.api.get("requests/").json["results"][0]
    assert (latest["id"], latest["status"], len(latest["stages"])) == (retry, "succeeded", 2)
    [kept] = office.finn.api.get(f"approvals/{latest['stages'][1]['id']}/").json["earlier"]
    assert kept["people"][0]["name"] == "Fay Novak"
    ended = office.ended(retry)
    assert (ended["requester_name"], ended["retried_by_name"]) == ("Rita Chen", "Ada Admin")
    today = office.ada.api.get(f"flows/{ended['flow']}/insights/").json["series"][-1]
    assert (today["succeeded"], today["timed"], today["mean_ms"]) == (1, 0, None)


def test_handing_over_gives_nobody_two_says_or_a_say_in_their_own_request(studio, office):
    run = office.start(asking(office.fay, office.finn, needs="all"))
    waiting = office.fay.asked(run)
    path = f"approvals/{waiting['id']}/hand-over/"
    refusals = [
        office.fay.api.post(path, {"to": to}).json["code"]
        for to in (office.rita.username, office.finn.username, "admin")
    ]
    assert refusals == ["own_request", "already_asked", "unknown_person"]
    for_finn = {"to": office.sam.username, "holder": office.finn.username}
    office.fay.api.post(path, for_finn).expect(403)
    assert office.rita.api.post(path, for_finn).expect(409)["code"] == "own_request"

    office.fay.api.post(path, {"to": office.sam.username, "comment": "On leave"}).expect(204)
    office.olga.api.post(path, {"to": office.hana.username, "holder": office.finn.username}).expect(204)

    office.fay.answer(waiting).expect(404)
    assert office.sam.api.get(f"approvals/{waiting['id']}/").json["handed_note"] == "On leave"
    office.sam.decide(run)
    office.hana.decide(run)
    assert office.ended(run)["output"]["decision"] == "approved"
    assert [event["kind"] for event in office.events(run)] == ["asked", *["handed_over"] * 2, *["decided"] * 2]


def test_when_a_needed_person_leaves_it_waits_to_be_reassigned(studio, office, smtp):
    ivan, olga = office.ivan, office.olga
    needed = office.start(asking(ivan, office.fay, needs="all"))
    spare = office.start(asking(ivan, office.fay))
    ivan.asked(needed), ivan.asked(spare)
    assert studio.command("removeuser", ivan.username, f"--workspace={office.slug}").returncode == 0

    smtp.wait_for(office.ada.address, "need someone new")
    assert office.fay.decide(needed)["status"] == "open"
    first = olga.api.get("approvals/workload/").json["results"][0]
    assert (first["name"], first["open"], first["orphaned"]) == ("Ivan Petrov", 1, 1)
    reassignment = {"holder": ivan.username, "to": office.sam.username}
    assert olga.api.post("approvals/reassign/", reassignment).expect(200)["moved"] == 1
    office.sam.decide(needed)
    office.fay.decide(spare)
    assert [office.ended(run)["output"]["decision"] for run in (needed, spare)] == ["approved"] * 2


def test_mail_asks_and_reminds_and_a_scanner_that_opens_its_link_decides_nothing(studio, office, smtp):
    desk = asking(office.hana, title="Desk for\n${who}", remind=1, last_day="2099-01-01", show={"Pay": "secret"})
    run = office.start(desk, {"who": "张三"})
    waiting = office.hana.asked(run)
    text = smtp.wait_for(office.hana.address, "Waiting for you: Desk for 张三").get_content()
    [link] = [line for line in text.splitlines() if line.startswith(studio.url)]
    assert link == f"{studio.url}/inbox/{waiting['id']}?workspace={office.slug}"
    assert "secret" not in text
    assert "It expires at 2099-01-02 00:00 (UTC)." in text
    assert "Answer by 2099" not in text
    for _ in range(3):
        studio.anonymous.get(link).expect(302)
        assert office.hana.api.get(f"approvals/{waiting['id']}/decide/?decision=approved").status == 405

    smtp.wait_for(office.hana.address, "Overdue: Desk for 张三")
    overdue = office.olga.api.get(f"approvals/open/?overdue=true&person={office.hana.username}").json["results"]
    assert [each["id"] for each in overdue] == [waiting["id"]]
    assert office.olga.api.get(f"approvals/open/?runs=0,{waiting['run']}").json["results"] == overdue
    office.olga.api.get("approvals/open/?runs=1,x").expect(400)
    office.hana.answer(waiting, comment="By the window").expect(200)
    wait_until(lambda: any("By the window" in mail.get_content() for mail in smtp.to(office.rita.address)))


def test_a_link_leads_into_its_own_workspace_and_no_other(api_as, client):
    member, _ = api_as("member").member, api_as("admin", workspace="theirs")
    enrol(member.user, "annex", "member")
    client.force_login(member.user)
    for slug in ("annex", "theirs"):
        assert client.get(f"/inbox/1?workspace={slug}").status_code == 200
        assert client.get("/api/v1/me/").json()["workspace"]["slug"] == "annex"


def test_a_requester_sees_where_it_stands_and_nothing_else_of_the_run(office):
    nodes = [
        start(),
        assign("look-up", risk="secret score"),
        approval(office.hana, node_id="vet", kind="form", title="${risk}", confidential=True),
        approval(MANAGER, title="${risk}", show={"Risk": "${risk}"}) | {"name": "Manager's word"},
        node("broken", "fail", config={"message": "${risk}"}),
    ]
    edges = [edge("start", "look-up"), edge("look-up", "vet"), edge("vet", "ask")]
    run = office.start(flow(nodes, [*edges, *(edge("ask", "broken", port=port) for port in ("approved", "rejected"))]))
    office.hana.decide(run, "done", comment="secret remark")
    office.maria.asked(run)

    [stage] = office.rita.api.get("requests/").json["results"][0]["stages"]
    assert (stage["name"]["message"], stage["status"], stage["people"][0]["name"]) == (
        "Manager's word",
        "open",
        "Maria Lopez",
    )
    office.maria.decide(run)
    office.ended(run)
    seen = office.rita.api.get("requests/?limit=1")
    assert seen.json["results"][0]["status"] == "failed"
    assert b"secret" not in seen.content
    assert office.ada.api.get("runs/?limit=1").json["results"][0]["failed_at"] == {"name": "", "type": "fail"}
    assert office.fred.api.get("requests/").json["results"] == []


def test_an_approver_sees_earlier_decisions_and_the_requester_corrections_to_what_they_sent(office):
    amount, score = {"name": "amount", "type": "number", "label": "Amount"}, {"name": "score", "type": "text"}
    nodes = [
        start(amount, score),
        approval(office.hana, node_id="vet", confidential=True),
        for_each("loop", "[1]"),
        approval(office.leo, node_id="item", parent="loop"),
        assign("noted", parent="loop"),
        approval(MANAGER, fields=[amount | {"default": "${amount}"}, score]),
        approval(office.fay, node_id="last"),
        end(),
    ]
    edges = [edge("start", "vet"), edge("loop", "ask")]
    ways = [("vet", "loop"), ("item", "noted"), ("ask", "last"), ("last", "end")]
    edges += [edge(*way, port=port) for way in ways for port in ("approved", "rejected")]
    run = office.start(flow(nodes, edges), {"amount": 500})
    office.hana.decide(run, comment="secret remark")
    office.leo.decide(run, comment="secret of one item")
    office.maria.decide(run, comment="Less the wine", values={"amount": 450, "score": "secret score"})

    task = office.fay.api.get(f"approvals/{office.fay.asked(run)['id']}/")
    [earlier] = task.json["earlier"]
    assert [(each["name"], each["comment"]) for each in earlier["people"]] == [("Maria Lopez", "Less the wine")]
    assert earlier["corrections"] == []
    assert b"secret" not in task.content
    stages = office.rita.api.get("requests/").json["results"][0]["stages"]
    assert stages[1]["corrections"] == [{"by": "Maria Lopez", "label": "Amount", "value": 450}]
    office.fay.decide(run)


def test_in_a_limited_flow_only_those_asked_and_its_groups_see_or_move_a_task(office):
    api, olga = office.ada.api, office.olga.api
    flow_id = api.publish(asking(office.sam, title="Salary"))
    api.patch(f"flows/{flow_id}/access/", {"groups": ["HR"]}).expect(200)
    run = begin(api, flow_id)["id"]
    waiting = office.sam.asked(run)

    olga.get(f"approvals/{waiting['id']}/").expect(404)
    assert b"Salary" not in olga.get("approvals/open/").content
    assert (
        olga.post("approvals/reassign/", {"holder": office.sam.username, "to": office.olga.username}).json["moved"] == 0
    )
    office.sam.decide(run)


def test_a_test_run_asks_the_tester_alone_who_can_let_it_expire(office, smtp):
    ada = office.ada
    flow_id = ada.api.post("flows/", asking(FINANCE, title="Rehearsal", needs="all", deadline=3600)).json["id"]
    for decision in ("approved", "expired"):
        run = ada.api.post(f"flows/{flow_id}/test-runs/").expect(201)["id"]
        shown = ada.decide(run, decision)
        assert shown["rehearsal"]["message"] == "A real run would ask Fay Novak, Finn Berg, Fred Silva."
        assert office.ended(run)["output"]["decision"] == decision
    assert smtp.to(ada.address, "Rehearsal") == smtp.to(office.fay.address, "Rehearsal") == []


def test_a_waiting_approval_survives_a_crash_and_a_new_version(own_embedded):
    api = own_embedded.api
    document = asking("admin", allow_requester=True)
    flow_id = api.publish(document)
    run = begin(api, flow_id)["id"]
    [waiting] = wait_until(lambda: api.get("approvals/").json["results"])
    without = flow([start(), end("new")], key=document["key"])
    api.put(
        f"flows/{flow_id}/", {"revision": api.get(f"flows/{flow_id}/").json["revision"], "document": without}
    ).expect(200)
    api.post(f"flows/{flow_id}/publish/").expect(200)

    own_embedded.server.kill()
    own_embedded.start_server()

    assert api.get("approvals/").json["results"] == [waiting]
    api.post(f"approvals/{waiting['id']}/decide/", {"decision": "approved", "comment": "ok"}).expect(200)
    ended = own_embedded.wait_for_run(run)
    assert (ended["version"], ended["output"]["decision"]) == (1, "approved")
