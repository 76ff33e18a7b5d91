"""A teacher corrects which cells of a class's file count."""

from playwright.sync_api import expect

from tests.browser.layout import SCREENS
from tests.browser.student import work_through
from tests.helpers.paths import TEACHER_FILES

WITH_A_D20 = (TEACHER_FILES / "given/halves-with-a-d20-row.csv").read_bytes()
WITH_A_GUESS = (TEACHER_FILES / "given/halves-with-a-guess.csv").read_bytes()


def total(teacher):
    return teacher.page.locator(".od-sheet-total")


def test_both_halves_of_a_tally_are_put_right_and_survive_a_reload(server, visitor):
    teacher = visitor(**SCREENS["phone"]).open(f"{server.url}class-dice")
    teacher.upload(WITH_A_D20).inspect("class-dice-proposed")
    assert not teacher.click("Row 5").has(".od-figure")
    teacher.click("Row 11")
    expect(total(teacher)).to_have_text("360 rolls")
    expect(total(teacher)).to_be_in_viewport()
    teacher.click("They are right").inspect("class-dice-corrected").reload().sees(
        "That is no surprise"
    )
    expect(total(teacher)).to_have_text("360 rolls")


def test_a_bad_cell_far_down_is_reached_and_left_out_by_keyboard(server, visitor):
    teacher = visitor(**SCREENS["phone"]).open(f"{server.url}lessons/2")
    work_through(teacher, 2, until="Your class’s own rolls (extra)")
    teacher.upload(b"Result\n" + b"9\n8\n11\n" * 40 + b"99\n7\n")
    assert not teacher.has(".od-figure")

    def press(*keys):
        for key in keys:
            teacher.page.keyboard.press(key)
            teacher.settle()

    teacher.button("1 bad cell").focus()
    press("Enter")
    bad = teacher.page.get_by_role("button", name="A122, 99, a bad cell")
    expect(bad).to_be_focused()
    expect(bad).to_be_in_viewport(ratio=0.9)
    expect(total(teacher)).to_be_in_viewport()
    teacher.inspect("class-dice-bad-cell")
    press("Shift+Tab", "Shift+Tab", "Enter")
    expect(teacher.page.get_by_role("button", name="A122, 99, not counted")).to_be_focused()
    assert teacher.has(".od-figure")
    press("ArrowUp", "ArrowLeft", "Enter")
    expect(total(teacher)).to_have_text("120 rolls")


def test_a_guess_is_left_out_in_jupyterlab(lab, visitor):
    teacher = visitor()
    lab.run_all(teacher, lab.write("from oddice.widgets import ClassDice\n\nClassDice()"))
    teacher.upload(WITH_A_GUESS).click("Row 2", "Row 6", "They are right")
    expect(total(teacher)).to_have_text("120 rolls")
    teacher.inspect("class-dice-lab", within=".od")
