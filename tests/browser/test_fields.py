"""The settings of nodes and edges, filled in by someone who never types a brace."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import Designer, centre
from tests.support.browser import assert_accessible

LONG_ID = 7615917337495251231
ORDER = {"total": 9450, "customer": {"vip": True}, "lines": [{"sku": "A", "price": 6000}, {"sku": "B", "price": 3450}]}


class Form:
    """The side panel's fields."""

    def __init__(self, designer):
        self.designer, self.panel, self.page = designer, designer.panel, designer.page

    def box(self, name):
        return self.panel.get_by_role("textbox", name=name, exact=True).last

    def press(self, name):
        self.panel.get_by_role("button", name=name).last.click()

    def type(self, name, text):
        self.box(name).click()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def pick(self, search, option=None):
        expect(self.designer.dialog.get_by_role("combobox")).to_be_focused()
        self.page.keyboard.type(search)
        self.designer.dialog.get_by_role("option", name=option or search).first.click()

    def insert(self, name, search, option=None):
        field = self.panel.get_by_role("group", name=name, exact=True).last
        field.get_by_role("button", name="Insert a value").click()
        self.pick(search, option)

    def add_input(self, label, kind):
        self.press("Add an input")
        self.page.keyboard.type(label)
        self.panel.get_by_label("Kind of value").last.select_option(label=kind)

    def check(self, search, comparison, option=None):
        self.press("Value to check")
        self.pick(search, option)
        self.panel.get_by_label("Comparison").last.select_option(label=comparison)

    def compose(self, spelling, text):
        """Type through an input method, and confirm with Enter."""
        session = self.page.context.new_cdp_session(self.page)
        at_end = {"selectionStart": len(spelling), "selectionEnd": len(spelling)}
        session.send("Input.imeSetComposition", {"text": spelling, **at_end})
        enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
        session.send("Input.dispatchKeyEvent", enter)
        session.send("Input.insertText", {"text": text})


@pytest.fixture
def orders(embedded, service):
    """A flow of most kinds of node. Its id."""
    service.answer("/orders", ORDER)
    inputs = [{"name": "amount", "label": "Amount", "type": "number", "default": 8200}]
    nodes = [
        {"id": "n1", "type": "start", "name": "Form", "config": {"inputs": inputs}},
        {"id": "n2", "type": "http", "name": "Look up", "config": {"url": f"{service.url}/orders"}},
        {"id": "n3", "type": "set", "name": "Work out"},
        {"id": "n4", "type": "wait", "name": "Pause", "config": {"seconds": 0}},
        {"id": "n5", "type": "fail", "name": "Give up"},
    ]
    edges = [{"from": "n1", "to": "n2"}, {"from": "n2", "to": "n3"}, {"from": "n3", "to": "n4"}]
    edges.append({"from": "n2", "to": "n5", "port": "error"})
    return embedded.api.post("flows/", {"name": f"Orders {uuid4()}", "nodes": nodes, "edges": edges}).expect(201)["id"]


@pytest.fixture
def form(page, orders):
    return Form(Designer.open(page, orders))


@pytest.fixture
def form_after_a_run(page, embedded, orders):
    run = embedded.api.post(f"flows/{orders}/test-runs/", {"input": {}}).expect(201)
    embedded.wait_for_run(run["id"], "succeeded")
    return Form(Designer.open(page, orders))


