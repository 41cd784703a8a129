"""The list of flows, its folders, the bin, files and the gallery."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.gestures import Designer
from tests.designer.diagrams import claim
from tests.support.browser import assert_accessible

DESIGNER = re.compile(r"/flows/\d+$")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def owner(embedded):
    """The admin of a new workspace, which holds only the example."""
    slug = f"home-{uuid4().hex[:8]}"
    return embedded.add_user(slug, "admin", slug)


@pytest.fixture
def home(tabs, embedded, owner) -> Page:
    return tabs.signed_in(embedded, owner)


def names(page: Page) -> Locator:
    return page.get_by_role("rowheader").get_by_role("link")


def choose(page: Page, flow: str, action: str) -> None:
    page.get_by_role("button", name=f"Actions for {flow}", exact=True).click()
    page.get_by_role("menuitem", name=action).click()


def opened_flow(page: Page, owner) -> dict:
    expect(page).to_have_url(DESIGNER)
    return owner.api.get(f"flows/{page.url.rpartition('/')[2]}/").expect(200)


def test_a_flow_is_created_by_keyboard(home, owner):
    home.goto("/")
    home.get_by_role("button", name="New flow").press("Enter")
    expect(home.get_by_role("textbox", name="Name")).to_be_focused()
    assert_accessible(home)
    home.keyboard.type("Holiday request\n")
    flow = opened_flow(home, owner)
    assert (flow["key"], [node["type"] for node in flow["document"]["nodes"]]) == ("holiday-request", ["start"])


def test_flows_are_searched_and_filed_in_folders(home, owner):
    owner.api.post("flows/", {"name": MARKUP}).expect(201)
    home.goto("/flows")
    expect(names(home)).to_have_text([MARKUP, "Expense approval"])

    search = home.get_by_role("searchbox")
    search.fill("correct the CLAIM")
    expect(names(home)).to_have_text(["Expense approval"])
    search.fill("payroll")
    expect(home.get_by_text("No flow matches “payroll”")).to_be_visible()
    search.fill("")

    choose(home, MARKUP, "Move to a folder")
    home.get_by_role("textbox", name="Folder").fill("R&D / 研发")
    home.keyboard.press("Enter")
    home.get_by_role("navigation", name="Folders").get_by_role("link", name="R&D / 研发").click()
    home.reload()
    expect(names(home)).to_have_text([MARKUP])
    assert_accessible(home)


def test_a_deleted_flow_comes_back_by_undo_or_from_the_bin(home):
    home.goto("/flows")
    choose(home, "Expense approval", "Move to the bin")
    expect(home.get_by_text("No flows yet")).to_be_visible()
    home.get_by_role("button", name="Undo").click()
    expect(names(home)).to_have_text(["Expense approval"])

    choose(home, "Expense approval", "Move to the bin")
    expect(home.get_by_text("No flows yet")).to_be_visible()
    home.get_by_role("link", name="Bin").click()
    restore = home.get_by_role("button", name="Restore Expense approval")
    expect(restore).to_be_visible()
    assert_accessible(home)
    restore.click()
    expect(home.get_by_text("The bin is empty")).to_be_visible()
    home.get_by_role("link", name="All flows").click()
    expect(names(home)).to_have_text(["Expense approval"])


def test_a_flow_is_duplicated_exported_and_imported(home, owner, tmp_path):
    home.goto("/flows")
    choose(home, "Expense approval", "Duplicate")
    expect(names(home)).to_have_text(["Expense approval (copy)", "Expense approval"])

    with home.expect_download() as download:
        choose(home, "Expense approval", "Export")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    exported = file.read_text()

    def import_file(text: str) -> None:
        file.write_text(text)
        with home.expect_file_chooser() as chooser:
            home.get_by_role("button", name="Import").click()
        chooser.value.set_files(file)

    import_file("name: Mine\nnodes:\n\t- id: start")
    refusal = home.get_by_role("dialog", name="expense-approval.yaml could not be imported")
    expect(refusal).to_contain_text("Line 3, column 1: Indent with spaces, not tabs.")
    refusal.get_by_role("button", name="OK").click()

    import_file(exported)
    flow = opened_flow(home, owner)
    assert (flow["key"], len(flow["document"]["nodes"]), flow["problems"]) == ("expense-approval-2", 7, [])


def test_a_dropped_diagram_runs_once_its_placeholder_is_replaced(home):
    home.goto("/flows")
    expect(home.get_by_role("button", name="Import")).to_be_visible()
    hold = "text => { const held = new DataTransfer(); held.items.add(new File([text], 'claim.bpmn')); return held; }"
    dragged = {"dataTransfer": home.evaluate_handle(hold, claim())}
    home.dispatch_event("main", "dragover", dragged)
    expect(home.get_by_text("Drop YAML, JSON or BPMN files")).to_be_visible()
    home.dispatch_event("main", "drop", dragged)
    expect(home.get_by_role("dialog", name="claim.bpmn was imported")).to_contain_text("1 part cannot run here")
    assert_accessible(home)
    home.get_by_role("link", name="Open the flow").click()

    designer = Designer(home)
    expect(designer.node("支付")).to_contain_text("To replace: a service call")
    designer.select("支付")
    assert_accessible(home)
    designer.panel.get_by_label("Replace it with").select_option(label="Set values")
    home.get_by_role("button", name="Publish").click()
    designer.dialog.get_by_role("button", name="Publish", exact=True).click()
    expect(home.get_by_text("Version 1 is published.")).to_be_visible()


def test_recent_runs_show_how_a_flow_is_doing(home, owner):
    flow = owner.api.publish(owner.api.post("gallery/payment-plan/").expect(201)["document"] | {"name": "Plans"})
    for payment in (500, 1, 500):
        owner.api.post(f"flows/{flow}/runs/?wait=60", {"input": {"payment": payment}})
    home.goto("/flows")
    expect(home.get_by_role("row", name="Expense approval")).to_contain_text("No runs yet")
    home.get_by_role("link", name="1 of 3 failed").click()
    expect(home).to_have_url(f"/runs?flow={flow}")


def test_a_template_is_previewed_and_taken_in_chinese(tabs, embedded, owner):
    page = tabs.signed_in(embedded, owner, locale="zh-CN", color_scheme="dark")
    page.goto("/gallery")
    preview = page.get_by_role("button", name="预览库存补货清单")
    expect(preview.locator("svg")).to_be_visible()
    assert_accessible(page)
    preview.click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("[data-node-id=low]")).to_contain_text("库存不足？")
    dialog.get_by_role("button", name="使用此模板").click()
    assert opened_flow(page, owner)["name"] == "库存补货清单"


def test_an_auditor_is_offered_nothing_that_changes_a_flow(tabs, embedded, owner):
    page = tabs.signed_in(embedded, embedded.add_user(f"{owner.username}-auditor", "auditor", owner.username))
    page.goto("/flows")
    page.get_by_role("button", name="Actions for Expense approval").click()
    expect(page.get_by_role("menuitem")).to_have_text(["Versions", "Export as a file"])
    expect(page.get_by_role("button", name=re.compile("New flow|Import"))).to_have_count(0)
