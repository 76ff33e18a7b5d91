"""An explorer plays against her own function in JupyterLab, and a visitor does in stock Voilà."""

from playwright.sync_api import expect

from tests.browser.jupyter import jupyter, notebook

STRATEGY = """\
def mine(game):
    print("Thinking of", game.dice)
    return {"<b>secret</b>": "score"}[game.rerolls]
"""
BOARD = """
from oddice import inverted
from oddice.widgets import InvertedDice

game = inverted.Game(["Ada", "Ben"], rules=inverted.SPRINT).play("roll 1 2 4 5 6")
board = InvertedDice(game, seed=1, bots={"Ben": mine})
board
"""
MENDED = 'board.bots = {"Ben": inverted.bot("greedy")}'


def test_she_sees_her_error_mends_it_and_undoes_in_jupyterlab(lab, visitor):
    explorer = visitor(viewport={"width": 1400, "height": 1400})
    page = lab.run_all(explorer, lab.write(STRATEGY, BOARD, "# Later"))
    explorer.click("Score 3").sees("The strategy for Ben failed.")
    expect(page.locator(".od [role=alert]")).to_contain_text('mine, line 3:  return {"<b>secret')
    expect(page.locator(".od .od-fold pre")).to_contain_text("Thinking of")
    explorer.inspect("bot-failed-lab", within=".od")

    later = page.locator(".jp-Cell .cm-content").nth(2)
    later.fill(MENDED)
    later.press("Control+Enter")
    explorer.sees("Round 2")
    explorer.click("Undo").sees("Score 3")


def test_stock_voila_sends_a_visitor_nothing_of_the_error(tmp_path, reader):
    notebook(tmp_path / "mine.ipynb", STRATEGY, BOARD)
    heard = []

    def hear(frame):
        heard.append(frame)

    reader.page.on("websocket", lambda socket: socket.on("framereceived", hear))
    with jupyter(tmp_path, "voila", tmp_path) as voila:
        reader.open(f"{voila.url}/voila/render/mine.ipynb")
        reader.click("Score 3").sees("The strategy for Ben failed.")
        reader.inspect("bot-failed-voila", within=".od")
        reader.click("Play this move myself", "Die 1").sees("Reroll 1 die")
        assert "KeyError" in voila.log and "Thinking of" in voila.log
    assert "The strategy for Ben failed." in str(heard)
    assert not [word for word in ("KeyError", "secret", "Traceback") if word in str(heard)]
