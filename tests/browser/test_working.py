"""Counting pictures and workings, as a browser sets them."""

from playwright.sync_api import expect

from oddice.drawing.diagrams import draw
from tests.browser.jupyter import WAKEFUL, jupyter, notebook
from tests.browser.student import work_through
from tests.browser.visitor import PHONE
from tests.browser.voices import heard, with_voices
from tests.helpers.diagrams import AWKWARD, BAG, COINS, OVERLAP, SPINS, TWO_WAYS

# A line's box is taller than its letters, so a little of each is let off.
CLASHES = """(svg) => {
  const frame = svg.getBoundingClientRect();
  const boxes = [...svg.querySelectorAll("text")].map((text) => {
    const { x, y, width, height } = text.getBoundingClientRect();
    const spare = Math.min(width, height) / 5;
    const box = new DOMRect(x + spare, y + spare, width - 2 * spare, height - 2 * spare);
    return Object.assign(box, { words: text.textContent });
  });
  const meet = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
  const isIn = (a, b) => a.x >= b.x && a.right <= b.right && a.y >= b.y && a.bottom <= b.bottom;
  const clashes = (a) => !isIn(a, frame) || boxes.some((b) => a !== b && meet(a, b));
  return boxes.filter(clashes).map((box) => box.words);
}"""
PANEL = """
from fractions import Fraction
from oddice import Space, die
from oddice.chance.workings.working import Step, Working
from oddice.widgets.labs.working import WorkingPanel
from oddice.widgets.runtime.view import View

panel = WorkingPanel(Space(die(6), times=2).sum() == 7)
steps = (
    Step("Choose two.", "C(5, 2) * 6^3", Fraction(2160)),
    Step("Divide.", "(2/3)/2", Fraction(1, 3)),
)
panel.working = Working("A question", "grid", ("grid",), steps, panel.working.diagram)
View(panel)
"""


def test_no_label_runs_into_another_or_off_its_picture(visitor):
    page = visitor().page
    diagrams = [COINS, SPINS, BAG, OVERLAP, TWO_WAYS, *AWKWARD]
    page.set_content("".join(map(draw, diagrams)))
    clashes = [svg.evaluate(CLASHES) for svg in page.locator("svg").all()]
    assert clashes == [[]] * len(diagrams)


def test_a_working_is_read_as_far_as_it_is_shown_and_printed_whole(tmp_path, reader):
    with jupyter(tmp_path, "voila", notebook(tmp_path / "why.ipynb", PANEL), WAKEFUL) as voila:
        student = with_voices(reader).open(voila.url)
        page, first = student.page, "5 choose 2 times 6 to the power 3 equals 2,160"
        assert heard(student) == ["A question", "Choose two.", first]
        page.evaluate("speechSynthesis.finish(); window.print = () => {}")

        student.button("Print").click()
        page.emulate_media(media="print")
        expect(page.locator(".od-printed").get_by_text("Divide.")).to_be_visible()
        expect(page.locator(".od-why")).to_be_hidden()
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert not student.has(".od-printed")

        assert heard(student.click("Next step"))[-1] == (
            "open bracket, 2 over 3, close bracket over 2 equals 1 over 3 is about 33.3 per cent"
        )
        student.inspect("working", ".od-why")


def test_a_tap_on_the_drawn_grid_marks_the_cell_beneath_it(server, visitor):
    student = visitor(**PHONE).open(f"{server.url}lessons/4")
    work_through(student, 4, until="Count the wins")
    for first, second in (1, 6), (6, 1):
        drawn = student.page.locator(".od-grid text", has_text=f"{first},{second}")
        drawn.scroll_into_view_if_needed()
        box = drawn.bounding_box()
        student.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(student.button(f"{first} then {second}")).to_have_attribute("aria-pressed", "true")
        expect(drawn).to_have_attribute("font-weight", "700")
    student.inspect("tapped-grid")
