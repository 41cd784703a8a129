"""No edit is lost: to a dropped connection, a closed tab, or someone else's save."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import Designer
from tests.support.browser import assert_accessible

LINE = "start > a; a > b; b > end"
SAVES = re.compile("/merge/$")


def rename(designer, old, new):
    designer.select(old)
    designer.panel.get_by_label("Name", exact=True).fill(new)


def names(designer):
    return [node["name"] for node in designer.saved()["nodes"]]


def lose_saves(designer):
    designer.page.route(SAVES, lambda route: route.abort())


def let_saves_through(designer):
    designer.page.unroute(SAVES)
    designer.page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture(autouse=True)
def failed_requests_are_expected(tabs):
    yield
    tabs.errors[:] = [error for error in tabs.errors if "net::ERR_" not in error]


@pytest.fixture
def mine(draw):
    return draw(LINE)


@pytest.fixture(scope="module")
def grace(embedded):
    return embedded.add_user(f"grace-{uuid4().hex[:6]}", "editor")


@pytest.fixture
def theirs(mine, tabs, embedded, grace):
    return Designer.open(tabs.signed_in(embedded, grace), mine.flow)


def test_what_is_typed_while_anothers_save_is_being_fetched_is_kept(mine, page, embedded):
    path, held = f"flows/{mine.flow}/", []
    page.route(f"**/api/v1/{path}", lambda route, _request: held.append(route), times=1)
    saved = embedded.api.get(path).json
    saved["document"]["nodes"][1]["name"] = "Theirs"
    with page.expect_request(f"**/api/v1/{path}"):
        embedded.api.put(path, {"revision": saved["revision"], "document": saved["document"]}).expect(200)
    rename(mine, "b", "Mine")
    held[0].continue_()
    assert names(mine) == ["start", "Theirs", "Mine", "end"]


def test_edits_made_offline_are_saved_when_the_connection_returns(mine, page):
    mine.select("a")
    expect(mine.panel.get_by_label("Name", exact=True)).to_be_visible()
    page.context.set_offline(True)
    rename(mine, "a", "Written offline")
    mine.expect_status("offline")
    expect(page.get_by_text("your changes are kept in this browser")).to_be_visible()
    page.context.set_offline(False)
    assert names(mine) == ["start", "Written offline", "b", "end"]


def test_a_save_whose_answer_was_lost_does_not_clash_with_the_next(mine, page):
    page.route(SAVES, lambda route: (route.fetch(), route.abort()))
    rename(mine, "a", "First")
    mine.expect_status("offline")
    rename(mine, "First", "Second")
    let_saves_through(mine)
    assert names(mine) == ["start", "Second", "b", "end"]


def test_what_a_closed_tab_could_not_save_is_merged_next_time(mine, theirs, page):
    flow = mine.flow
    page.context.route(SAVES, lambda route: route.abort())
    rename(mine, "a", "Typed just before closing")
    with page.expect_event("close"):
        page.close(run_before_unload=True)
    rename(theirs, "b", "Changed meanwhile")
    theirs.expect_status("saved")

    page.context.unroute(SAVES)
    reopened = Designer.open(page.context.new_page(), flow)
    expect(reopened.node("Typed just before closing")).to_be_visible()
    assert names(reopened) == ["start", "Typed just before closing", "Changed meanwhile", "end"]
    assert reopened.page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('unsaved'))") == []


def test_leaving_for_another_page_saves_at_once(mine, page):
    rename(mine, "a", "Last words")
    with page.expect_response(SAVES):
        page.get_by_role("link", name="Runs", exact=True).click()
    page.go_back()
    expect(mine.node("Last words")).to_be_visible()


def test_two_people_are_told_of_each_other_and_their_edits_merge(mine, theirs, page):
    expect(page.get_by_text("Also here: grace")).to_be_visible()
    expect(theirs.page.get_by_text("Also here: admin")).to_be_visible()
    lose_saves(mine)
    rename(mine, "a", "Mine")
    rename(theirs, "b", "Theirs")
    theirs.expect_status("saved")
    let_saves_through(mine)
    assert names(mine) == ["start", "Mine", "Theirs", "end"]
    expect(theirs.node("Mine")).to_be_visible()
    expect(mine.node("Theirs")).to_be_visible()

    page.get_by_role("button", name="Undo").click()
    assert names(mine) == ["start", "a", "Theirs", "end"]
    theirs.page.close()
    expect(page.get_by_text("Also here")).to_be_hidden()


@pytest.mark.parametrize(
    ("choice", "kept"),
    [
        ("Keep mine", ["start", "Mine", "Also mine", "end"]),
        ("Keep theirs", ["start", "Theirs", "Also mine", "end"]),
        ("Keep both", ["start", "Theirs", "Also mine", "end", "Mine"]),
    ],
)
def test_a_true_conflict_shows_both_sides(mine, theirs, page, choice, kept):
    lose_saves(mine)
    rename(mine, "a", "Mine")
    rename(mine, "b", "Also mine")
    rename(theirs, "a", "Theirs")
    theirs.expect_status("saved")
    let_saves_through(mine)
    page.get_by_role("button", name="Compare").click()
    expect(mine.dialog.get_by_role("cell")).to_have_text(["", "Name", "Mine", "Theirs"])
    assert_accessible(page)

    mine.dialog.get_by_role("button", name=choice).click()
    mine.dialog.get_by_role("button", name="Save these choices").click()
    assert names(mine) == kept


def test_a_conflict_that_was_put_off_survives_a_reload_and_an_edit_outlives_a_deletion(mine, theirs, page):
    lose_saves(mine)
    rename(mine, "a", "Mine")
    theirs.select("a")
    theirs.press("Delete")
    theirs.expect_status("saved")
    let_saves_through(mine)
    page.get_by_role("button", name="Compare").click()
    mine.dialog.get_by_role("button", name="Decide later").click()

    page.reload()
    expect(mine.dialog).to_contain_text("Deleted")
    mine.dialog.get_by_role("button", name="Save these choices").click()
    assert sorted(mine.wiring()) == ["Mine > b", "b > end", "start > Mine"]


def test_a_flow_put_in_the_bin_meanwhile_says_so(mine, page, embedded):
    embedded.api.delete(f"flows/{mine.flow}/").expect(204)
    rename(mine, "a", "Too late")
    expect(page.get_by_role("alert")).to_contain_text("is in the bin")

    embedded.api.post(f"flows/{mine.flow}/undelete/", {}).expect(200)
    page.get_by_role("button", name="Try again").click()
    assert names(mine) == ["start", "Too late", "b", "end"]
