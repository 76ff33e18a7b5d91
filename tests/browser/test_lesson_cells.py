"""An author's lesson keeps its work in JupyterLab, one step a cell, and in stock Voilà."""

from playwright.sync_api import expect

from oddice.course.marks.hand_ins import HandIn
from tests.browser.jupyter import jupyter, notebook

CELLS = (
    "from oddice.widgets import lessons as parts\nlesson = parts.Lesson('own', 'Sums')\nlesson",
    "lesson.step('First', parts.Number('What is 1 + 1?', 2))",
    "lesson.step('Second', parts.Number('What is 2 + 2?', 4))",
    "lesson.hand_in()",
)


def test_work_in_cells_outlasts_the_kernel_and_is_put_away_for_the_next(lab, visitor):
    student = visitor(viewport={"width": 1400, "height": 1500})
    page = lab.open(student, lab.write(*CELLS))
    cell = page.locator(".jp-CodeCell").nth

    def run(*places):
        for place in places:
            cell(place).locator(".cm-content").press("Control+Enter")
            expect(cell(place).locator(".od[aria-busy=false]")).to_be_visible()

    run(0, 1, 2, 3)
    student.fill("Your answer", 2, enter=True).fill("Your answer", 5, enter=True)
    student.sees("1 of 2")

    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.get_by_text("Restart Kernel and Clear Outputs of All Cells").click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(page.locator(".od[aria-busy]")).to_have_count(0)
    page.get_by_text("| Idle").wait_for()
    run(0, 2)
    student.sees("one more try")
    student.fill("Your answer", 4, enter=True)
    run(1, 3)
    hand_in = HandIn.parse(student.fill("Your name", "Ada").download("Download my answers"))
    attempts = {one.label: one.attempts for one in hand_in.answers}
    assert attempts == {"First": ("2",), "Second": ("5", "4")}
    expect(page.locator(".od-whose")).to_contain_text("Ada")
    student.inspect("cells-in-lab", within=".od")

    student.click("Not you?", "Start afresh").sees("0 of 2")
    expect(page.get_by_label("Your name")).to_have_value("")


def test_two_tabs_of_stock_voila_share_their_tries(tmp_path, reader):
    notebook(tmp_path / "own.ipynb", *CELLS)
    with jupyter(tmp_path, "voila", tmp_path) as voila:
        url = f"{voila.url}/voila/render/own.ipynb"
        first = reader.open(url).fill("Your answer", 3, enter=True).page
        reader.page = reader.context.new_page()
        reader.open(url).sees("one more try")
        reader.fill("Your answer", 2, enter=True).page.goto("about:blank")
        reader.page = first
        reader.sees("Right.")
        reader.click("Not you?", "Start afresh").sees("two tries")
        first.goto("about:blank")
