"""A field that mirrors how things stand shows just that, and a draft belongs to one question."""

from playwright.sync_api import expect

from oddice.course.own_questions import OwnQuestion
from oddice.course.tailoring import Tailoring
from oddice.odicey.puzzles import CHANCE, puzzles
from tests.browser.switch import pick


def field(visitor, label):
    return visitor.page.get_by_label(label, exact=True)


def test_the_editors_text_is_always_its_board(server, visitor):
    editor = visitor().open(f"{server.url}odicey/editor")
    text = field(editor, "The position as text")
    board = text.input_value()
    editor.fill("The position as text", "half a position").reload()
    expect(text).to_have_value(board)
    editor.fill("The position as text", "a slip", enter=True).click("Close")
    expect(text).to_have_value("a slip")
    editor.press(".od-palette button")
    expect(text).to_have_value(board)
    editor.fill("The position as text", "abandoned").press(".od-cell[aria-label*=empty]")
    painted = text.input_value()
    assert painted not in (board, "abandoned")
    editor.reload().fill("The position as text", board, enter=True).click("Cancel")
    expect(text).to_have_value(painted)


def test_the_labs_bars_and_menus_are_always_its_dice(server, visitor):
    lab = visitor().open(f"{server.url}dice-lab").unfold("Load the dice")
    bar = field(lab, "Weight of face 6")
    for abandon in (lab.reload, lambda: lab.click("Roll 10")):
        bar.press("End")
        abandon().unfold("Load the dice")
        expect(bar).to_have_value("4")
    lab.choose("Dice", 2).click("Cancel")
    expect(lab.page.get_by_role("combobox", name="Dice")).to_have_value("5")
    bar.press("End")
    lab.click("Use these weights", "Change and clear").reload().sees("weights 1, 1, 1, 1, 1, 3")
    expect(bar).to_have_value("12")


def test_half_a_written_answer_survives_a_reload_and_a_change_of_language(server, visitor):
    why = OwnQuestion("own-why", "written", "Why?", "", (), "", "warm-up")
    student = visitor().open(Tailoring(4, questions=(why,)).link(server.url))
    student.press(".od-options button").click("Next").fill("In your own words", "Because").reload()
    pick(student, "fr")
    expect(student.page.locator(".od textarea")).to_have_value("Because")


def test_a_drawn_bar_keeps_its_shading_through_a_redraw(server, visitor):
    lab = visitor().open(f"{server.url}dice-lab").unfold("Load the dice")
    bar = field(lab, "Weight of face 6")
    bar.press("End")
    pick(lab, "fr")
    shading = "bar => [bar.value, bar.parentNode.style.getPropertyValue('--fill')]"
    assert lab.page.locator("[name=bar6]").evaluate(shading) == ["12", "1"]


def test_an_answer_stays_with_its_own_puzzle(server, visitor):
    one, other = [str(n) for n, puzzle in enumerate(puzzles(), 1) if puzzle.kind == CHANCE][:2]
    solver = visitor().open(f"{server.url}odicey/puzzles").unfold("All puzzles").click(one)
    solver.fill("Chance", "35/36", enter=True).click(other)
    expect(field(solver, "Chance")).to_have_value("")
    solver.fill("Chance", "7/").click(one)
    expect(field(solver, "Chance")).to_have_value("")
    solver.reload().unfold("All puzzles").click(other)
    expect(field(solver, "Chance")).to_have_value("7/")


def test_a_result_typed_for_one_roll_is_not_offered_for_the_next(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.switch("Type in real dice").switch("Work it out yourself")
    player.fill("Your 5 dice", "23556", enter=True).reload().fill("The result is", "1").reload()
    expect(field(player, "The result is")).to_have_value("1")
    player.click("Undo").fill("Your 5 dice", "11122", enter=True).reload()
    expect(field(player, "The result is")).to_have_value("")
