"""The designer's main job: draw a flow, try it, publish it and replay it."""

import json
import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.gestures import Designer, Point
from tests.designer.sketch import inputs, sets, sketch
from tests.support.browser import assert_accessible

MARKUP = "<img src=x onerror=alert(1)>"
EXPENSE = sketch(
    "start > tax; tax > manager if amount > 5000; tax > auto; manager > end; auto > end",
    start=inputs("amount"),
    tax=sets(tax="${amount * 0.2}"),
)


def name_a_value(designer, name):
    designer.panel.get_by_role("button", name=re.compile("Add a value|Add named values")).click()
    designer.panel.get_by_role("textbox", name=re.compile(r"Name \d")).last.fill(name)
    return designer.panel.get_by_role("group", name=f"Value of {name}")


def type_into(designer, field, text):
    field.get_by_role("textbox").click()
    designer.page.keyboard.type(text)


def draw_the_expense_flow(designer):
    panel = designer.panel
    designer.drop("Start", designer.spot(0.3, 0.15))
    panel.get_by_role("button", name="Add an input").click()
    designer.page.keyboard.type("Amount")
    panel.get_by_label("Kind of value").select_option(label="Number")

    designer.drop("Set values", designer.spot(0.3, 0.35), "Add tax")
    designer.connect("Start", "Add tax")
    designer.select("Add tax")
    type_into(designer, name_a_value(designer, "tax"), "${amount * 0.2}")
    for name, across in (("Manager", 0.72), ("Auto", 0.3)):
        designer.drop("Set values", designer.spot(across, 0.57), name)
        type_into(designer, name_a_value(designer, "route"), name.lower())
        designer.connect("Add tax", name)

    designer.drop("End", designer.spot(0.3, 0.78), "Done")
    designer.connect("Manager", "Done")
    designer.connect("Auto", "Done")
    designer.select("Done")
    for name in ("tax", "route"):
        name_a_value(designer, name).get_by_role("button", name="Insert a value").click()
        designer.pick(name)

    designer.select_edge("Add tax", "Manager")
    panel.get_by_role("button", name="Value to check").click()
    designer.pick("Amount")
    panel.get_by_label("Comparison").select_option(label="is over")
    type_into(designer, panel.get_by_role("group", name="Compared with"), "5000")


def test_the_expense_flow_is_drawn_run_and_replayed(studio, page):
    flow = studio.api.post("flows/", {"name": f"Expense approval {uuid4()}"}).expect(201)["id"]
    designer = Designer.open(page, flow)
    expect(designer.nodes).to_have_count(0)
    draw_the_expense_flow(designer)
    to_manager, to_auto = designer.edge("Add tax", "Manager"), designer.edge("Add tax", "Auto")
    expect(to_manager).to_contain_text("Amount is over 5,000")
    expect(to_auto).to_contain_text("otherwise")

    designer.start_test({"Amount": "8200"})
    expect(to_manager).to_have_attribute("data-state", "taken")
    expect(to_auto).to_have_attribute("data-state", "not-taken")
    expect(designer.node("Done")).to_have_attribute("data-state", "succeeded")
    [run] = studio.api.get(f"runs/?flow={flow}").expect(200)["results"]
    assert studio.wait_for_run(run["id"], "succeeded")["output"] == {"tax": 1640, "route": "manager"}

    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_role("link", name="Run 1").click()
    expect(page).to_have_url(re.compile(f"/runs/{run['id']}"))
    expect(designer.node("Done")).to_have_attribute("data-state", "succeeded")
    designer.press("Home")
    expect(to_manager).to_have_attribute("data-state", "idle")
    page.get_by_role("button", name="Step forward").click()
    expect(to_manager).to_have_attribute("data-state", "taken")
    expect(to_auto).to_have_attribute("data-state", "not-taken")
    expect(page.get_by_role("complementary", name="Inspector")).to_contain_text("1,640")
    page.get_by_role("button", name="Step back").click()
    expect(to_manager).to_have_attribute("data-state", "idle")
    expect(designer.node("Add tax")).to_have_attribute("data-state", "idle")


