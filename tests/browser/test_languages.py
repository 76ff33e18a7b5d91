"""The switch, and a whole lesson and game in other languages."""

import re

from playwright.sync_api import expect

import oddice
from oddice import inverted
from oddice.course.lessons import plans
from oddice.course.marks.hand_ins import HandIn
from tests.browser.student import draw, title
from tests.browser.switch import GERMAN, pick, said
from tests.browser.visitor import MAIN, PHONE
from tests.helpers import serving
from tests.helpers.notebook_files import code, save

NEXT = ".od-onward button >> nth=-1"
# Notes the language of every drawing that a widget shows.
WATCH = """window.shown = new Set();
new MutationObserver(() => document.querySelectorAll(".od:has(> .od-body > *)")
  .forEach((frame) => shown.add(frame.lang))).observe(document, { childList: true, subtree: true });
"""


def answer(student, text):
    student.page.fill(".od-step form :is(input[type=text], textarea)", str(text))
    return student.press(".od-step form button")


def is_held(student):
    return student.page.get_attribute(NEXT, "aria-disabled")


def do_step(student):
    """With no help from the words."""
    while student.has("input[name=result]") and is_held(student):
        faces = re.findall(r"\d", student.page.get_attribute(".od-tray", "aria-label"))
        if is_held(answer(student, inverted.score(map(int, faces)))):
            student.press(MAIN)
    if student.has(".od-bars"):
        draw(student)
    elif student.has("input[name=answer]"):
        assert answer(student, "1 sur 6").has(".od-wrong")
        frequencies, _, _, counts = plans()[2].check
        for version in (*frequencies.versions, *counts.versions):
            if student.has("input[name=answer]"):
                answer(student, str(version.answer).replace("/", " sur "))
    elif student.has("textarea[name=answer]"):
        answer(student, "Il y a plus de façons.")
    elif student.has(".od-options"):
        student.press(".od-options button")
    while is_held(student):
        student.press(MAIN)


def test_lesson_two_in_french_with_a_switch_half_way(server, visitor):
    student = visitor(locale="fr-CA", **PHONE)
    student.context.add_init_script(WATCH)
    page = student.open(f"{server.url}lessons/2").page
    assert page.evaluate("[...shown]") == ["fr"]
    while not student.has("input[name=answer]"):
        do_step(student)
        student.press(NEXT)

    page.fill("input[name=answer]", "1 su")
    step, reached = title(student), page.locator(".od-reached").count()
    pick(student, "es")
    assert title(student) != step and page.locator(".od-reached").count() == reached
    assert page.inner_text("header h1") == said("es", plans()[2].title) in page.title()
    page.click(".od-language summary")
    student.inspect("switch").sees("modelo")
    page.keyboard.press("Escape")
    pick(student, "fr")
    assert (title(student), page.input_value("input[name=answer]")) == (step, "1 su")

    while title(student) != said("fr", "Hand in"):
        do_step(student)
        student.press(NEXT)
    student.fill(said("fr", "Your name"), "Zoé")
    hand_in = HandIn.parse(student.download(said("fr", "Download my answers")))
    (first,) = (one for one in hand_in.answers if one.label == "Check 1")
    assert first.right and first.attempts[0] == "1 sur 6"


def test_a_game_in_spanish_and_another_tab_in_english(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice")
    english, player.page = player.page, player.context.new_page()
    game = inverted.Game(["Ana"], rules=inverted.SPRINT)
    player.open(f"{server.url}play/inverted-dice").upload(game.to_json().encode()).click("Roll")
    dice = "all => all.map((die) => die.innerHTML.match(/<circle/g)?.length)"
    rolled = player.page.locator(".od-die-button").evaluate_all(dice)
    assert pick(player, "es").page.locator(".od-die-button").evaluate_all(dice) == rolled != []
    while said("es", "Play again") not in player.text:
        player.move_in_inverted_dice()
    player.page.locator("main details").evaluate_all("all => all.map((one) => one.open = true)")
    saved = player.download(said("es", "Save to a file"))
    assert oddice.load_game(saved).is_over

    spanish, player.page = player.page, english
    player.click("Play again").sees("Start the game")
    spanish.goto(server.url)
    expect(spanish.locator("h1")).to_have_text(said("es", "Probability through play"))


def test_a_plain_page_switches_and_keeps_what_is_typed(server, visitor):
    guest = visitor(**PHONE)
    page = guest.page
    page.goto(f"{server.url}join/ABCDE")
    page.click("[data-turn=back]")
    page.fill("[name=personal_code]", "K7")
    pick(guest, "fr").sees(said("fr", "Welcome back. Type your personal code."))
    assert page.input_value("[name=personal_code]") == "K7"

    guest.context.set_offline(True)
    page.click(".od-language summary")
    page.click("[data-language=es]")
    guest.sees(said("fr", "The server doesn’t answer. Check the Wi-Fi and try again."))
    guest.context.set_offline(False)

    page.goto(f"{server.url}nowhere")
    guest.sees(said("fr", "No such page"))
    pick(guest, "es").sees(said("es", "No such page"))
    page.goto(f"{server.url}lessons/2/worksheet")
    guest.sees(said("es", plans()[2].title))
    pick(guest, "en").sees(plans()[2].title)


def test_a_teachers_language_reaches_workers_and_kernels_as_text(tmp_path, visitor):
    (tmp_path / "de.po").write_text(GERMAN, "utf-8")
    save(tmp_path / "mine.ipynb", code("from oddice.widgets import Odicey\nOdicey()"))
    with serving.serve(f"--language={tmp_path / 'de.po'}", f"--pages={tmp_path}") as server:
        assert "de.po: Line 14: It lacks {name}." in server.log
        guest = visitor(locale="de-AT").open(f"{server.url}play/odicey")
        guest.sees("<b>Los</b>")
        guest.open(f"{server.url}dice-lab")
        pick(pick(guest, "en"), "de").sees("onerror=hacked()>Labor")
        assert not guest.has("img")
        guest.open(f"{server.url}own/mine").sees("<b>Los</b>")
        pick(guest, "fr").sees(said("fr", "Start the game"))
        assert guest.page.inner_text(".od-home span") == said("fr", "Home")
