import re
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.studio import PASSWORD, Studio


def test_the_first_admin_follows_the_printed_link_into_a_workspace_with_an_example(tmp_path, tabs):
    with closing(Studio(tmp_path)) as studio:
        [link] = re.findall(r"first admin at (\S+)", studio.start_server().log)
        page = tabs.anonymous(studio)
        page.goto(link)
        page.get_by_label("Username").fill("ada")
        for password in ("short", PASSWORD):
            assert_accessible(page)
            page.get_by_label("Password", exact=True).fill(password)
            page.get_by_label("Password again").fill(password)
            with page.expect_navigation():
                page.keyboard.press("Enter")

        [example] = page.request.get("/api/v1/flows/").json()["results"]
        expect(page.get_by_text(example["name"]).first).to_be_visible()
        page.goto(link)
        expect(page.get_by_role("heading")).to_have_text("This link no longer works")


def test_signing_in_in_chinese_after_a_wrong_password(embedded, tabs):
    page = tabs.anonymous(embedded, locale="zh-CN", color_scheme="dark")
    page.goto("/gallery")
    page.get_by_label("用户名").fill(embedded.admin.username)
    page.get_by_label("密码").fill("wrong")
    page.get_by_role("button", name="登录").click()
    expect(page.get_by_role("alert")).to_contain_text("密码")
    assert_accessible(page)

    page.get_by_label("密码").fill(embedded.admin.password)
    page.get_by_role("button", name="登录").click()
    expect(page).to_have_url("/gallery")


def test_a_script_written_into_a_page_does_not_run_and_is_noticed(embedded, tabs):
    page = tabs.anonymous(embedded)
    page.goto("/accounts/login/")
    with page.expect_console_message():
        page.evaluate("document.body.appendChild(document.createElement('script')).append('window.ran = true')")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in tabs.errors.pop()
