"""Backtesting a draft before it is published, and comparing two runs."""

from playwright.sync_api import expect

from tests.debugger.claims import claims, limit_of, save_draft
from tests.runs.flows import begin
from tests.support.browser import assert_accessible


def test_a_backtest_leads_from_the_publish_dialog_to_each_run_and_on_to_another(page, embedded, service):
    api, document = embedded.api, claims(service.url)
    flow = api.publish(document)
    for amount in (100, 3500, 4200, 8200):
        begin(api, flow, {"amount": amount}, wait=60)
    save_draft(api, flow, limit_of(3000, document))

    page.goto(f"/flows/{flow}")
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("button", name="Backtest").click()
    expect(page.get_by_role("dialog")).to_contain_text("2 of 4 runs would go differently")
    page.get_by_role("link", name="See which, and why").click()

    findings, sides = page.get_by_role("navigation", name="Findings"), page.get_by_role("region", name="Side by side")
    expect(findings).to_contain_text("After “Check the claim”, goes to “Tell the manager” instead of “Approve”")
    findings.get_by_role("link", name="Run 2").click()
    expect(sides).to_contain_text("Amount (3,500) is over 3,000")
    expect(page.locator("[data-node-id=manager]")).to_have_attribute("data-state", "changed")
    expect(page.locator("[data-node-id=auto]")).to_have_attribute("data-state", "removed")
    assert_accessible(page)

    sides.get_by_role("link", name="What happened").click()
    page.get_by_role("link", name="Compare").click()
    expect(sides).to_contain_text("goes to “Approve” instead of “Tell the manager”")
    page.get_by_role("navigation", name="Other runs").get_by_role("link", name="Run 1").click()
    expect(sides).to_contain_text("The same path, and the same result")
    expect(sides.get_by_role("row", name="Amount 100 3,500")).to_be_visible()

    sides.get_by_role("link", name="Run 2").click()
    page.get_by_role("button", name="Save as a test").click()
    expect(page.get_by_role("button", name="Save as a test")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Edit the draft").click()
    page.get_by_role("button", name="Publish").click()
    tests = page.get_by_role("region", name="Tests")
    expect(tests).to_contain_text("0 of 1 tests pass")
    expect(tests).to_contain_text("Check the claim → Approve")
    page.get_by_role("button", name="Publish anyway").click()
    expect(page.get_by_text("Version 2 is published.")).to_be_visible()