def test_edges_light_while_the_run_is_still_going(studio, page, service):
    release = service.hold("/slow")
    call = {"type": "http", "config": {"url": f"{service.url}/slow"}, "name": "Call"}
    designer = Designer.create(page, studio, sketch("start > call; call > end", call=call))
    designer.start_test()
    expect(designer.node("Call")).to_have_attribute("data-state", "running")
    expect(designer.edge("Start", "Call")).to_have_attribute("data-state", "taken")
    expect(designer.edge("Call", "End")).to_have_attribute("data-state", "idle")
    release()
    expect(designer.edge("Call", "End")).to_have_attribute("data-state", "taken")
    assert_accessible(page)


def test_a_post_is_shown_and_sent_only_when_asked(draw, page, service):
    config = {"method": "POST", "url": f"{service.url}/pay", "body": {"to": "Ada"}}
    designer = draw("start > pay; pay > end", pay={"type": "http", "config": config})
    designer.start_test()
    expect(designer.node("end")).to_have_attribute("data-state", "succeeded")
    designer.select("pay")
    inspector = page.get_by_role("complementary", name="Test run")
    expect(inspector).to_contain_text("Would have sent")
    expect(inspector).to_contain_text(f"{service.url}/pay")
    assert service.calls == []

    designer.start_test(really_send="pay")
    expect(inspector.get_by_text("Run 2")).to_be_visible()
    assert [call.json for call in service.calls] == [{"to": "Ada"}]


def test_a_long_id_keeps_its_digits_from_the_test_form_to_the_inspector(draw, page):
    designer = draw("start > end", start=inputs("order"), end={"config": {"output": {"echo": "${order}"}}})
    designer.start_test({"Order": "7615917337495251231"})
    expect(page.get_by_role("region", name="Result")).to_contain_text("7615917337495251231")


def test_undo_after_a_test_run_takes_back_only_the_move(draw, service):
    designer = draw("start > call", call={"type": "http"})
    designer.select("call")
    designer.panel.get_by_role("textbox", name="Address").click()
    designer.page.keyboard.type(service.url)
    before = designer.saved_node("call")
    grip = designer.heading("call")
    designer.drag(grip, Point(grip.x + 200, grip.y + 80))
    assert designer.saved_node("call")["position"] != before["position"]
    designer.start_test()
    expect(designer.node("call")).to_have_attribute("data-state", "succeeded")

    designer.press("ControlOrMeta+z")
    assert designer.saved_node("call") == before
    designer.press("ControlOrMeta+z")
    assert "url" not in designer.saved_node("call").get("config", {})
    designer.press("ControlOrMeta+Shift+z")
    assert designer.saved_node("call") == before


def test_renaming_a_node_breaks_no_reference(draw, page):
    output = {"both": "${nodes.a.output.x + nodes.b.output.y}"}
    nodes = {"a": sets(x=40) | {"name": "Set"}, "b": sets(y=2) | {"name": "Set1"}}
    designer = draw("start > a; a > b; b > end", end={"config": {"output": output}}, **nodes)
    designer.select("Set")
    designer.panel.get_by_label("Name", exact=True).fill("客户 'A'")
    designer.start_test()
    expect(designer.node("客户 'A'")).to_have_attribute("data-state", "succeeded")
    expect(page.get_by_role("region", name="Result")).to_contain_text("42")


def test_keys_typed_in_a_field_are_not_shortcuts(draw):
    designer = draw("start > call", call={"type": "http", "config": {"url": "https://shop.example/a"}})
    designer.select("call")
    for field in ("Address", "Name"):
        designer.panel.get_by_role("textbox", name=field, exact=True).click()
        designer.press("End", "Backspace", "Delete", "n", "t", "/", "?")
    node = designer.saved_node("calnt/?")
    assert node["config"]["url"] == "https://shop.example/nt/?"
    assert "notes" not in designer.saved()


