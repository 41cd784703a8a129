"""Filtering and exporting the list of runs, a flow's insights, and a run's printed record."""

from playwright.sync_api import Page, expect

from tests.runs.flows import run
from tests.runs.test_finding import claims, claims_in
from tests.support.browser import Tabs, assert_accessible
from tests.support.studio import Studio


def expect_runs(page: Page, *numbers: int) -> None:
    expect(page.get_by_role("table").get_by_role("link")).to_have_text([f"Run {number}" for number in numbers])


def test_runs_are_filtered_by_outcome_and_input_and_exported(page: Page, embedded: Studio) -> None:
    page.goto(f"/runs?flow={claims_in(embedded)}")
    expect(page.get_by_role("row", name="Run 1")).to_contain_text("Rejected")
    page.get_by_role("searchbox").fill("привет")
    expect_runs(page, 3)
    page.get_by_role("searchbox").clear()

    page.get_by_role("button", name="More filters").click()
    more = page.get_by_role("dialog", name="More filters")
    more.get_by_label("Outcome").select_option("Rejected")
    more.get_by_role("button", name="Last 7 days").click()
    expect_runs(page, 5, 1)
    more.get_by_label("Input field").fill("amount")
    more.get_by_label("Has the value").fill("9,000")
    page.keyboard.press("Enter")
    expect_runs(page, 5)
    assert_accessible(page)

    page.reload()
    expect_runs(page, 5)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    _headings, row = download.value.path().read_text("utf-8-sig").splitlines()
    assert ",5,'=1+1 · 9000,succeeded,Rejected," in row
    page.get_by_role("button", name="Remove the filter amount: 9,000").click()
    expect_runs(page, 5, 1)
    page.get_by_role("button", name="Clear the filters").click()
    expect_runs(page, 5, 4, 3, 2, 1)


def test_an_auditor_sees_insights_and_follows_an_edge_to_its_runs(tabs: Tabs, embedded: Studio) -> None:
    page = tabs.signed_in(embedded, embedded.add_user("insights-auditor", "auditor"))
    page.goto(f"/flows/{claims_in(embedded)}/insights")
    panel = page.get_by_role("complementary", name="Insights")
    expect(panel).to_contain_text("Covers all 5 real runs since")
    expect(panel.get_by_role("figure", name="Runs by day")).to_contain_text("5 runs · 1 failed")
    expect(page.locator('[data-node-id="share"]')).to_contain_text("1 failed")
    assert_accessible(page)

    page.locator('[data-edge-id="share-rejected"]').get_by_text("2 runs").click()
    expect(panel).to_contain_text("2 runs took this edge.")
    expect(panel.get_by_role("listitem")).to_contain_text(["Run 5", "Run 1"])
    panel.get_by_role("link", name="Show them in the list").click()
    expect_runs(page, 5, 1)
    expect(page.get_by_role("search")).to_contain_text("Took the edge: Work out the share → Rejected")

    page.goto(f"/flows/{embedded.api.publish(claims())}/insights")
    expect(panel).to_contain_text("No real runs in this period")


def test_a_run_prints_as_a_record_with_its_values_and_decisions(page: Page, embedded: Studio) -> None:
    done = run(embedded.api, claims(), {"amount": 8200, "lines": [f"line {n}" for n in range(1, 103)]})
    page.goto(f"/runs/{done['id']}")
    page.get_by_role("link", name="Print").click()
    record = page.get_by_role("main")
    expect(page.get_by_role("button", name="Print")).to_be_enabled()
    expect(record).to_contain_text("OutcomeRejected")
    expect(record).to_contain_text("line 100" + "2 more are not printed.")
    expect(record.get_by_role("listitem").nth(1)).to_contain_text("Amount (8,200) is over 5,000")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