def test_a_refund_flow_is_built_and_run_without_code(page, embedded, service):
    service.answer(f"/orders/{LONG_ID}", ORDER)
    service.answer("/orders/404", {"message": "No such order"}, status=404)
    page.set_viewport_size({"width": 1440, "height": 1200})
    page.goto("/flows")
    page.get_by_role("button", name="New flow").first.click()
    page.get_by_role("dialog").get_by_role("textbox", name="Name").fill(f"Refunds {uuid4()}")
    page.get_by_role("button", name="Create").click()
    designer = Designer(page)
    form = Form(designer)

    designer.select("Start")
    form.add_input("Order number", "Number")
    form.add_input("Amount", "Number")

    designer.add_after("Start", "Web request", "Look up")
    form.type("Address", f"{service.url}/orders/")
    form.insert("Address", "Order number")

    designer.add_after("Look up", "Stop with an error", "No order", port="error")
    form.type("Message", "The shop said: ")
    form.insert("Message", "Error message")

    designer.add_after("Look up", "For each item", "Each line")
    form.press("List")
    form.pick("lines", "Body › lines")
    designer.select_edge("Look up", "Each line")
    form.check("Amount", "is over")
    form.type("Compared with", "5,000")
    form.press("Add a part with “and”")
    form.check("total", "is at least", "Body › total")
    form.insert("Compared with", "Amount")
    expect(designer.edge("Look up", "Each line")).to_have_accessible_name(
        re.compile("Amount is over 5,000 and Look up › Total is at least Amount")
    )

    designer.drop("Web request", centre(page.get_by_text("Add the first node of the loop")), "Refund line")
    form.panel.get_by_label("Method").select_option("POST")
    form.type("Address", f"{service.url}/refunds")
    form.press("Add named values")
    page.keyboard.type("price")
    form.insert("Value of price", "price", "Item › price")
    form.press("Add a value")
    page.keyboard.type("order")
    form.insert("Value of order", "Order number")

    designer.select("Each line")
    form.press("Collect from each pass")
    form.pick("sku", "Item › sku")
    designer.add_after("Each line", "End", "Done")
    form.insert("Result", "What it collected")
    designer.saved()

    def test_run(order, status):
        with page.expect_response("**/test-runs/") as started:
            designer.start_test({"Order number": str(order), "Amount": "8,200"}, really_send="Refund line")
        return embedded.wait_for_run(started.value.json()["id"], status)

    assert test_run(LONG_ID, "succeeded")["output"] == ["A", "B"]
    expect(designer.node("Done")).to_have_attribute("data-state", "succeeded")
    refunds = [call.json for call in service.calls_to("/refunds")]
    assert refunds == [{"price": 6000, "order": LONG_ID}, {"price": 3450, "order": LONG_ID}]
    assert re.fullmatch("The shop said: .*No such order", test_run(404, "failed")["error"]["message"])


def test_a_number_typed_with_commas_is_stored_as_a_number_and_shown_back(form):
    form.designer.select_edge("Look up", "Work out")
    form.check("Amount", "is over")
    form.type("Compared with", "5,000")
    assert "Look up > Work out if amount > 5000" in form.designer.wiring()

    form.box("Compared with").fill("１２５００")
    form.designer.press("Tab")
    expect(form.box("Compared with")).to_have_text("12,500")


def test_a_condition_goes_between_builder_and_text_and_says_whether_it_held(form_after_a_run):
    form = form_after_a_run
    form.designer.select_edge("Look up", "Work out")
    form.panel.get_by_role("button", name="Text", exact=True).click()
    written = "(amount>9000||len('ab')==2) && amount in [8200,1]"
    form.box("Take this edge when").fill(written)
    form.press("Builder")
    expect(form.panel.get_by_label("Comparison")).to_have_count(3)
    expect(form.box("Compared with")).to_have_text("8,200; 1")
    expect(form.panel.get_by_role("status")).to_contain_text("This holdsAmount (8,200) is at most 9,000")
    assert f"Look up > Work out if {written}" in form.designer.wiring()
    assert_accessible(form.page)


def test_a_formula_can_be_typed_into_a_row_of_the_builder(form):
    form.designer.select_edge("Look up", "Work out")
    form.press("Value to check")
    form.pick("", "Write a formula")
    form.page.keyboard.type("input.amount * 1.2")
    form.designer.dialog.get_by_role("button", name="Done").click()
    form.type("Compared with", "12")
    assert "Look up > Work out if input.amount * 1.2 == 12" in form.designer.wiring()


def test_the_picker_offers_what_is_there_with_its_last_value(form_after_a_run):
    form, options = form_after_a_run, form_after_a_run.designer.dialog.get_by_role("option")
    form.designer.select("Give up")
    form.press("Insert a value")
    expect(options.filter(has_text="Error message")).to_be_visible()
    expect(options.filter(has_text="Body")).to_have_count(0)
    form.designer.press("Escape")

    form.designer.select_edge("Look up", "Work out")
    form.press("Value to check")
    expect(options.filter(has_text="Total")).to_have_text("Total9,450")
    assert_accessible(form.page)
    form.page.keyboard.type("customer")
    form.designer.press("ArrowRight", "ArrowDown", "Enter")
    assert "Look up > Work out if nodes.n2.output.body.customer.vip" in form.designer.wiring()