def test_markup_in_a_name_stays_text(draw, page, embedded):
    designer = draw("start > a", a={"name": MARKUP})
    expect(designer.node(MARKUP).locator(".canvas-name")).to_contain_text("<img src=x")
    designer.start_test()
    expect(page.get_by_role("region", name="Timeline").get_by_text(MARKUP).first).to_be_visible()
    designer.press("ControlOrMeta+f")
    expect(designer.dialog.get_by_role("option", name=MARKUP)).to_be_visible()
    expect(page.locator("img")).to_have_count(0)
    designer.press("Escape")

    assert designer.download("Save as a picture").read_bytes().startswith(b"\x89PNG")
    assert MARKUP in designer.download("Export as a file").read_text()


def test_errors_stop_publishing_and_a_version_keeps_its_note(draw, page, embedded):
    designer = draw("start > call", call={"type": "http"})
    page.get_by_role("button", name="Publish").click()
    expect(designer.dialog).to_contain_text("Put these right first")
    designer.dialog.get_by_role("button", name="Address").click()
    designer.panel.get_by_role("textbox", name="Address").click()
    page.keyboard.type("https://shop.example")

    page.get_by_role("button", name="Publish").click()
    designer.dialog.get_by_label("What changed?").fill("The first one")
    assert_accessible(page)
    designer.dialog.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Published · v1")).to_be_visible()
    version = embedded.api.get(f"flows/{designer.flow}/versions/1/").expect(200)
    assert version["note"] == "The first one"
    assert "https://shop.example" in json.dumps(version["document"], default=str)

    designer.panel.get_by_label("Name", exact=True).fill("Ask the shop")
    expect(page.get_by_text("Draft · changed since v1")).to_be_visible()


def test_the_flows_own_settings_are_saved(draw, embedded):
    alarm = embedded.api.get(f"flows/{embedded.api.publish(sketch('start > end'))}/").expect(200)["key"]
    designer = draw("start > end")
    panel = designer.panel
    panel.get_by_label("Name", exact=True).fill("Claims")
    panel.get_by_label("Description").fill("Pays them")
    panel.get_by_role("textbox", name="Time limit").fill("2")
    panel.get_by_role("combobox").first.select_option(label="hours")
    panel.get_by_label("Runs at the same time").fill("3")
    panel.get_by_label("If a run fails, run this flow").select_option(alarm)

    saved = designer.saved()
    assert (saved["name"], saved["description"]) == ("Claims", "Pays them")
    assert saved["settings"] == {"timeout": 7200, "concurrency": 3, "on_failure": alarm}
    expect(designer.page.get_by_role("heading", level=1)).to_have_text("Claims")


def test_an_auditor_looks_but_cannot_touch(tabs, embedded):
    page = tabs.signed_in(embedded, embedded.add_user(f"auditor-{uuid4().hex[:8]}", "auditor"))
    designer = Designer.create(page, embedded, EXPENSE)
    expect(page.get_by_text("View only")).to_be_visible()
    expect(designer.palette).to_be_hidden()
    expect(page.get_by_role("button", name=re.compile("Test run|Publish|Tidy up|Undo"))).to_have_count(0)

    designer.drag(designer.port("Start"), designer.heading("End"))
    designer.select("Start")
    expect(designer.panel.get_by_label("Name", exact=True)).to_be_disabled()
    designer.press("Delete", "ControlOrMeta+d", "n")
    expect(designer.nodes).to_have_count(5)
    expect(designer.edges).to_have_count(5)
    assert_accessible(page)
    assert embedded.api.get(f"flows/{designer.flow}/").expect(200)["revision"] == 1


def test_in_chinese_and_the_dark_theme(tabs, embedded):
    page = tabs.signed_in(embedded, locale="zh-CN", color_scheme="dark", viewport={"width": 1280, "height": 720})
    designer = Designer.create(page, embedded, EXPENSE)
    expect(designer.edges.filter(has_text="否则")).to_have_count(1)
    page.get_by_role("searchbox", name="搜索节点").fill("等待")
    designer.press("Enter")
    expect(designer.node("等待")).to_have_attribute("data-problem", "error")
    assert_accessible(page)
