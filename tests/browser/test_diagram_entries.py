"""Completing diagrams by finger on a phone, and by keyboard in JupyterLab's dark theme."""

from playwright.sync_api import expect

from tests.browser.jupyter import WAKEFUL, jupyter, notebook
from tests.browser.visitor import PHONE
from tests.helpers.paths import ROOT

LESSON = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from oddice.widgets import lessons as parts
from tests.helpers.diagram_questions import ALL

lesson = parts.Lesson("diagrams", "Diagrams", guided=True)
lesson.step("All", *ALL.values())
lesson
"""
CRAMPED = """(controls) => {
  const boxes = controls.map((one) => one.getBoundingClientRect());
  const meet = (a, b) =>
    a.x + 1 < b.right && b.x + 1 < a.right && a.y + 1 < b.bottom && b.y + 1 < a.bottom;
  const isCramped = (a) =>
    Math.min(a.width, a.height) < 43.9 || boxes.some((b) => a !== b && meet(a, b));
  return controls.filter((_, at) => isCramped(boxes[at])).map((one) => one.ariaLabel);
}"""


def asking(student, words):
    return student.page.locator(".od-box", has_text=words)


def tap(student, drawn, across=0.5, down=0.5):
    drawn.evaluate("one => one.scrollIntoView({ block: 'center', inline: 'center' })")
    box = drawn.bounding_box()
    student.page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])
    student.settle()


def check(student, question):
    student.press(question.get_by_role("button", name="Check"))


def test_by_finger_on_a_phone(tmp_path, visitor, reader):
    student = visitor(**PHONE)
    student.faults = reader.faults
    with jupyter(tmp_path, "voila", notebook(tmp_path / "own.ipynb", LESSON), WAKEFUL) as voila:
        page = student.open(voila.url).page
        controls = page.locator(".od-blank input, .od-to-tap button, .od-chance-line button")
        assert controls.evaluate_all(CRAMPED) == []

        tree = asking(student, "Complete the tree")
        for letter, text in zip("abcde", ["3/8", "3/7", "5/8", "3/8", "lots"], strict=True):
            tap(student, tree.locator(f"[data-spot={letter}]"))
            page.keyboard.type(text)
        tree.get_by_role("textbox", name="Box f").fill("1/2")
        check(student, tree)
        expect(tree).to_contain_text("Box e:")
        assert page.locator(".od-term").count() and not tree.locator("[data-term=box]").count()
        expect(tree).to_contain_text("You have two tries")
        tree.get_by_role("textbox", name="Box e").fill("9/64")

        venn = asking(student, "Shade A")
        for across, down in (0.25, 0.45), (0.5, 0.4), (0.08, 0.9):
            tap(student, venn.locator("svg"), across, down)
        check(student, venn)
        expect(venn).to_contain_text("Right.")

        check(student, tree)
        student.reload()
        expect(tree.get_by_role("textbox", name="Box e")).to_have_value("9/64")
        expect(tree.locator(".od-judged")).to_have_text(list("✓✓↳✗↳✗"))

        paths = asking(student, "exactly one head")
        for place in 2, 3:
            tap(student, paths.locator(f"rect:has(~ [data-spot='{place}'])").first)
        check(student, paths)
        expect(paths).to_contain_text("Right.")

        line = asking(student, "Put each event")
        for name in "a at 1/2", "b at 2/5", "c at 1":
            tap(student, line.get_by_role("button", name=f"Put {name}", exact=True))
        check(student, line)
        expect(line).to_contain_text("(b) 7 is not over 7.")
        student.inspect("diagrams", ".od")


def test_by_keyboard_in_the_dark(lab, visitor):
    student = visitor(viewport={"width": 1400, "height": 900})
    page = lab.run_all(student, lab.write(LESSON, "ALL['tree']"))
    expect(page.locator(".od-question svg")).to_be_attached()
    page.evaluate("document.body.dataset.jpThemeLight = 'false'")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
            student.settle()

    venn = asking(student, "have a cat")
    venn.get_by_role("textbox", name="Box a: Only Cat").focus()
    press("1", "4", "Tab", "9", "Tab", "3", "0", "Enter")
    expect(venn.get_by_role("textbox", name="Box a: Only Cat, wrong")).to_have_value("14")

    cells = asking(student, "Mark the doubles")
    cells.get_by_role("button", name="row 1, column 1").focus()
    press("Space", *["ArrowRight", "ArrowDown", "Space"] * 5, "Tab", "Enter")
    expect(cells).to_contain_text("Right.")
    student.inspect("diagrams-in-lab", ".od")
