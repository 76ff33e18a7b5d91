"""One person at one browser."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import oddice
from tests.helpers.serving import CLASSROOM_HOST

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
WIDE_PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
MAIN = ".od-main:not([aria-disabled], .od-onward *)"

# The lesser rules, which would be ignored, are among the slowest.
_AXE = """async (within) => {
  const lesser = ["minor", "moderate"];
  const skipped = axe._audit.rules.filter((rule) => lesser.includes(rule.impact));
  const rules = Object.fromEntries(skipped.map((rule) => [rule.id, { enabled: false }]));
  const { violations } = await axe.run(within, { rules, resultTypes: ["violations"] });
  return violations.filter((v) => !lesser.includes(v.impact)).map((v) => [v.id, v.nodes[0].html]);
}"""


class Visitor:
    hints_are_locked = False

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        self.context.set_default_timeout(1000 * int(os.environ.get("PATIENCE", "60")))
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("request", self._check_host)
        self.page = self.context.new_page()

    def _check_host(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in (
            "127.0.0.1",
            CLASSROOM_HOST,
        ):
            self.faults.append(request.url)

    def leave(self):
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()

    def hold(self, member):
        """As if this seat had just been taken here, for pages that are opened from now on."""
        self.context.add_init_script(
            f"""if (location.host && !("oddice:member" in localStorage)) {{
              localStorage["oddice:member"] = JSON.stringify("{member}");
              localStorage["oddice:used"] = Date.now();
            }}"""
        )
        return self

    def hurry(self):
        """The computer's pauses are for people. Pages that are opened from now on have none."""
        self.context.add_init_script(
            "const wait = setTimeout;"
            "setTimeout = (action, ms, ...rest) => wait(action, ms < 1000 ? 0 : ms, ...rest)"
        )
        return self

    def leave_the_room(self):
        self.click("Not you? Leave")
        with self.page.expect_event("load"):
            self.button("Leave the room").click()
        return self.settle()

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def settle(self):
        self.page.wait_for_function(
            "() => document.querySelector('.od[aria-busy]') &&"
            " !document.querySelector('.od[aria-busy=true]')"
        )
        assert "went wrong on our side" not in self.text
        return self

    @property
    def text(self):
        return self.page.inner_text("body")

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(words, use_inner_text=True)

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    def button(self, name):
        """By the start of its name."""
        pattern = re.compile(f"^{re.escape(name)}(?![\\w,])") if isinstance(name, str) else name
        return self.page.get_by_role("button", name=pattern).first

    def click(self, *names):
        for name in names:
            self.press(self.button(name))
        return self

    def press(self, target):
        (self.page.locator(target).first if isinstance(target, str) else target).click()
        return self.settle()

    def fill(self, label, text, enter=False):
        entry = self.page.get_by_role("textbox", name=label).first
        entry.fill(str(text))
        if enter:
            entry.press("Enter")
            self.settle()
        return self

    def choose(self, label, value):
        self.page.get_by_role("combobox", name=label).first.select_option(str(value))
        return self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).first.evaluate(
            "summary => summary.parentNode.open = true"
        )
        return self

    def switch(self, label):
        if self.has("summary:has-text('Options')"):
            self.unfold("Options")
        return self.press(self.page.get_by_role("switch", name=label))

    def download(self, name):
        with self.page.expect_download() as waiting:
            self.click(name)
        return Path(waiting.value.path()).read_bytes()

    def upload(self, *contents):
        files = [
            {"name": f"file{n}", "mimeType": "text/plain", "buffer": data}
            for n, data in enumerate(contents)
        ]
        self.page.locator(".od input[type=file]").first.set_input_files(files)
        self.page.wait_for_function("() => !document.querySelector('.od [type=file]')?.value")
        return self.settle()

    def inspect(self, name, within="body"):
        """No serious axe fault and no sideways scroll. SCREENSHOTS names a folder for pictures."""
        if folder := os.environ.get("SCREENSHOTS"):
            width = self.page.viewport_size["width"]
            self.page.screenshot(
                path=f"{folder}/{name}-{width}.png", full_page=True, animations="disabled"
            )
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        serious = self.page.evaluate(_AXE, within)
        assert serious == [], f"{name}: {serious}"
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        return self

    def wait_for_the_computer(self):
        self.page.wait_for_function("() => !document.body.innerText.includes('Please wait')")
        return self

    def move_in_inverted_dice(self):
        self.press(
            MAIN
            if self.has(MAIN)
            else ".od-score-box.od-offered, .od-die-button:not([aria-disabled])"
        )

    def move_in_odicey(self, rng):
        """Takes a win that the overlay shows, and otherwise any empty cell."""
        if self.has(MAIN):
            return self.press(MAIN)
        choices = (
            ".od-cell[aria-label$=wins]",
            ".od-offered[aria-label*=empty]",
            ".od-offered:not([aria-pressed=true])",
        )
        cells = self.page.locator(next(filter(self.has, choices)))
        return self.press(cells.nth(rng.randrange(cells.count())))


def saved(player):
    return oddice.load_game(player.unfold("Options").download("Save to a file"))


def new_tab(device, url):
    device.page = device.context.new_page()
    device.page.goto(url)
    return device.page


def shows(tab, words):
    expect(tab.locator("body")).to_contain_text(words, use_inner_text=True)
