import pytest

from oddice import inverted
from oddice.app.pages import notebooks, papers, units
from oddice.base.paths import cache_dir
from oddice.course.lessons import plans
from oddice.inverted.solver import storage
from oddice.odicey.gifts import winning_move
from oddice.odicey.puzzles import puzzles
from tests.browser.visitor import PHONE
from tests.helpers import serving
from tests.helpers.references import INVERTED

PLAIN = ["", "join", "room", "check", "check/it-note", "no-such-page", *papers.pages()]
PLAIN += units.pages()


@pytest.mark.parametrize("device", [{}, PHONE])
def test_every_page_is_accessible_and_leads_home(server, visitor, device):
    guest = visitor(**device)
    for route in PLAIN:
        guest.page.goto(server.url + route)
        guest.inspect(route.replace("/", "_") or "home")
    for page in notebooks.built_in():
        if not page.route.startswith("lessons"):
            guest.open(server.url + page.route).inspect(page.route.replace("/", "_"))
    guest.page.get_by_role("link", name="Home").click()
    guest.sees("Probability through play")
    assert guest.context.cookies() == []


def sides(page, url):
    """On A4 and on Letter."""
    page.goto(url)
    return {page.pdf(format=paper).count(b"/Type /Page\n") for paper in ("A4", "Letter")}


def test_notes_fit_three_sides_and_other_sheets_one(server, visitor):
    page = visitor().page
    for route in papers.pages():
        fitting = {1, 2, 3} if route.endswith("notes") else {1}
        assert sides(page, server.url + route) <= fitting, route


@pytest.mark.parametrize("language", ["fr", "es"])
def test_a_translated_worksheet_still_fits_one_side(server, visitor, language):
    page = visitor(locale=language).page
    for number in plans():
        assert sides(page, f"{server.url}lessons/{number}/worksheet") == {1}, number
        assert page.get_attribute("html", "lang") == language
    assert sides(page, f"{server.url}print/guide") == {1}


def test_the_two_methods_step_by_step(server, visitor):
    guest = visitor().open(f"{server.url}explain")
    for die, face in enumerate((2, 3, 5, 5, 6), 1):
        guest.click(f"Die {die}", f"Set to {face}")
    guest.sees("21 − (2 + 3 + 5 + 6) = 5")
    guest.click("Step by step", "Next step").sees("No die shows 1 or 4.")
    assert "= 5" not in guest.text


def test_the_dice_lab(server, visitor):
    guest = visitor().open(f"{server.url}dice-lab").click("Roll 1", "Roll 10", "Roll 10,000")
    guest.press("[data-bar='20']").sees("1/7776 (0.013%)")
    assert len(guest.unfold("Download").download("Rolls (CSV)").splitlines()) == 10_012
    assert guest.download("Figure (PNG)").startswith(b"\x89PNG")
    assert guest.download("Figure (SVG)").startswith(b"<svg")
    six = guest.unfold("Load the dice").page.get_by_role("slider", name="Weight of face 6")
    six.scroll_into_view_if_needed()
    area, mouse = six.bounding_box(), guest.page.mouse
    mouse.move(area["x"] + 9, area["y"] + area["height"] - 9)
    mouse.down()
    mouse.move(area["x"] + 9, area["y"], steps=4)
    mouse.up()
    guest.click("Use these weights", "Change and clear").sees("Mean 8.27")
    guest.settle().inspect("lab-loaded")


def test_the_tutorial_and_a_puzzle(server, visitor):
    guest = visitor().open(f"{server.url}odicey/tutorial")
    guest.click("a1", "b1").sees("not the task")
    guest.click("Try again", "e2", "Next rule", "c3", "Roll c3", "c3", "Next rule")
    guest.click("c3", "Roll c3", "c3", "Next rule", "c3", "a1", "b1", "Next rule")
    guest.click("Roll two", "a2", "b2", "Send two", "a1", "b1", "Send a1").inspect("tutorial-done")
    guest.click("Next rule", "b3", "d3", "Roll b3", "b3", "d3").sees("ready to play")

    move = winning_move(puzzles()[0].game)
    guest.open(f"{server.url}odicey/puzzles").press(
        f"[aria-label^='In hand'][aria-label$='{move.words[0][1]}']"
    )
    guest.click(move.words[1]).sees("That wins")
    guest.click("Next puzzle").fill("Chance", "1/2", enter=True).sees("Not that")
    guest.fill("Chance", puzzles()[1].answer, enter=True).inspect("puzzle-solved").sees(
        "of the 36 rolls win"
    )


def test_the_master_table_builds_behind_a_progress_bar_and_matches_the_reference(tmp_path, visitor):
    serving.lend_tables(cache_dir(), tmp_path)
    (tmp_path / storage.path("master").name).unlink(missing_ok=True)
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}, tables=False) as server:
        guest = visitor().open(f"{server.url}adviser").choose("Goal", "master")
        guest.sees("getting ready")
        guest.reload().choose("Goal", "master").click("Box 3, open").sees("Total 3")
        guest.page.get_by_text("Chance of the title").first.wait_for(timeout=300_000)
    serving.lend_tables(tmp_path, cache_dir())
    for case in INVERTED["outlook"]:
        card = inverted.Card(case["scored"], case["crossed"])
        assert inverted.outlook(card, "master") == pytest.approx(case["master"], rel=1e-4)
