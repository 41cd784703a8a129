"""The inspector's answers: where a value came from, and why the run went as it did."""

import re

from playwright.sync_api import Page, expect

from tests.browser.test_runs import asking, expect_node, inspector, open_run, press, republish, section
from tests.runs.flows import assign, begin, call, edge, end, flow, path, run, start, subflow, wait
from tests.support.browser import assert_accessible
from tests.support.processes import wait_until
from tests.support.service import Service
from tests.support.studio import Studio


def named(*nodes):
    return [node | {"name": node["id"].title()} for node in nodes]


def click_node(page: Page, node_id: str) -> None:
    page.locator(f'[data-node-id="{node_id}"]').click()


def expect_step(page: Page, name: str) -> None:
    expect(inspector(page).get_by_role("heading", level=2)).to_have_text(name)


def test_a_value_and_a_skipped_node_lead_back_to_their_causes(page: Page, embedded: Studio) -> None:
    steps = assign("tax", tax="${amount / 5}"), assign("aside", unseen=1), assign("big", amount="${amount + tax}")
    nodes = named(asking(amount="number"), *steps, assign("small"), assign("mail"))
    edges = [*path("start", "aside"), *path("start", "tax"), *path("small", "mail")]
    edges += [edge("tax", "big", "amount > 5000"), edge("tax", "small", "amount > 0")]
    open_run(page, run(embedded.api, flow(nodes, edges), {"amount": 8200}))

    click_node(page, "big")
    expect(section(page, "What changed")).to_contain_text(re.compile("Amount.*8,200.*9,840"))
    expect(section(page, "Variables").get_by_role("term")).to_have_text(["Amount", "Tax"])
    assert_accessible(page)
    section(page, "Got").get_by_text("1,640").click()
    expect_step(page, "Tax")
    expect(section(page, "Variables")).to_contain_text("8,200")
    section(page, "Got").get_by_role("button", name="From Start, step 1").press("Enter")
    for name in ("Tax", "Big"):
        expect(inspector(page).get_by_role("button", name=f"Back to {name}")).to_be_focused()
        page.keyboard.press("Enter")
        expect_step(page, name)

    click_node(page, "mail")
    why = section(page, "Why it did not run")
    expect(why).to_contain_text(re.compile("“Tax” did not go on to “Small”.*Not tried: edge 1 came first"))
    why.get_by_role("button").click()
    expect_step(page, "Tax")


def test_a_join_names_what_it_waits_for_after_a_cycle(page: Page, embedded: Studio) -> None:
    nodes = named(start(), assign("count", n="${(n ?? 0) + 1}"), wait("nap", 7200), assign("credit"), assign("meet"))
    edges = [edge("count", "count", "n < 3"), *path("start", "count", "meet"), *path("start", "nap", "credit", "meet")]
    begun = begin(embedded.api, embedded.api.publish(flow(nodes, edges)))
    embedded.wait_for_run(begun["id"], "waiting")
    open_run(page, begun)
    expect(inspector(page)).to_contain_text("“Meet” is waiting for “Nap”")
    expect(page.locator('[data-from="count"][data-to="count"]')).to_contain_text("×2")
    click_node(page, "meet")
    expect(section(page, "Branches").get_by_role("listitem")).to_contain_text(["Arrived", "Now at “Nap”"])

    click_node(page, "count")
    press(page, "Previous visit")
    expect(inspector(page)).to_contain_text("Visit 2 of 3")
    expect_node(page, "meet", "idle")
    press(page, "Back to live")
    expect_node(page, "meet", "waiting")
    embedded.api.post(f"runs/{begun['id']}/cancel/", {})
    expect_node(page, "meet", "idle")
    click_node(page, "meet")
    expect(section(page, "Why it did not run")).to_contain_text("Cancelled by admin")


def test_the_loser_of_a_race_says_so_and_that_its_request_had_left(
    page: Page, embedded: Studio, service: Service
) -> None:
    service.hold("/slow")
    release = service.hold("/quick")
    calls = call("slow", service.url + "/slow", "POST"), call("quick", service.url + "/quick")
    edges = path("start", "slow", "first") + path("start", "quick", "first")
    document = flow(named(start(), *calls, end(node_id="first", join="first")), edges)
    begun = begin(embedded.api, embedded.api.publish(document))
    wait_until(lambda: service.calls_to("/slow"), "the slow call")
    release()
    open_run(page, embedded.wait_for_run(begun["id"]), step=2)
    expect(section(page, "Why it was stopped")).to_contain_text("Another branch reached “First” first")
    expect(inspector(page)).to_contain_text("it may have been carried out")


def test_a_time_limit_is_told_in_the_parent_and_in_the_child(page: Page, embedded: Studio) -> None:
    child = flow([start(), wait("nap", 7200)])
    embedded.api.publish(child)
    open_run(page, run(embedded.api, flow(named(start(), subflow("child", child["key"], timeout=1)))))
    expect(section(page, "Along the way")).to_contain_text("“Child” reached its time limit")
    section(page, "Runs that it started").get_by_role("link").click()
    expect(section(page, "Along the way")).to_contain_text("Stopped by the run that started it")


def test_a_failure_opens_its_setting_in_the_designer(page: Page, embedded: Studio, service: Service) -> None:
    document = flow(named(start(), call("send", service.url + "/${10 / nights}")))
    failed = run(embedded.api, document, {"nights": 0})
    begin(embedded.api, failed["flow"], {"nights": 2}, wait=60)
    open_run(page, failed)
    press(page, "Edit “Address”")
    expect(page.get_by_role("textbox", name="Address")).to_be_focused()
    page.keyboard.press("Alt+Enter")
    expect(page.get_by_role("status").filter(has_text="With the values of run 1")).to_contain_text("divides by zero")

    republish(embedded, failed["flow"], document | {"nodes": [start()], "edges": []})
    page.reload()
    expect(page.get_by_text("That part of the flow is no longer in the draft.").first).to_be_visible()
