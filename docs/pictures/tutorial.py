"""The tutorial's steps: a method for each of its sections."""

import re
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from docs.pictures.camera import filming, save, still
from tests.browser.gestures import Designer, centre
from tests.support.browser import Tabs
from tests.support.studio import PASSWORD, Studio

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 600}


def press(within: Page | Locator, name: str, role: str = "button") -> None:
    within.get_by_role(role, name=name, exact=True).last.click()


def choose_password(page: Page) -> None:
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


class Tutorial:
    def __init__(self, studio: Studio, tabs: Tabs, docs: Path) -> None:
        self.studio, self.tabs, self.docs = studio, tabs, docs
        self.page = tabs.anonymous(studio, viewport=DESK)
        self.designer = Designer(self.page)
        self.dialog, self.panel = self.designer.dialog, self.designer.panel

    def follow(self) -> None:
        self.start()
        self.add_people()
        self.ask_for_the_claim()
        self.add_approvals()
        self.try_and_publish()
        self.send_and_decide()
        self.find_the_cause()
        self.mend_and_retry()

    def start(self) -> None:
        [link] = re.findall(r"first admin at (\S+)", self.studio.start_server().log)
        self.page.goto(link)
        self.page.get_by_label("Username").fill("olivia")
        choose_password(self.page)

    def add_people(self) -> None:
        press(self.page, "Settings", "link")
        press(self.page, "Groups", "tab")
        press(self.page, "Add a group")
        self.dialog.get_by_label("Name", exact=True).fill("Finance")
        press(self.dialog, "Save")
        press(self.page, "Members", "tab")
        self.maya = self._invite("Maya Chen")
        self.fei = self._invite("Fei Lin", group="Finance")
        self.sam = self._invite("Sam Okafor", manager="Maya Chen (maya)")
        press(self.page, "Edit olivia")
        self.dialog.get_by_label("Manager").select_option(label="Maya Chen (maya)")
        press(self.dialog, "Save")

    def ask_for_the_claim(self) -> None:
        press(self.page, "Flows", "link")
        press(self.page, "New flow")
        self.dialog.get_by_label("Name", exact=True).fill("Expense claim")
        press(self.dialog, "Create")
        self.designer.select("Start")
        for label, kind in (("What for", "Text"), ("Amount", "Number"), ("Tip", "Number")):
            press(self.panel, "Add an input")
            self.panel.get_by_label("Label", exact=True).last.fill(label)
            self.panel.get_by_label("Kind of value").last.select_option(label=kind)
        self.panel.get_by_label("Required").last.uncheck()

        self.designer.add_after("Start", "Set values", "Add up")
        press(self.panel, "Add a value")
        self.page.keyboard.type("Total")
        self._insert("Amount")
        self.page.keyboard.type(" + ")
        self._insert("Tip")
        press(self.panel, "Calculate it")

    def add_approvals(self) -> None:
        designer = self.designer
        designer.add_after("Add up", "Approval", "Manager")
        self._ask("The requester's manager")
        self.panel.get_by_role("textbox", name="Expires after").fill("3")
        designer.add_after("Manager", "End", "Approved", port="approved")
        designer.add_after("Manager", "Approval", "Finance", port="approved")
        self._ask("A group")
        self.panel.get_by_role("combobox", name="Group").select_option("Finance")
        designer.add_after("Finance", "End", "Rejected", port="rejected")
        self._tidy()
        designer.connect("Finance", "Approved", "approved")
        designer.connect("Manager", "Rejected", "rejected")

        designer.select_edge("Manager", "Finance")
        self.panel.get_by_role("button", name="Value to check").click()
        designer.pick("Total")
        self.panel.get_by_label("Comparison").select_option(label="is over")
        self.panel.get_by_role("textbox", name="Compared with").fill("1000")
        designer.drag(designer.port("Manager", "expired"), designer.heading("Finance"))
        self._tidy()
        self.page.mouse.click(*centre(designer.edge("Manager", "Finance").locator(".canvas-caption > rect")))
        self._save("design")

    def try_and_publish(self) -> None:
        self.designer.start_test({"What for": "Team dinner", "Amount": "1200", "Tip": "50"})
        expect(self.page.get_by_role("button", name="Approve")).to_be_visible()
        press(self.page, "Show the whole flow")
        with filming(self.page, self.docs / "replay.webp"):
            for approval in ("Manager", "Finance"):
                expect(self.designer.node(approval)).to_have_attribute("data-state", "waiting")
                self.page.wait_for_timeout(1500)
                press(self.page, "Approve")
            expect(self.designer.node("Approved")).to_have_attribute("data-state", "succeeded")
            self.page.wait_for_timeout(1500)
            press(self.page, "Play")
            expect(self.designer.node("Approved")).not_to_have_attribute("data-state", "succeeded")
            expect(self.designer.node("Approved")).to_have_attribute("data-state", "succeeded")
            self.page.wait_for_timeout(800)
        press(self.page, "Publish")
        press(self.dialog, "Publish")
        press(self.page, "Triggers", "link")
        self.page.get_by_role("button", name="Add a form").click()
        expect(self.page.get_by_role("link", name="Open the form")).to_be_visible()

    def send_and_decide(self) -> None:
        self._fill_in("Team dinner", "1200", "50")
        form = still(self.sam)
        self._send()
        self.maya.get_by_role("link", name="Team dinner").click()
        task = still(self.maya)
        press(self.maya, "Approve")
        self.fei.get_by_role("link", name="Team dinner").click()
        press(self.fei, "Approve")
        expect(self.sam.locator(".inbox-row .chip", has_text="Approved")).to_be_visible()
        save(self.docs / "pictures/phones.webp", form, task, still(self.sam))

    def find_the_cause(self) -> None:
        self._fill_in("Taxi", "42", "")
        self._send()
        press(self.page, "Runs", "link")
        self.page.get_by_role("row").filter(has_text="Failed").get_by_role("link").click()
        expect(self.designer.node("Add up")).to_have_attribute("data-state", "failed")
        self._save("failure")

    def mend_and_retry(self) -> None:
        press(self.page, "Edit “Start”")
        self.panel.get_by_label("If it is left out").fill("0")
        press(self.page, "Publish")
        press(self.dialog, "Backtest")
        press(self.dialog, "See which, and why", "link")
        expect(self.page.get_by_role("table", name="Values that differ")).to_be_visible()
        self._save("backtest")
        press(self.page, "Publish", "link")
        press(self.dialog, "Publish")
        press(self.page, "Runs", "link")
        self.page.get_by_label("Select all that can be retried").check()
        press(self.page, "Retry")
        expect(self.dialog.get_by_label("The newest version")).to_be_checked()
        press(self.dialog, "Retry")
        expect(self.maya.get_by_role("link", name="Taxi")).to_be_visible()

    def _invite(self, name: str, group: str = "", manager: str = "") -> Page:
        """Gives the phone of the person, who has joined."""
        press(self.page, "Invite someone")
        self.dialog.get_by_label("Email address").fill(f"{name.split(maxsplit=1)[0].lower()}@example.com")
        self.dialog.get_by_label("Full name").fill(name)
        if group:
            self.dialog.get_by_role("checkbox", name=group).check()
        if manager:
            self.dialog.get_by_label("Manager").select_option(label=manager)
        press(self.dialog, "Invite")
        phone = self.tabs.anonymous(self.studio, viewport=PHONE)
        phone.goto(self.dialog.get_by_role("textbox", name=name).input_value())
        choose_password(phone)
        press(self.dialog, "Done")
        return phone

    def _insert(self, value: str, field: str = "values") -> None:
        press(self.panel.locator(f"[data-field={field}]"), "Insert a value")
        self.designer.pick(value)
        expect(self.dialog).to_be_hidden()

    def _ask(self, whom: str) -> None:
        self._insert("What for", "title")
        press(self.panel, "Show them every input")
        press(self.panel, "Add people")
        press(self.page, whom, "menuitem")

    def _tidy(self) -> None:
        press(self.page, "Tidy up")
        self.page.wait_for_timeout(1500)

    def _fill_in(self, what_for: str, amount: str, tip: str) -> None:
        press(self.sam, "New request", "tab")
        press(self.sam, "Expense claim", "link")
        for label, text in (("What for", what_for), ("Amount", amount), ("Tip", tip)):
            self.sam.get_by_label(label).fill(text)

    def _send(self) -> None:
        press(self.sam, "Send")
        press(self.sam, "See where it stands", "link")

    def _save(self, name: str) -> None:
        save(self.docs / f"pictures/{name}.webp", still(self.page))
