"""The gallery's office processes, carried through by several people at their own browsers."""

import io
import re
from datetime import UTC, datetime

import pytest
from PIL import Image
from playwright.sync_api import expect

from designer.gallery import templates
from flowstudio.sdk import from_json, to_json
from tests.browser.gestures import Designer
from tests.people.office import Office, approval
from tests.runs.flows import assign, edge, end, flow, start
from tests.support.browser import assert_accessible
from tests.support.processes import wait_until

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PICTURE = io.BytesIO()
Image.new("RGB", (400, 600), "ivory").save(PICTURE, "PNG")
RECEIPT = {"name": "receipt.png", "mimeType": "image/png", "buffer": PICTURE.getvalue()}


@pytest.fixture
def office(embedded):
    return Office(embedded)


@pytest.fixture
def inbox_of(tabs, embedded):
    def opened(person, **options):
        page = tabs.signed_in(embedded, person, **LAPTOP | options)
        page.goto("/inbox")
        return page

    return opened


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_task(page, title):
    page.get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title)).to_be_visible()


def answer(page, button, empty="Nothing is waiting for you"):
    press(page, button)
    expect(page.get_by_role("heading", name=empty)).to_be_visible()


def pick_person(box, typed, name):
    box.fill(typed)
    expect(box.page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    box.press("Enter")
    expect(box).to_have_value(name)


def open_form(office, page, flow_id, name):
    office.ada.api.post(f"flows/{flow_id}/triggers/", {"type": "form"}).expect(201)
    page.get_by_role("tab", name="New request").click()
    page.get_by_role("link", name=name).click()


def test_an_expense_claim_is_sent_back_corrected_and_approved_by_manager_and_finance(office, inbox_of, tabs, smtp):
    [example] = office.ada.api.get("flows/").json["results"]
    sam, maria = inbox_of(office.sam), inbox_of(office.maria, **PHONE)
    expect(maria.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()

    open_form(office, sam, example["id"], "Expense approval")
    sam.get_by_label("Purpose").fill("Oslo <b>fair</b>")
    sam.get_by_label("Amount").fill("4,000")
    sam.get_by_label("Receipt").set_input_files(RECEIPT)
    expect(sam.get_by_role("button", name="Remove receipt.png")).to_be_visible()
    press(sam, "Send")
    sam.get_by_role("link", name="See where it stands").click()
    expect(sam.get_by_role("article")).to_contain_text("Waiting for Maria Lopez")

    ada = tabs.signed_in(office.studio, office.ada, **LAPTOP)
    ada.goto("/runs")
    expect(ada.get_by_role("row", name="Oslo")).to_contain_text("Waiting for Maria Lopez")

    expect(maria.get_by_role("link", name="Inbox 1")).to_be_visible()
    expect(maria.get_by_role("listitem")).to_contain_text("Sam Okafor")
    assert_accessible(maria)
    open_task(maria, "Expense claim: Oslo <b>fair</b>")
    expect(maria.get_by_role("img", name="receipt.png")).to_be_visible()
    press(maria, "Send back")
    expect(maria.get_by_role("alert")).to_have_text("Say why in a comment.")
    assert maria.evaluate("document.querySelector('main').scrollWidth") <= 390
    assert_accessible(maria)
    maria.get_by_label("Comment").fill("The hotel is missing.")
    answer(maria, "Send back")

    expect(sam.get_by_role("article")).to_contain_text("The hotel is missing.")
    assert_accessible(sam)
    sam.get_by_role("tab", name="For you").click()
    open_task(sam, "Sent back: Oslo")
    expect(sam.get_by_label("Amount")).to_have_value("4000")
    sam.get_by_label("Amount").fill("9,000")
    sam.reload()
    expect(sam.get_by_label("Amount")).to_have_value("9,000")
    assert_accessible(sam)
    answer(sam, "Done")

    open_task(maria, "Expense claim")
    expect(maria.get_by_text("9,000")).to_be_visible()
    answer(maria, "Approve")

    fay = tabs.signed_in(office.studio, office.fay, locale="zh-CN", color_scheme="dark", **LAPTOP)
    fay.goto(re.search(r"http\S+", smtp.wait_for(office.fay.address, "Expense claim").get_content())[0])
    expect(fay.get_by_role("img", name="receipt.png")).to_be_visible()
    assert_accessible(fay)
    fay.get_by_label("意见").fill("同意")
    answer(fay, "批准", empty="暂无待办事项")

    [request] = office.sam.api.get("requests/").json["results"]
    assert office.ended(request["id"])["output"]["total"] == 9000
    assert office.finn.inbox() == []
    ada.goto(f"/runs/{request['id']}")
    decisions = [r"Maria Lopez .*: Send back · “The hotel", r"Sam .*: Done", r"Maria .*: Approved", r"Fay .*“同意”"]
    listed = ada.get_by_role("region", name="Who decided what").get_by_role("listitem")
    expect(listed).to_have_text([re.compile(words) for words in decisions])
    assert_accessible(ada)
    ada.goto(f"/runs/{request['id']}/record")
    for words in [*decisions, "Amount: 4,000 → 9,000"]:
        expect(ada.get_by_text(re.compile(words))).to_be_visible()
    assert_accessible(ada)


def test_onboarding_gives_three_teams_their_tasks_and_chases_the_one_that_is_late(office, inbox_of):
    document = from_json(to_json(templates("en")["onboarding"]))
    nodes = {node["id"]: node["config"] for node in document["nodes"]}
    nodes["it"] |= {"deadline": 0}
    nodes["desk"] |= {"remind": 1, "working_days": False}
    rita = inbox_of(office.rita)
    open_form(office, rita, office.ada.api.publish(document), "New hire onboarding")
    rita.get_by_label("First day").fill(str(datetime.now(UTC).date()))
    pick_person(rita.get_by_label("Their manager"), "lop", "Maria Lopez")
    press(rita, "Send")

    hana = inbox_of(office.hana, **PHONE)
    open_task(hana, "Contract and payroll for Ada Example")
    answer(hana, "Done")
    assert office.maria.asked()["title"] == "Late: laptop and accounts for Ada Example"
    office.ivan.decide(None, "done")

    rita.goto("/inbox/everyone")
    leo = rita.get_by_role("listitem", name="Leo Martin")
    expect(leo).to_contain_text("1 overdue")
    press(leo, re.compile("^Leo Martin"))
    expect(leo.get_by_role("link")).to_contain_text("Desk and badge")
    assert_accessible(rita)
    press(leo, "Reassign")
    pick_person(rita.get_by_label("To whom"), "hana", "Hana Sato")
    rita.get_by_label("A note for them").fill("Leo is away.")
    assert_accessible(rita)
    press(rita.get_by_role("dialog"), "Reassign")

    open_task(hana, "Desk and badge for Ada Example")
    expect(hana.get_by_text("Leo is away.")).to_be_visible()
    assert_accessible(hana)
    answer(hana, "Done")
    welcome = office.maria.asked(title="starts today")
    office.maria.answer(welcome, "done").expect(200)
    assert office.ended(welcome["run"])["outcome"] == "On board"


def test_someone_new_with_no_colleagues_tries_both_and_is_told_what_to_set_up(tabs, embedded):
    alone = embedded.add_user("alone", workspace="alone")
    page = tabs.signed_in(embedded, alone, **LAPTOP)
    page.goto("/settings/calendar")
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    press(page, "Add a day")
    page.get_by_label("Date").fill("2030-01-01")
    press(page, "Add a day")
    press(page, "Save")
    expect(page.get_by_text("The calendar is saved")).to_be_visible()
    assert [day["date"] for day in alone.api.get("calendar/").json["special_days"]] == ["2030-01-01", "2030-01-02"]
    assert_accessible(page)

    def try_out(flow_id):
        Designer.open(page, flow_id)
        assert_accessible(page)
        press(page, "Test run")
        page.get_by_role("dialog").locator("[type=submit]").click()

    def play(title, button):
        task = page.get_by_role("region", name=title)
        press(task, button)
        expect(task).to_have_count(0)

    [example] = alone.api.get("flows/").json["results"]
    try_out(example["id"])
    expect(page.get_by_text("A real run would find nobody to ask. alone has no manager.")).to_be_visible()
    assert_accessible(page)
    press(page, "Approve")
    expect(page.get_by_text("Nobody is in a group “Finance”")).to_be_visible()
    play("Expense claim", "Approve")
    expect(page.locator("[data-node-id=accepted]")).to_have_attribute("data-state", "succeeded")
    alone.api.post(f"flows/{example['id']}/runs/").expect(201)
    [task] = wait_until(lambda: alone.api.get("approvals/").json["results"])
    assert task["title"] == "A claim has nobody to approve it"

    Designer.open(page, example["id"]).select("Finance's approval")
    press(page, "Test this node")
    press(page, "Run")
    play("Expense claim", "Approve")
    expect(page.get_by_text("The step left by “approved”")).to_be_visible()

    try_out(alone.api.post("gallery/onboarding/").expect(201)["id"])
    play(re.compile("^Laptop and accounts"), "Let it expire")
    for title in ("Contract and payroll", "Desk and badge", "Late: laptop"):
        play(title, "Done")
    # The day begins in Tokyo while it is still the 3rd further west.
    expect(page.get_by_text(re.compile("Waiting until: Mar 3, 2030")).first).to_be_visible()
    assert_accessible(page)
    press(page, "Skip waits")
    play("Ada Example starts today", "Done")
    expect(page.locator("[data-node-id=onboarded]")).to_have_attribute("data-state", "succeeded")


def test_an_approval_is_set_up_without_formulas_and_its_join_is_asked_about(office, tabs):
    page = tabs.signed_in(office.studio, office.ada, **LAPTOP)
    amount = {"name": "amount", "type": "number", "label": "Amount"}
    nodes = [start(amount), approval(), assign("book"), assign("pay"), end(node_id="no")]
    edges = [edge("start", "ask"), edge("start", "book"), edge("book", "pay")]
    edges += [edge("ask", "pay", port="approved"), edge("ask", "no", port="rejected")]
    flow_id = office.ada.api.post("flows/", flow([each | {"name": each["id"]} for each in nodes], edges)).json["id"]
    designer = Designer.open(page, flow_id)
    panel = designer.panel

    page.mouse.click(*designer.heading("ask"))
    people = panel.get_by_role("group", name="Who is asked")
    for way in ("The requester's manager", "A group", "A person"):
        press(people, "Add people")
        page.get_by_role("menuitem", name=way, exact=True).click()
    people.get_by_label("Group", exact=True).select_option("Finance")
    pick_person(people.get_by_label("Person", exact=True), "sato", "Hana Sato")
    assert_accessible(page)
    press(panel, "Let them correct an input")
    page.get_by_role("menuitem", name="Amount").click()
    assert_accessible(page)
    page.mouse.click(*designer.heading("pay"))
    expect(panel).to_contain_text("Must all branches arrive")
    assert_accessible(page)
    press(panel, "Run only if all arrive")

    def saved():
        draft = office.ada.api.get(f"flows/{flow_id}/").json
        return not draft["problems"] and {node["id"]: node for node in draft["document"]["nodes"]}

    drawn = wait_until(saved)
    config = drawn["ask"]["config"]
    assert config["assignees"] == [{"manager_of": "${run.requester}"}, {"group": "Finance"}, office.hana.username]
    assert (config["fields"], drawn["pay"]["join"]) == ([amount | {"default": "${amount}"}], "all")

    page.mouse.click(*designer.heading("ask"))
    press(people, "Remove The requester's manager")
    expect(designer.node("ask")).to_contain_text("Hana Sato")
