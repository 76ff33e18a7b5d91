"""A visitor who works in English, and proofreads each new drawing in the made-up language."""

import os
import re

from tests.browser.visitor import PHONE, Visitor
from tests.helpers import made_up

ZOOMED = {"200%": {"width": 640, "height": 360}, "a tablet at 200%": {"width": 384, "height": 512}}
NAMES = re.compile(
    r"oddice|Odicey|Inverted Dice|English|Français|Español|CSV|xlsx|(?i:qps)|(GCSE|CCSS) \S+"
    # Addresses, code, positions and personal codes.
    r"|(https?://|127\.0\.0\.1)\S*|`[^`]+`|([.rbw1-6]+/){4}\S+ \w+ \w+|\b[A-Z\d]{4}-[A-Z\d]{4}\b"
)

_WORDS = """(within) => {
  const words = new Set();
  for (const node of document.querySelectorAll(`${within}, ${within} *`)) {
    if (node.closest("script, style, code, pre, textarea, .od-unseen[aria-live]")) continue;
    for (const child of node.childNodes) if (child.nodeType === 3) words.add(child.data);
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt", "label"]) {
      words.add(node.getAttribute(name) ?? "");
    }
  }
  return [...words];
}"""
_SPILLS = """() => {
  const found = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const named = (node) => `${node.localName}.${node.getAttribute("class") ?? ""}`;
  const scrolls = (node) => node && (/auto|scroll/.test(getComputedStyle(node).overflowX)
    || getComputedStyle(node).textOverflow === "ellipsis" || scrolls(node.parentElement));
  while (walker.nextNode()) {
    const text = walker.currentNode, place = text.parentNode;
    if (!/\\p{L}{2}/u.test(text.data) || place.closest(".od-unseen, option")) continue;
    if (!place.checkVisibility()) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    for (const frames of ["svg, .od-tag, button, .od-button", ".od-box, .od-verdict, .od-slide"]) {
      const frame = place.closest(frames), room = frame?.getBoundingClientRect();
      const isOut = room && box.width
        && (box.left < room.left - 2 || box.right > room.right + 2 || box.bottom > room.bottom + 6);
      if (isOut && !scrolls(place)) found.push(`${text.data} leaves ${named(frame)}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("The page scrolls sideways");
  const dialog = document.querySelector("dialog[open]")?.getBoundingClientRect();
  if (dialog && (dialog.top < 0 || dialog.bottom > innerHeight)) found.push("A dialog is cut off");
  for (const bar of innerHeight < 600 ? document.querySelectorAll("body :not(svg *)") : []) {
    const { position, top, bottom } = getComputedStyle(bar);
    const stays = position === "fixed" || (position === "sticky" && top + bottom !== "autoauto");
    // A dialog and an alert can be closed.
    if (stays && bar.offsetHeight > 0.15 * innerHeight && !bar.matches("dialog, [role=alert]")) {
      found.push(`${named(bar)} covers the work`);
    }
  }
  return found;
}"""
_SWITCH = """async (code) => {
  document.body.dataset.oddicePicked = code;
  dispatchEvent(new Event("oddice:language"));
  while (document.querySelector(`.od-widget > .od:not([lang=${code}])`)) {
    await new Promise((done) => setTimeout(done, 3));
  }
}"""
_UNFOLD = """() => {
  window.shut = [...document.querySelectorAll("main details:not([open])")];
  shut.forEach((fold) => (fold.open = true));
}"""


class Proofreader(Visitor):
    """`findings` has the place where each fault was first seen. `own` is text that users gave."""

    def __init__(self, browser, own=(), **options):
        super().__init__(browser, **PHONE | options)
        self.findings, self.own, self.stops = {}, set(own), 0
        self._read = set()

    def fill(self, label, text, enter=False):
        self.own.add(str(text))
        return super().fill(label, text, enter)

    def settle(self):
        super().settle()
        wordings = {re.sub(r"[\d.,]+", "", one) for one in self.page.evaluate(_WORDS, ".od-widget")}
        if wordings - self._read:
            self._read |= wordings
            self._in_made_up(self.page.url, {})
        return self

    def inspect(self, name, within="body"):
        """Also at 200% zoom."""
        self._in_made_up(name, ZOOMED)
        return self

    def _in_made_up(self, name, zooms):
        self.page.evaluate(_SWITCH, made_up.CODE)
        self.proofread(name, ".od-widget", zooms)
        self.page.evaluate(_SWITCH, "en")

    def proofread(self, name, within="html", zooms=ZOOMED):
        """The page as it stands, with its folds open."""
        page = self.page
        self.stops += 1
        page.evaluate(_UNFOLD)
        for text in page.evaluate(_WORDS, within):
            for own in sorted(self.own, key=len, reverse=True):
                text = text.replace(own, "")
            if made_up.unmarked(NAMES.sub("", text)):
                self.findings.setdefault(f"English: {text.strip()}", name)
        for screen, size in {**zooms, "a phone": PHONE["viewport"]}.items():
            if zooms:
                page.set_viewport_size(size)
            new = {f"On {screen}: {spill}" for spill in page.evaluate(_SPILLS)} - set(self.findings)
            self.findings |= dict.fromkeys(new, name)
            if new and (folder := os.environ.get("SCREENSHOTS")):
                file = re.sub(r"\W+", "-", f"{name[-24:]} {self.stops} {size['width']}")
                page.screenshot(path=f"{folder}/spill-{file}.png", full_page=True)
        page.evaluate("shut.forEach((fold) => (fold.open = false))")
