"""What every page shares: theme, language, workspace and session."""

import re

from playwright.sync_api import Page, expect

from tests.support.browser import Tabs, assert_accessible
from tests.support.studio import Studio

DARK_SURFACE = "rgb(25, 26, 33)"
LIGHT_SURFACE = "rgb(255, 255, 255)"


def choose(page: Page, item: str) -> None:
    page.locator("button.avatar").click()
    page.get_by_role("menu").get_by_text(item, exact=True).click()


def test_the_theme_follows_the_system_until_one_is_chosen(tabs: Tabs, embedded: Studio) -> None:
    page = tabs.signed_in(embedded, color_scheme="dark")
    page.goto("/runs")
    expect(page.locator("body")).to_have_css("background-color", DARK_SURFACE)
    choose(page, "Light")
    expect(page.locator("body")).to_have_css("background-color", LIGHT_SURFACE)
    assert 'data-theme="light"' in page.request.get("/runs").text(), "the first paint would be dark"


def test_the_language_follows_the_browser_until_one_is_chosen(tabs: Tabs, embedded: Studio) -> None:
    page = tabs.signed_in(embedded, locale="zh-CN")
    page.goto("/runs")
    expect(page.get_by_role("heading", level=1)).to_have_text("运行记录")
    choose(page, "English")
    expect(page.get_by_role("heading", level=1)).to_have_text("Runs")
    choose(page, "Log out")
    expect(page).to_have_url(re.compile("/accounts/login/"))
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_member_has_a_plain_page_and_can_switch_workspace(tabs: Tabs, embedded: Studio) -> None:
    account = embedded.add_user("two-desks", "member")
    assert embedded.command("adduser", "two-desks", "--workspace=annex", "--role=editor").returncode == 0
    page = tabs.signed_in(embedded, account)
    page.goto("/")
    expect(page.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()
    assert_accessible(page)
    page.locator("button.avatar").click()
    page.get_by_role("menuitemradio", name="annex").click()
    expect(page.get_by_role("link", name="Runs")).to_be_visible()


def test_a_login_that_ends_in_mid_edit_loses_nothing(tabs: Tabs, embedded: Studio) -> None:
    account = embedded.add_user("interrupted")
    page = tabs.signed_in(embedded, account)
    page.goto("/knowledge")
    page.get_by_role("button", name="New knowledge base").dblclick()
    page.get_by_label("Name").fill("Half typed")
    [csrf] = [cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken"]
    page.request.post("/accounts/logout/", form={"csrfmiddlewaretoken": csrf})
    page.locator("form.form").evaluate("form => form.requestSubmit()")  # The button may be covered by now.
    expect(page.get_by_role("alertdialog")).to_contain_text("Log in as interrupted")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Log in").click()
    opened.value.get_by_label("Username or email").fill(account.username)
    opened.value.get_by_label("Password").fill(account.password)
    opened.value.get_by_role("button", name="Log in").click(no_wait_after=True)
    expect(page.get_by_role("heading", level=1)).to_have_text("Half typed")
    assert account.api.delete(page.url.removeprefix(f"{embedded.url}/") + "/").status == 204
    choose(page, "Log out")
    expect(page).to_have_url("/accounts/login/")


def test_a_run_that_does_not_exist_is_not_found(page: Page) -> None:
    page.goto("/runs/987654321")
    expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
    assert_accessible(page)


def test_a_page_that_cannot_load_offers_a_reload(page: Page, tabs: Tabs) -> None:
    page.route("**/RunsPage-*.js", lambda route: route.abort())
    page.goto("/runs")
    expect(page.get_by_role("heading", name="This page could not be shown")).to_be_visible()
    page.unroute_all()
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("heading", name="Runs", exact=True)).to_be_visible()
    tabs.errors.clear()
