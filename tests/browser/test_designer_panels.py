"""What the panels and the palette offer in place of a gesture, and the ways out of the designer."""

from playwright.sync_api import expect

from tests.designer.sketch import for_each, sets


def test_an_edges_label_port_and_ends_are_set_in_its_panel(draw):
    designer = draw("start > a; a > b; b > end")
    designer.select_edge("a", "b")
    designer.panel.get_by_text("Label and ends").click()
    designer.panel.get_by_label("Label", exact=True).fill("too late")
    designer.panel.get_by_label("Leaves by").select_option("error")
    designer.panel.get_by_label("To", exact=True).select_option("end")
    assert "a.error > end" in designer.wiring()
    assert [edge["label"] for edge in designer.saved()["edges"] if "label" in edge] == ["too late"]


def test_a_double_click_acts_once_and_a_key_meant_for_a_field_deletes_no_node(draw):
    designer = draw("start > a", a=sets(x=1, y=2))
    designer.palette.get_by_role("button", name="End", exact=True).dblclick()
    designer.select("a")
    designer.panel.get_by_role("button", name="Remove x").dblclick()
    assert designer.saved_node("a")["config"] == {"values": {"y": 2}}
    designer.panel.get_by_role("button", name="Remove y").click()
    designer.press("Backspace")
    assert len(designer.saved()["nodes"]) == 3


def test_a_node_is_put_inside_a_loop_and_cut_and_pasted_with_no_mouse(draw):
    designer = draw("start > loop; loop > a", loop=for_each())
    designer.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    designer.select("a")
    designer.panel.get_by_label("Inside").select_option("loop")
    assert designer.saved_node("a")["parent"] == "loop"
    for command, nodes in (("Cut", 2), ("Paste", 3)):
        designer.canvas.focus()
        designer.press("Control+k")
        designer.pick(command)
        expect(designer.nodes).to_have_count(nodes)
