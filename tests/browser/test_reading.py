"""Reading aloud, and the meanings of terms."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import WAKEFUL, jupyter, notebook
from tests.browser.layout import SCREENS, in_view
from tests.browser.student import work_through
from tests.browser.switch import pick
from tests.browser.visitor import MAIN, PHONE
from tests.browser.voices import ON_DEVICE, heard, queued, with_voices

OWN_LESSON = r"""
from oddice.course.questions import Choice, Number
from oddice.widgets import lessons

lesson = lessons.Lesson("own", "Own")
lesson
"""
FORMULAS = r"""lesson.step("Signs", r'''
The sample space of [3 3 5] has $6^3$ outcomes, and it would mean that P(A | B) = 1/4 in 2–3 games.

$(a + b)/2 - sqrt(n) * x^2$ and $\binom{5}{2} \le 12.5\%$. A sample is no sample space.
''')"""
QUESTIONS = """lesson.step("Asked",
    Choice("What is an event in port?", {"A set": "", "A mean": "No."}, "A set", solution="Sets."),
    Number("Find the probability.", 7, hint="Think of a week.", solution="Seven days."),
)"""


def terms(visitor, within="body"):
    return visitor.page.locator(f"{within} .od-term").all_inner_texts()


def test_a_step_is_read_by_a_voice_on_the_device_until_it_is_stopped_or_left(server, visitor):
    student = with_voices(visitor()).open(f"{server.url}lessons/5")
    page, button = student.page, student.button("Read aloud")
    assert "The dice two, three, five, five and six leave out" in heard(student)[1]
    assert page.evaluate("speechSynthesis.queue[0].voice.name") == "Anne"
    expect(button).to_have_attribute("aria-pressed", "true")
    assert heard(student) == []
    assert heard(student)
    page.evaluate("speechSynthesis.finish()")
    expect(button).to_have_attribute("aria-pressed", "false")

    work_through(student, 5, until="Predict")
    assert heard(student)[-2:] == ["Just as likely as the first", "Less likely"]
    assert queued(student.press(".od-options button"))
    assert queued(student.click("Back")) == []
    student.inspect("reading")
    page.emulate_media(media="print")
    expect(button).to_be_hidden()


def test_there_is_no_button_until_the_device_has_a_voice_for_the_language(server, visitor):
    spanish = with_voices(visitor(locale="es")).open(f"{server.url}odicey/tutorial")
    assert spanish.has(".od-term")
    assert not spanish.has(".od-read")

    french = with_voices(visitor(locale="fr"), []).open(f"{server.url}lessons/5")
    assert not french.has(".od-read")
    french.page.evaluate("(late) => speechSynthesis.install(late)", ON_DEVICE)
    words = heard(french)[1]
    assert "deux, trois, cinq, cinq et six" in words
    assert "1 plus 4 égale 5" in words


@pytest.mark.parametrize("game", ["odicey", "inverted-dice"])
def test_a_games_instruction_is_read_and_stays_in_view(server, visitor, game):
    player = with_voices(visitor(**SCREENS["phone"])).open(f"{server.url}play/{game}")
    in_view(player.press(".od-quick-starts button"))
    assert heard(player, ".od-felt") == [player.page.inner_text(".od-felt .od-prompt")]
    assert queued(in_view(player.press(MAIN))) == []
    player.page.locator("details:has(.od-rules, .od-prose) > summary").click()
    assert len(heard(player, "details[open]:has(.od-rules, .od-prose)")) > 4


def test_a_term_opens_beneath_its_sentence_by_touch_or_by_keyboard(server, visitor):
    player = visitor(**PHONE).open(f"{server.url}odicey/tutorial").click("e2", "Next rule")
    page, meaning = player.page, player.page.locator(".od-meaning")
    assert terms(player, ".od-task") == ["port", "sea", "diagonal"]
    player.button("port").tap()
    expect(meaning).to_contain_text("Your port is where your dice wait")
    expect(meaning.locator("svg")).to_be_visible()
    task = page.locator(".od-task .od-verdict").bounding_box()
    assert meaning.bounding_box()["y"] >= task["y"] + task["height"]
    player.click("c3").inspect("meaning")
    meaning.get_by_role("button", name="Close").tap()
    expect(meaning).to_have_count(0)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(meaning).to_contain_text("The sea is Odicey’s board")
    page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)
    expect(player.button("sea")).to_be_focused()
    page.keyboard.press("Space")
    expect(meaning).to_be_visible()
    assert not player.click("Back").has(".od-meaning")


def test_a_term_is_found_in_a_translation(server, visitor):
    player = visitor(locale="es").open(f"{server.url}odicey/tutorial")
    player.click("en orden").sees("suben o bajan de uno en uno")
    pick(player, "fr").sees("montent ou descendent de un en un")


def test_a_teachers_own_lesson_in_stock_voila(tmp_path, reader):
    own = notebook(tmp_path / "own.ipynb", OWN_LESSON, FORMULAS, QUESTIONS)
    with jupyter(tmp_path, "voila", own, WAKEFUL) as voila:
        student = with_voices(reader).open(voila.url)
        student.sees("Signs")
        assert heard(student) == [
            "Signs",
            "The sample space of three, three and five has 6 to the power 3 outcomes, and it would"
            " mean that the probability of A given B equals 1 over 4 in 2 to 3 games.",
            "open bracket, a plus b, close bracket over 2 minus the square root of n times x"
            " squared and 5 choose 2 is at most 12.5 per cent. A sample is no sample space.",
        ]
        assert terms(student) == ["sample space", "outcomes", "sample"]
        student.click("outcomes").sees("one of the things that can happen")

        student.click("Next")
        assert terms(student) == ["port", "probability"]
        assert terms(student.click("A set")) == ["event", "port", "probability"]
        question = ".od-box:has(input[name=answer])"
        assert heard(student, question) == [
            "Find the probability.",
            "You have two tries for the mark.",
            "A hint costs nothing.",
        ]
        student.fill("Your answer", 3, enter=True).click("Hint").page.evaluate(
            "speechSynthesis.finish()"
        )
        assert heard(student, question) == [
            "Find the probability.",
            "Not yet. Have another look.",
            "You have one more try for the mark.",
            "Hint. Think of a week.",
            "If you look, you lose the mark.",
        ]
        student.page.goto("about:blank")


def test_a_lessons_cells_in_jupyterlab(lab, visitor):
    explorer = with_voices(visitor(viewport={"width": 1400, "height": 1000}))
    lab.run_all(explorer, lab.write(OWN_LESSON, FORMULAS))
    assert "three, three and five" in heard(explorer)[1]
    explorer.button("sample space").press("Enter")
    explorer.sees("the list of everything that can happen")
    explorer.inspect("reading-in-lab", within=".od")