def test_a_formula_is_completed_explained_and_previewed(form_after_a_run):
    form, keyboard, dialog = form_after_a_run, form_after_a_run.page.keyboard, form_after_a_run.designer.dialog
    form.designer.select("Work out")
    form.press("Add a value")
    keyboard.type("Order sum")
    form.type("Value of Order_sum", "=total(lin")
    dialog.get_by_role("option", name="Lines").click()
    keyboard.type(", row.")
    dialog.get_by_role("option", name="price").click()
    expect(dialog).to_contain_text("The sum of what a formula gives for each row.")
    expect(dialog.get_by_role("status")).to_contain_text("9,450")

    keyboard.type(") = 1")
    expect(dialog.get_by_role("status")).to_have_text("Type == in place of =.")
    expect(dialog.locator(".cm-lintRange-error")).to_have_text("=")
    assert_accessible(form.page)
    form.designer.press("Backspace", "Backspace", "Backspace")
    keyboard.type("- Amount ")
    dialog.get_by_role("button", name="Write “amount” in place of “Amount”").click()
    dialog.get_by_role("button", name="Done").click()
    expect(form.box("Value of Order_sum")).to_have_text("total(Look up › Lines, Row › Price) - Amount")
    values = form.designer.saved_node("Work out")["config"]["values"]
    assert values == {"Order_sum": "${total(nodes.n2.output.body.lines, row.price) - amount}"}


def test_values_of_every_kind_keep_what_was_typed(form):
    form.designer.select("Work out")
    for name, typed in [("id", str(LONG_ID)), ("code", "00123"), ("version", "1"), ("tags", "new"), ("id", "twice")]:
        form.press("Add a value")
        form.page.keyboard.type(name)
        form.panel.get_by_role("textbox", name="Value of").last.press_sequentially(typed)
    for name, kind in [("version", "Text"), ("tags", "List")]:
        form.panel.get_by_role("group", name=f"Value of {name}").get_by_role("button", name="Kind of value").click()
        form.page.get_by_role("menuitemradio", name=kind).click()
    form.type("Value of version", ".10")
    values = form.designer.saved_node("Work out")["config"]["values"]
    assert values == {"id": LONG_ID, "code": "00123", "version": "1.10", "tags": ["new"], "id_2": "twice"}
    assert_accessible(form.page)


def test_a_chip_survives_a_dollar_sign_and_is_deleted_whole(form):
    form.designer.select("Give up")
    form.type("Message", "Over $")
    form.insert("Message", "Amount")
    expect(form.box("Message")).to_have_text("Over $Amount")
    assert form.designer.saved_node("Give up")["config"]["message"] == 'Over ${"$"}${amount}'
    form.designer.press("Backspace", "Backspace")
    assert form.designer.saved_node("Give up")["config"]["message"] == "Over "

    form.designer.page.keyboard.insert_text("${amount}" * 25_000)
    expect(form.designer.page.get_by_text("Up to 1,000 values can be pasted at a time.")).to_be_visible()
    expect(form.box("Message")).to_have_text("Over ")


def test_enter_that_confirms_a_composition_does_nothing_else(form):
    form.designer.select("Give up")
    form.box("Message").click()
    form.compose("shenpi", "审批")
    form.designer.press("Control+Space")
    search = form.designer.dialog.get_by_role("combobox")
    expect(search).to_be_focused()
    form.compose("a", "啊")
    expect(search).to_have_value("啊")

    form.designer.dialog.get_by_role("option", name="Write a formula").click()
    form.page.keyboard.type('"')
    form.compose("jine", "金额")
    expect(form.designer.dialog.get_by_role("textbox", name="Formula")).to_have_text('"金额"')
    assert form.designer.saved_node("Give up")["config"]["message"] == '审批${"金额"}'


