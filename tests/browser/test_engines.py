"""A lesson, turns of both games, downloads and reloads in WebKit and in Firefox.

Controls are found by their place in the page, and outcomes are read from the downloaded files.
"""

import json
import os
import re
import time
from pathlib import Path

import pytest

import oddice
from oddice import inverted
from oddice.course.marks.hand_ins import HandIn
from tests.browser import engines
from tests.browser.visitor import MAIN
from tests.helpers import serving

pytestmark = pytest.mark.browser

NEXT = ".od-onward .od-main:not([aria-disabled])"
DOUBLE_CLICK = 0.55
_BUSY = "getAttribute('aria-busy')"
_WATCH = """void (window.faults = [],
  addEventListener("error", (event) => faults.push(event.message)),
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason))))"""


class Walker:
    def __init__(self, engine):
        self.engine, self._pressed = engine, (None, 0)

    def open(self, url):
        self.engine.goto(url)
        self._arrive()

    def reload(self):
        self.engine.reload()
        self._arrive()

    def _arrive(self):
        self.engine.evaluate(_WATCH)
        self.settle()

    def settle(self):
        serving.wait_until(lambda: set(self.read(".od[aria-busy]", _BUSY)) == {"false"})
        faults, text = self.engine.evaluate("[faults, document.body.innerText]")
        assert faults == [] and "went wrong on our side" not in text

    def read(self, selector, what="textContent"):
        return self.engine.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((el) => el.{what})"
        )

    def has(self, selector):
        return bool(self.read(selector, "tagName"))

    def place(self, selector, words=""):
        """Brings the first match into view, out of any fold."""
        box = self.engine.evaluate(f"""(() => {{
          const all = [...document.querySelectorAll({json.dumps(selector)})];
          const el = all.find((one) => new RegExp({json.dumps(words)}, "i").test(one.textContent));
          for (let at = el; at; at = at.parentElement) if (at.matches("details")) at.open = true;
          el?.scrollIntoView({{ block: "center", behavior: "instant" }});
          return el?.getBoundingClientRect().toJSON();
        }})()""")
        assert box, f"No {selector} in: {self.read('main', 'innerText')}"
        return box["x"], box["y"], box["width"], box["height"]

    def press(self, selector, words=""):
        x, y, width, height = self.place(selector, words)
        centre, (before, when) = (x + width / 2, y + height / 2), self._pressed
        if before and abs(centre[0] - before[0]) + abs(centre[1] - before[1]) < 40:
            time.sleep(max(0, when + DOUBLE_CLICK - time.monotonic()))
        self.engine.point(centre)
        self._pressed = centre, time.monotonic()
        self.settle()

    def fill(self, selector, text):
        self.press(selector)
        self.engine.evaluate("document.activeElement.select()")
        self.engine.type(text)
        self.settle()

    def download(self, words):
        def arrived():
            files = list(self.engine.downloads.iterdir())
            return len(files) == 1 and files[0].suffix == ".json" and files[0].read_bytes()

        self.press("button", words)
        content = serving.wait_until(arrived, 30)
        next(self.engine.downloads.iterdir()).unlink()
        return content

    def look(self, name):
        assert self.engine.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            kind = type(self.engine).__name__.lower()
            Path(folder, f"{kind}-{name}.png").write_bytes(self.engine.screenshot())


@pytest.fixture(scope="module", params=[engines.WebKit, engines.Firefox])
def walker(request, tmp_path_factory):
    with engines.running(request.param, tmp_path_factory.mktemp("engine")) as engine:
        yield Walker(engine)


def do_something(student):
    """The next thing that this step of a lesson asks for."""
    if student.has("input[name=result]"):
        faces = re.findall(r"\d", student.read(".od-tray", "getAttribute('aria-label')")[0])
        student.fill("input[name=result]", f"{inverted.score(map(int, faces))}{engines.ENTER}")
    elif student.has("input[name=answer], input[name=guess]"):
        student.fill("input[name=answer], input[name=guess]", f"0.97{engines.ENTER}")
    elif student.has("textarea[name=answer]"):
        student.fill("textarea[name=answer]", "More ways.")
        student.press("form:has(textarea) button")
    elif student.has(".od-bars"):
        x, y, width, height = student.place(".od-bars")
        student.engine.point(*((x + width * (n + 0.5) / 20, y + height * 0.4) for n in range(20)))
        student.settle()
        assert len([bar for bar in student.read(".od-bars input", "value") if float(bar)]) > 15
        student.press(MAIN)
    elif student.has(".od-options button:not([aria-disabled])"):
        student.press(".od-options button:not([aria-disabled])")
        if student.has(MAIN):
            student.press(MAIN)
    elif student.has(MAIN):
        student.press(MAIN)


def test_a_lesson_with_a_reload_and_its_hand_in(server, walker):
    walker.open(f"{server.url}lessons/2")
    reloaded = False
    while walker.has(".od-progress-dots i:not(.od-reached)"):
        step = walker.read(".od-lesson h2")
        for _ in range(25):
            do_something(walker)
            if walker.has(NEXT):
                break
        if not reloaded and (
            chart := walker.read(".od-figure > svg", "getAttribute('aria-label')")
        ):
            walker.reload()
            assert walker.read(".od-figure > svg", "getAttribute('aria-label')") == chart
            assert walker.read(".od-lesson h2") == step
            walker.look("lesson")
            reloaded = True
        walker.press(NEXT)
        assert walker.read(".od-lesson h2") != step
    walker.fill(".od-lesson input[type=text]", "Ada")
    hand_in = HandIn.parse(walker.download("download"))
    assert reloaded and hand_in.guesses
    assert any("0.97" in one.attempts for one in hand_in.answers) and hand_in.student == "Ada"


@pytest.mark.parametrize("game", ["inverted-dice", "odicey"])
def test_turns_of_a_game_with_a_reload_and_its_save(server, walker, game):
    choices = (
        MAIN,
        ".od-score-box.od-offered",
        ".od-offered[aria-label*=empty]",
        ".od-offered:not([aria-pressed=true])",
    )
    walker.open(f"{server.url}play/{game}")
    for _ in range(10):
        walker.press(next(filter(walker.has, choices)))
    walker.look(game)
    played = oddice.load_game(walker.download("save"))
    assert [move.verb for move in played.moves].count("roll") >= 3
    walker.reload()
    assert oddice.load_game(walker.download("save")) == played
