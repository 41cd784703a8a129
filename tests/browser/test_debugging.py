"""Breakpoints, changed variables, pins, testing one node, and running again from a step."""

import re

from playwright.sync_api import expect

from tests.browser.gestures import Designer, centre
from tests.browser.test_runs import confirm, expect_node, expect_status, inspector, open_run, press, section
from tests.debugger.claims import claims
from tests.runs.flows import begin, steps_of
from tests.support.browser import assert_accessible
from tests.support.processes import wait_until


def test_a_draft_is_stopped_changed_pinned_and_tried_piece_by_piece(page, embedded, service):
    designer = Designer.create(page, embedded, claims(service.url))
    test_run, dialog = page.get_by_role("complementary", name="Test run"), designer.dialog
    designer.select("Check the claim")
    page.mouse.click(*centre(designer.node("Check the claim").locator(".canvas-breakpoint")))
    designer.start_test({"Amount": "100"})
    expect_node(page, "check", "paused")
    press(test_run, "Change Amount")
    dialog.get_by_role("textbox", name="Amount").fill("8,200")
    confirm(page, "Change it")
    expect(test_run.get_by_role("region", name="Variables before “Check the claim”")).to_contain_text("8,200")
    assert service.calls == []
    assert_accessible(page)

    press(test_run, "One step")
    expect_node(page, "manager", "paused")
    press(test_run, "Continue")
    expect_node(page, "end", "succeeded")
    designer.select("Check the claim")
    expect(test_run).to_contain_text("Amount (8,200) is over 5,000")
    press(test_run, "Pin the output")
    expect(designer.node("Check the claim")).to_have_attribute("aria-label", re.compile("Breakpoint, Pinned"))
    assert_accessible(page)

    press(test_run, "Edit")
    press(designer.panel, "Edit the pin")
    dialog.get_by_role("textbox", name="Status", exact=True).fill("418")
    dialog.get_by_role("button", name="Kind of value: Number").first.click()
    expect(dialog.get_by_role("menuitemradio", name="Named values")).to_be_visible()
    assert_accessible(page)
    designer.press("Escape")
    confirm(page, "Pin it")
    expect(designer.panel).to_contain_text("the output that was typed")
    press(designer.panel, "Debug")
    page.get_by_role("menuitem", name="Clear all breakpoints").click()
    expect(designer.node("Check the claim")).not_to_have_attribute("aria-label", re.compile("Breakpoint"))
    assert_accessible(page)
    designer.start_test()
    expect_node(page, "auto", "succeeded")
    designer.select("Check the claim")
    expect(test_run.get_by_role("region", name="Gave")).to_contain_text("418")
    assert [call.query["amount"] for call in service.calls] == ["8200"]

    press(test_run, "Close the test run")
    designer.select("Tell the manager")
    press(designer.panel, "Test this node")
    expect(dialog.get_by_role("textbox", name="Amount")).to_have_value("100")
    dialog.get_by_role("textbox", name="Amount").fill("7")
    dialog.get_by_role("switch", name="Really send").check()
    confirm(page, "Run")
    expect(dialog.get_by_role("region", name="Gave")).to_contain_text("200")
    assert [call.json for call in service.calls_to("/manager")] == [{"amount": 7}]
    assert_accessible(page)


def test_an_admin_changes_a_real_run_which_is_then_run_again_from_a_step(page, embedded, service):
    release = service.hold("/check")
    real = begin(embedded.api, embedded.api.publish(claims(service.url)), {"amount": 100})
    wait_until(lambda: service.calls, "the check")
    embedded.api.post(f"runs/{real['id']}/pause/").expect(200)
    open_run(page, real)
    press(page, "Change Amount")
    expect(page.get_by_role("dialog")).to_contain_text("This is a real run")
    page.get_by_role("textbox", name="Amount").fill("8000")
    assert_accessible(page)
    confirm(page, "Change it")
    told = "admin changed Amount from 100 to 8,000 while “Check the claim” was under way"
    expect(section(page, "Along the way")).to_contain_text(told)
    press(page, "Resume")
    release()
    expect_status(page, "succeeded")
    assert_accessible(page)
    page.get_by_role("link", name="Print").click()
    expect(page.get_by_role("main")).to_contain_text(told)

    open_run(page, real, next(step["seq"] for step in steps_of(embedded.api, real["id"]) if step["node"] == "manager"))
    expect(section(page, "Variables")).to_contain_text("8,000")
    press(inspector(page), "Run again from here")
    expect(page.get_by_role("dialog")).to_contain_text("Run 1")
    assert_accessible(page)
    confirm(page, "Run")
    expect(page.locator("[data-node-id=check]")).to_contain_text("kept")
    expect(page.locator("[data-node-id=manager]")).to_contain_text("not sent")
    assert [call.path for call in service.calls] == ["/check", "/manager"]