def test_what_is_half_typed_is_still_there_after_a_reload(form):
    form.designer.select_edge("Look up", "Work out")
    form.check("Amount", "is under")
    form.designer.select("Pause")
    form.box("Wait for").fill("1,5")
    form.designer.select("Work out")
    form.press("Edit as text")
    form.box("Values").fill('{"tax": ')
    form.designer.saved()

    form.page.reload()
    form.designer.select("Work out")
    expect(form.box("Values")).to_have_value('{"tax": ')
    form.designer.select("Pause")
    expect(form.box("Wait for")).to_have_value("1,5")
    expect(form.panel.get_by_role("alert")).to_contain_text("must be a number")
    form.designer.select_edge("Look up", "Work out")
    expect(form.panel.get_by_label("Comparison")).to_have_value("under")


def test_times_are_on_the_users_clock_and_durations_in_their_unit(tabs, embedded, orders):
    form = Form(Designer.open(tabs.signed_in(embedded, timezone_id="Asia/Shanghai"), orders))
    form.designer.select("Pause")
    form.box("Wait for").fill("1.5")
    form.panel.get_by_label("Unit of “Wait for”").select_option(label="hours")
    assert form.designer.saved_node("Pause")["config"] == {"seconds": 5400}
    form.press("Wait until")
    form.panel.get_by_label("Wait until").fill("2030-02-01T09:30")
    assert form.designer.saved_node("Pause")["config"] == {"time": "2030-02-01T01:30:00Z"}
    form.press("Wait for")
    assert form.designer.saved_node("Pause")["config"] == {"seconds": 5400}


def test_retries_and_the_like_are_set_in_plain_words(form):
    form.designer.select("Look up")
    form.panel.get_by_text("More settings").click()
    form.box("Save the result as").fill("the order")
    form.box("Give up an attempt after").fill("10")
    form.panel.get_by_role("switch", name="Try again if it fails").check()
    form.box("Attempts in all").fill("4")
    form.panel.get_by_label("Wait longer each time").check()
    form.panel.get_by_role("switch", name="Stop calling a service").check()
    expected = {"save_as": "the_order", "timeout": 10, "retry": {"waits": [2, 6, 18]}}
    expected["breaker"] = {"failures": 5, "cooldown": 60}
    assert form.designer.saved_node("Look up").items() >= expected.items()
    assert_accessible(form.page)


def test_flows_credentials_and_the_runs_values_are_picked_by_name(page, embedded, orders):
    secret = {"name": f"Shop {uuid4()}", "kind": "bearer", "hosts": ["shop.example"], "secrets": {"token": "made up"}}
    embedded.api.post("credentials/", secret).expect(201)
    own = embedded.api.get(f"flows/{orders}/").expect(200)
    form = Form(Designer.open(page, orders))
    form.designer.select("Look up")
    form.panel.get_by_label("Credential", exact=True).select_option(label=secret["name"])

    form.designer.select("Pause")
    form.press("Use a value from the run")
    form.pick("Amount")
    expect(form.box("Wait for")).to_have_text("Amount")
    form.designer.add_after("Pause", "Run another flow", "Again")
    form.panel.get_by_label("Flow", exact=True).select_option(label=f"{own['name']} (not published yet)")

    assert form.designer.saved_node("Look up")["config"]["credential"] == secret["name"]
    assert form.designer.saved_node("Pause")["config"] == {"seconds": "${amount}"}
    assert form.designer.saved_node("Again")["config"] == {"flow": own["key"]}


def test_a_loops_condition_sees_its_pass_and_follows_undo(form):
    form.designer.add_after("Form", "Repeat until", "Poll")
    form.check("Pass number", "is at least")
    form.type("Compared with", "3")
    assert form.designer.saved_node("Poll")["config"] == {"until": "index >= 3"}
    form.page.get_by_role("button", name="Undo").click()
    expect(form.box("Compared with")).to_have_text("")


def test_in_chinese_the_builder_and_the_servers_errors_are_too(tabs, embedded, orders):
    page = tabs.signed_in(embedded, locale="zh-CN", color_scheme="dark")
    page.goto(f"/flows/{orders}")
    page.locator("[data-node-id=n5] .canvas-name").click(force=True)
    page.get_by_role("button", name="插入值").click()
    page.get_by_role("option", name="编写公式").click()
    expect(page.get_by_role("dialog").get_by_role("textbox").first).to_be_focused()
    page.keyboard.type("round(1 / 0")
    expect(page.get_by_role("dialog")).to_contain_text("四舍五入到若干位小数。")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text("在 1 / 0 中：除数为零。请先检查是否为零")
    assert_accessible(page)
