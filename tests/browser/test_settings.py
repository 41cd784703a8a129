import pytest
from playwright.sync_api import Page, expect

from tests.support.browser import assert_accessible

SECRET = "sk_live_4242"


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def fill(page: Page, entries: dict[str, str]) -> None:
    for label, text in entries.items():
        page.get_by_role("dialog").get_by_label(label, exact=True).fill(text)


@pytest.fixture(scope="module")
def admin(embedded):
    """Of a workspace of its own, so that these settings touch no other test's runs."""
    return embedded.add_user("settings-admin", workspace="settings")


@pytest.fixture
def page(tabs, embedded, admin):
    return tabs.signed_in(embedded, admin)


def test_a_credential_is_added_tested_moved_and_deleted(page, service):
    page.goto("/settings")
    press(page, "Add a credential")
    page.get_by_label("Kind").select_option(label="Key in a header")
    fill(page, {"Name": "Shop", "Header name": "X-Key", "Key": SECRET})
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("hosts that it may be sent to")
    expect(page.get_by_label("May be sent to")).to_be_focused()
    assert_accessible(page)
    fill(page, {"May be sent to": service.url, "Calls a second": "2.5"})
    press(page, "Save")
    expect(page.get_by_role("row", name="Shop")).to_contain_text("Up to 2.5")
    assert_accessible(page)

    press(page, "Test Shop")
    press(page, "Send the test")
    expect(page.get_by_role("dialog")).to_contain_text("The call was accepted")
    assert service.calls[0].headers["X-Key"] == SECRET
    press(page, "Done")

    press(page, "Edit Shop")
    expect(page.get_by_label("Key", exact=True)).to_have_value("")
    fill(page, {"May be sent to": "api.shop.example"})
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("enter it again")
    page.keyboard.type(SECRET)
    press(page, "Save")
    expect(page.get_by_role("row", name="Shop")).to_contain_text("api.shop.example")
    assert SECRET not in page.content()

    press(page, "Delete Shop")
    press(page, "Delete")
    expect(page.get_by_text("No credentials yet")).to_be_visible()


def test_a_value_keeps_its_digits_and_its_deletion_is_undone(page, admin):
    page.goto("/settings/credentials")
    page.get_by_role("tab", name="Workspace values").click()
    press(page, "Add a value")
    fill(page, {"Name": "main account", "Value": "7,615,917,337,495,251,231"})
    press(page, "Save")
    row = page.get_by_role("row", name="main_account")
    expect(row).to_contain_text("7615917337495251231")
    assert_accessible(page)
    press(page, "Delete main_account")
    expect(row).to_be_hidden()
    press(page, "Undo")
    expect(row).to_be_visible()

    press(page, "Add a value")
    page.get_by_label("Kind").select_option(label="List")
    fill(page, {"Name": " countries ", "Value": "Chile\n Peru \n"})
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("history.back()")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("row", name="countries")).to_contain_text("Chile, Peru")
    assert admin.api.get("env/").json["values"] == {"main_account": 7615917337495251231, "countries": ["Chile", "Peru"]}


def test_an_admin_limits_the_workspace_and_one_flow(page, admin):
    flow = admin.api.publish({"name": "Payroll", "nodes": [{"id": "start", "type": "start"}]})
    page.goto("/settings/limits")
    expect(page.get_by_label("Runs at once on each worker")).to_be_disabled()
    page.get_by_label("Runs at once in this workspace").fill("0")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 1,000,000")
    page.get_by_label("Runs at once in this workspace").fill("1,200")
    press(page, "Save")
    expect(page.get_by_text("The limits are saved")).to_be_visible()
    press(page, "Limit a flow")
    page.get_by_role("combobox", name="Flow").select_option(label="Payroll")
    press(page, "Save")
    expect(page.get_by_role("row", name="Payroll")).to_contain_text("An admin")
    assert_accessible(page)
    limits = admin.api.get("limits/").json
    assert (limits["concurrency"], limits["flows"]) == (
        1200,
        [{"id": flow, "name": "Payroll", "own": None, "override": 1}],
    )


def test_an_editor_can_only_look(tabs, embedded):
    page = tabs.signed_in(embedded, embedded.add_user("settings-editor", "editor", "settings"))
    page.goto("/settings/limits")
    expect(page.get_by_label("Runs in the queue")).to_be_disabled()
    for section in ["Limits", "Workspace values", "Credentials"]:
        page.get_by_role("tab", name=section).click()
        expect(page.get_by_role("tabpanel", name=section).get_by_role("heading").first).to_be_visible()
        expect(page.get_by_role("tabpanel").get_by_role("button")).to_have_count(0)
