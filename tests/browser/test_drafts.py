"""A field that mirrors how things stand shows just that, and a draft belongs to one question."""

from playwright.sync_api import expect

from oddice.odicey.puzzles import CHANCE, puzzles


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
