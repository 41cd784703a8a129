"""Each gesture of the canvas, and that one undo takes it back."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.gestures import Designer, Point, centre
from tests.designer.sketch import for_each, inputs, sets, sketch
from tests.support.browser import assert_accessible

LINE = "start > a; a > b; b > end"


def at(x, y):
    return {"position": {"x": x, "y": y}}


@contextmanager
def one_undo(designer):
    """Fails unless one undo takes back all that was done inside. Leaves it redone."""
    before = designer.picture()
    yield
    after = designer.saved(), designer.picture()
    assert after[1] != before
    designer.page.get_by_role("button", name="Undo").click()
    designer.expect_status("saved")
    assert designer.picture() == before
    designer.page.get_by_role("button", name="Redo").click()
    designer.expect_status("saved")
    assert designer.picture() == after[1]
    designer.canvas.focus()


def test_a_wired_node_is_added_from_a_port(draw):
    designer = draw("start > ask", ask={"type": "condition", "config": {"expression": "true"}})
    with one_undo(designer):
        designer.add_after("ask", "End", port="no")
    with one_undo(designer):
        designer.drag(designer.port("ask", "yes"), designer.spot(0.2, 0.8))
        designer.pick_node("Wait")
    assert designer.wiring() == ["start > ask", "ask.no > End", "ask.yes > Wait"]


def test_a_node_is_put_onto_an_edge_which_keeps_its_condition(draw):
    designer = draw("start > a if n > 1; start > end; a > end", start=inputs("n"))
    with one_undo(designer):
        designer.page.mouse.move(*designer.on_edge("start", "a"))
        designer.page.mouse.click(*centre(designer.edge("start", "a").locator(".canvas-plus circle")))
        designer.pick_node("Wait")
    with one_undo(designer):
        designer.drop("Set values", designer.on_edge("Wait", "a"))
    assert designer.wiring() == [
        "start > Wait if n > 1",
        "start > end",
        "a > end",
        "Wait > Set values",
        "Set values > a",
    ]


def test_either_end_of_an_edge_is_dragged_elsewhere(draw):
    designer = draw("start > a if n > 1; start > b; b > end", start=inputs("n"))
    designer.select_edge("start", "a")
    with one_undo(designer):
        designer.drag(centre(designer.page.locator("[data-end=target] .canvas-dot")), designer.heading("end"))
    designer.drag(centre(designer.page.locator("[data-end=source] .canvas-dot")), designer.heading("a"))
    assert designer.wiring() == ["a > end if n > 1", "start > b", "b > end"]


def test_a_connection_that_cannot_be_says_why(draw, page):
    designer = draw("start > a; a > loop", loop=for_each(), inner=sets("loop"))
    for source, target, reason in [
        ("a", "start", "Nothing can lead to the start"),
        ("a", "inner", "cannot cross the border of a loop"),
        ("start", "a", "already connected"),
    ]:
        designer.drag(designer.port(source), designer.heading(target))
        expect(page.get_by_text(reason)).to_be_visible()
    expect(designer.edges).to_have_count(2)


def test_escape_abandons_a_drag(draw, page):
    designer = draw(LINE)
    before = designer.picture()
    page.mouse.move(*designer.heading("a"))
    page.mouse.down()
    page.mouse.move(*designer.spot(0.8, 0.8), steps=3)
    designer.press("Escape")
    page.mouse.up()
    expect(page.locator(".sketch")).to_be_hidden()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    assert designer.picture() == before


def test_deleting_heals_the_line_unless_asked_not_to(draw):
    designer = draw(LINE)
    designer.select("a")
    with one_undo(designer):
        designer.press("Delete")
    assert designer.wiring() == ["start > b", "b > end"]
    designer.select("b")
    designer.press("Shift+Delete")
    assert designer.wiring() == []


def test_several_are_selected_aligned_and_moved_with_a_snap(draw, page):
    designer = draw("", start=at(0, 0), a=at(-40, 200), b=at(300, 260), end=at(60, 520))
    page.keyboard.down("Shift")
    designer.drag(Point(designer.spot(0.02, 0).x, designer.heading("a").y - 50), designer.heading("b"))
    page.keyboard.up("Shift")
    expect(designer.panel).to_contain_text("2 selected")
    with one_undo(designer):
        designer.panel.get_by_role("button", name="Align tops").click()
    assert designer.saved_node("b")["position"] == {"x": 300, "y": 200}

    grip = designer.heading("a")
    with one_undo(designer):
        designer.drag(grip, Point(grip.x + 36, grip.y + 100))
    assert [designer.saved_node(name)["position"] for name in "ab"] == [{"x": 0, "y": 300}, {"x": 340, "y": 300}]


def test_a_copied_loop_has_its_edge_and_its_references_follow(draw):
    body = {"a": sets("loop", x=1), "b": sets("loop", y="${nodes.a.output.x}")}
    designer = draw("start > loop; a > b", loop=for_each(), **body)
    designer.select("loop")
    with one_undo(designer):
        designer.press("ControlOrMeta+c", "ControlOrMeta+v")
    loop, a, b = (designer.saved_node(name) for name in ("loop 2", "a 2", "b 2"))
    assert designer.wiring() == ["start > loop", "a > b", "a 2 > b 2"]
    assert a["parent"] == b["parent"] == loop["id"]
    assert b["config"]["values"] == {"y": f"${{nodes.{a['id']}.output.x}}"}
    assert designer.saved_node("b")["config"] == body["b"]["config"]


def test_nodes_are_cut_into_another_flow_in_another_tab_and_duplicated(draw, page, embedded):
    ask = {"type": "condition", "config": {"expression": "true"}}
    first = draw("start > ask; ask:no > a", ask=ask, a=sets(id=7615917337495251231))
    first.select("ask")
    first.press("Shift+ArrowDown", "ControlOrMeta+x")
    expect(first.nodes).to_have_count(1)

    second = Designer.create(page.context.new_page(), embedded, sketch("start > end"))
    second.canvas.focus()
    second.press("ControlOrMeta+v")
    with one_undo(second):
        second.press("ControlOrMeta+d")
    assert second.wiring() == ["start > end", "ask.no > a", "ask 2.no > a 2"]
    assert second.saved_node("a 2")["config"]["values"] == {"id": 7615917337495251231}


def test_a_node_is_dragged_into_a_loop_and_out_again(draw):
    designer = draw("start > loop; loop > a; a > end", loop=for_each())
    with one_undo(designer):
        designer.drag(designer.heading("a"), centre(designer.node("loop").locator(".canvas-vacancy")))
    assert designer.saved_node("a")["parent"] == "loop"
    assert designer.wiring() == ["start > loop", "loop > end"]

    with one_undo(designer):
        designer.add_after("a", "Wait")
    wait, loop, end = (designer.node(name).locator(".canvas-card").bounding_box() for name in ("Wait", "loop", "end"))
    assert wait["y"] + wait["height"] < loop["y"] + loop["height"] < end["y"]

    designer.drag(designer.heading("Wait"), Point(designer.spot(0.9, 0).x, designer.heading("Wait").y))
    assert "parent" not in designer.saved_node("Wait")
    assert designer.wiring() == ["start > loop", "loop > end"]


def test_tidy_up_puts_a_heap_in_order(draw, page):
    designer = draw(LINE, start=at(300, 300), a=at(0, 0), b=at(20, 20), end=at(500, 0))
    with one_undo(designer):
        page.get_by_role("button", name="Tidy up").click()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert [node["position"] for node in designer.saved()["nodes"]] == [{"x": 0, "y": y} for y in (0, 120, 240, 360)]


def test_a_note_is_written_moved_and_deleted(draw, page):
    designer = draw("start > end")
    page.get_by_role("button", name="Note").click()
    expect(designer.panel.get_by_label("Text")).to_be_focused()
    with one_undo(designer):
        page.keyboard.type("Ask finance first")
    [written] = designer.saved()["notes"]
    designer.drag(centre(page.locator("[data-note-id]")), designer.spot(0.2, 0.8))
    [moved] = designer.saved()["notes"]
    assert moved["text"] == "Ask finance first"
    assert moved["position"]["y"] > written["position"]["y"]
    designer.press("Delete")
    assert designer.saved()["notes"] == []


def test_a_far_node_is_reached_by_finding_it_and_by_the_minimap(draw, page):
    designer = draw("; ".join(["start > n0", *(f"n{at} > n{at + 1}" for at in range(120))]))
    expect(designer.node("n117")).not_to_be_in_viewport()
    designer.press("ControlOrMeta+f")
    designer.pick("n117")
    expect(designer.node("n117")).to_be_in_viewport(ratio=1)
    expect(designer.panel.get_by_label("Name", exact=True)).to_have_value("n117")

    expect(designer.node("start").locator(".canvas-name")).to_be_hidden()

    page.locator(".canvas-minimap").click(position={"x": 68, "y": 11})
    expect(designer.node("start").locator(".canvas-name")).to_be_in_viewport()


def test_a_flow_is_built_with_the_keyboard_alone(draw, page):
    designer = draw("", start={})
    designer.canvas.focus()
    designer.press("ArrowDown", "a")
    designer.pick("for each")
    designer.press("i")
    designer.pick("set")
    designer.press("Enter")
    expect(designer.panel.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Count")
    designer.press("Escape", "ArrowUp", "ControlOrMeta+k")
    designer.pick("add end")

    designer.press("ArrowUp", "ArrowUp", "ArrowUp", "c")
    expect(designer.dialog.get_by_role("combobox")).to_be_focused()
    assert_accessible(page)
    designer.press("Tab", "Tab", "Space", "Shift+Tab", "Shift+Tab")
    designer.pick("end")
    assert designer.wiring() == ["start > For each item", "For each item > End", "For each item.error > End"]
    assert designer.saved_node("Count")["parent"] == designer.saved_node("For each item")["id"]

    designer.press("?")
    expect(designer.dialog).to_contain_text("Connect to…")
    assert_accessible(page)


def test_the_commands_of_the_menu_open_too(draw, page):
    designer = draw(LINE)
    page.get_by_role("button", name="More", exact=True).click()
    page.get_by_role("menuitem", name="All commands").click()
    designer.pick("select all")
    expect(designer.panel).to_contain_text("4 selected")


def test_conditions_are_reordered_by_dragging_and_by_keys(draw):
    designer = draw("start > a if n > 1; start > b if n > 2; start > c if n > 3; start > end", start=inputs("n"))
    designer.select("start")
    grips = designer.panel.get_by_role("button", name="with the up and down arrows")
    with one_undo(designer):
        designer.drag(centre(grips.nth(2)), centre(grips.nth(0)))
    grips.nth(2).focus()
    designer.press("ArrowUp")
    expect(grips.nth(1)).to_be_focused()
    assert designer.wiring() == ["start > c if n > 3", "start > b if n > 2", "start > a if n > 1", "start > end"]
    expect(designer.edge("start", "c").locator(".canvas-order")).to_have_text("1")


def test_also_or_instead_decides_whether_the_plain_edge_is_taken(draw, page):
    designer = draw("start > a if n > 1; start > b", start=inputs("n"))
    designer.select_edge("start", "a")
    expect(designer.panel).to_contain_text("goes to “a” instead of “b”")
    with one_undo(designer):
        designer.panel.get_by_role("button", name="Also", exact=True).click()
    expect(designer.edge("start", "b")).to_contain_text("always")
    assert_accessible(page)

    designer.start_test({"N": "2"})
    for target in "ab":
        expect(designer.edge("start", target)).to_have_attribute("data-state", "taken")


def test_a_problem_shows_in_place_leads_there_and_is_fixed_in_a_click(draw, page):
    designer = draw("start > a if n > 0; start > b if n > 1000; start > end", start=inputs("n"))
    shadowed = designer.edge("start", "b")
    expect(shadowed).to_have_attribute("data-problem", "warning")
    page.get_by_role("button", name="1 problem").click()
    assert_accessible(page)
    designer.dialog.get_by_role("button").first.click()
    expect(shadowed).to_have_attribute("data-selected", "true")

    with one_undo(designer):
        designer.panel.get_by_role("button", name="Try it earlier").click()
    expect(page.locator("[data-problem]")).to_have_count(0)
    assert designer.wiring()[0] == "start > b if n > 1000"
