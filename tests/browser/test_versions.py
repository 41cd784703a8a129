"""A flow's history: comparing, restoring and rolling back."""

import pytest
from playwright.sync_api import Page, expect

from tests.designer.sketch import sketch
from tests.support.browser import assert_accessible

NAMES = {"start": {"name": "Claim"}, "end": {"name": "Done"}}
FIRST = sketch("start > review if amount > 5000; start > end; review > end", review={"name": "Review"}, **NAMES)
SECOND = sketch("start > review if amount > 7500; start > end; review > end", review={"name": "Review"}, **NAMES)
DRAFT = sketch("start > audit; audit > end", audit={"name": "Audit"}, **NAMES)


@pytest.fixture
def flow(embedded) -> int:
    api = embedded.api
    flow = api.publish(FIRST)
    api.put(f"flows/{flow}/", {"revision": 1, "document": SECOND}).expect(200)
    api.post(f"flows/{flow}/publish/", {"note": "Finance raised the limit"}).expect(200)
    api.put(f"flows/{flow}/", {"revision": 2, "document": DRAFT}).expect(200)
    return flow


def entry(page: Page, name: str):
    return (
        page.get_by_role("navigation", name="Versions")
        .get_by_role("link")
        .filter(has=page.get_by_text(name, exact=True))
    )


def test_any_two_are_compared_on_the_canvas_and_in_words(page, flow):
    page.goto(f"/flows/{flow}/versions")
    changes = page.get_by_role("region", name="Changes")
    expect(page.locator("[data-node-id=audit]")).to_have_attribute("data-state", "added")
    expect(page.locator("[data-node-id=review]")).to_have_attribute("data-state", "removed")
    changes.get_by_role("button", name="Audit", exact=True).click()
    expect(page.locator("[data-node-id=audit][data-selected]")).to_be_visible()
    assert_accessible(page)

    expect(entry(page, "Version 2")).to_contain_text("Finance raised the limit")
    entry(page, "Version 2").click()
    expect(page.locator("[data-edge-id=start-review]")).to_have_attribute("data-state", "changed")
    expect(changes.get_by_role("deletion")).to_have_text(["Amount is over 5,000"])
    expect(changes.get_by_role("insertion")).to_have_text(["Amount is over 7,500"])

    page.get_by_role("combobox", name="Compared with").select_option(label="Draft")
    page.reload()
    expect(page.locator("[data-node-id=audit]")).to_have_attribute("data-state", "removed")


def test_restoring_replaces_the_draft_and_can_be_undone(page, embedded, flow):
    def draft_nodes() -> set[str]:
        return {node["id"] for node in embedded.api.get(f"flows/{flow}/").expect(200)["document"]["nodes"]}

    page.goto(f"/flows/{flow}/versions?version=2")
    page.get_by_role("button", name="Restore to draft").click()
    expect(entry(page, "Draft")).to_contain_text("Same as version 2")
    assert draft_nodes() == {"start", "review", "end"}

    page.get_by_role("button", name="Undo").click()
    expect(entry(page, "Draft")).to_contain_text("Changed since version 2")
    assert draft_nodes() == {"start", "audit", "end"}


def test_rolling_back_and_publishing_each_add_a_version(page, flow):
    page.goto(f"/flows/{flow}/versions?version=1")
    page.get_by_role("button", name="Roll back").click()
    page.get_by_role("textbox", name="Version note").fill("Too many slipped through")
    page.get_by_role("dialog").get_by_role("button", name="Roll back").click()
    expect(entry(page, "Version 3")).to_contain_text("In useRolled back to version 1Too many slipped throughadmin")

    entry(page, "Draft").click()
    page.get_by_role("link", name="Publish").click()
    page.get_by_role("dialog").get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Version 4 is published.").first).to_be_visible()
    page.go_back()
    expect(entry(page, "Version 4")).to_contain_text("In use")
    expect(entry(page, "Draft")).to_contain_text("Same as version 4")


def test_a_flow_in_the_bin_says_so(page, embedded, flow):
    embedded.api.delete(f"flows/{flow}/").expect(204)
    page.goto(f"/flows/{flow}/versions")
    expect(page.get_by_role("alert")).to_contain_text("“Sketch” is in the bin")
