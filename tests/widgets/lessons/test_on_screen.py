"""What lessons show, mark and keep, and what their papers say."""

import json
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction as F
from math import comb

import pytest
from bs4 import BeautifulSoup

from oddice.app.pages import papers
from oddice.base.markup import join
from oddice.course.lessons import lesson_7_loaded as loaded
from oddice.course.lessons import plans, steps
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.course.questions import Choice, Number, OneOf
from oddice.widgets import lessons as parts
from tests.helpers.learner import at, part, reloaded, stored, turn_to, work
from tests.helpers.user import User


def paper(route):
    return BeautifulSoup(papers.pages()[f"lessons/{route}"]("/"), "html.parser")


def versions(number):
    shown = (item for step in steps(number) for item in step.content)
    for item in (*shown, *plans()[number].worksheet):
        yield from item.versions if isinstance(item, OneOf) else [item]


@pytest.mark.parametrize("number", plans())
def test_every_rounding_of_every_version_is_right_and_no_mistake_is(number):
    for question in (q for q in versions(number) if isinstance(q, Number)):
        value = float(question.answer)
        is_short = float(f"{value:.3g}") == value
        for figures in () if isinstance(question.answer, int) else (2, 3, 4)[is_short:]:
            with localcontext(prec=figures, rounding=ROUND_HALF_UP):
                rounded = +Decimal(str(value))
                texts = [f"{rounded:f}", f"{100 * rounded:f}%"]
            for text in texts[: 1 + (value < 1)]:
                assert question.mark(text).right, (question.prompt, text)
        for mistake, reply in question.mistakes.items():
            verdict = question.mark(f"{float(mistake):.4g}")
            assert (verdict.right, verdict.reply) == (False, reply), question.prompt


@pytest.mark.parametrize("number", plans())
def test_a_questions_words_tell_its_versions_apart(number):
    for check in (c for c in plans()[number].check if isinstance(c, OneOf)):
        assert len({question.wording for question in check.versions}) == len(check.versions)


def test_a_board_or_table_reaches_hand_ins_rooms_notes_and_keys():
    answer = HandIn.parse(work(at(5, "check-4").submit(answer="0")).to_json()).answers[-1]
    assert re.search(r"Kept some: Scored \d+, Missed \d+\. Rerolled all: Scored", answer.prompt)
    assert len(paper("4/notes").select(".od-exercises figure svg[aria-label]")) == 2
    assert "Rerolled all" in paper("5/key").select_one(".od-exercises table").text


def test_keys_set_the_answer_apart_and_a_tree_has_room():
    assert "Answer: 96" in [line.text for line in paper("2/key").select("p")]
    assert "Draw a tree" in paper("3/worksheet").select_one(".od-sketch").parent.text
    assert "passes" not in paper("7/worksheet").text + paper("7/key").text


def test_lesson_7s_notes_say_how_the_die_is_loaded_and_what_a_roll_is():
    notes = paper("7/notes").text
    assert "a six 1/3 of the time" in notes and "120 rolls show 600 faces" in notes


def test_the_power_of_the_test_on_sixes():
    def binomial(n, p):
        return [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]

    fair, others = binomial(600, 1 / 6), binomial(480, 1 / 6)
    least = next(k for k in range(600) if sum(fair[k:]) < 0.05)
    exact = sum(p * sum(others[max(0, least - k) :]) for k, p in enumerate(binomial(120, 1 / 3)))
    assert loaded.sixes_alarms(120, True) == pytest.approx(exact) == pytest.approx(0.677, abs=5e-4)
    user = at(7, "predict", experiment=[120])
    part(user, "predict").lock(number=1)
    part(user, "verdict").lock(option=0)
    text = turn_to(user, "truth").text
    assert re.search(r"Sixes 120 5% 68% .* Chi-square 120 \d% 34%", text)


@pytest.mark.parametrize("number", plans())
def test_a_perfect_core_gets_full_marks(number):
    user = User(parts.guided(number))
    for one in (p for step in user.widget._progress.steps if not step.extra for p in step.parts):
        if one.kind == "choice":
            one.check({"option": list(one.question.options).index(one.question.answer)})
        elif one.kind == "number":
            one.check({"text": one.question.key})
    mark = HandIn.parse(work(user).to_json()).mark
    assert mark.score == mark.out_of >= 3


@pytest.mark.parametrize(("number", "id"), [(3, "tree"), (7, "chi-square"), (8, "interval")])
def test_what_the_checks_need_is_in_the_core(number, id):
    assert id in [step.id for step in steps(number) if not step.extra]


@pytest.mark.parametrize(("clicks", "mark"), [(["Yes"], 1), (["Never", "Yes"], 0)])
def test_a_choice_earns_its_mark_only_at_the_first_try(clicks, mark):
    lesson = parts.Lesson("one", "One", guided=True)
    lesson.check(Choice("Is it?", {"Never": "", "Yes": ""}, "Yes"))
    assert "Right." in User(lesson).click(*clicks).text
    hand_in = HandIn.parse(lesson._progress.hand_in().to_json())
    assert hand_in.mark.score == Marksheet([hand_in]).marks()[1][-1] == mark


@pytest.mark.parametrize("text", ["30", "30%", "3 in 10", "30 out of 100"])
def test_a_share_of_100_games_is_locked_as_games(text):
    assert stored(at(8, "predict").submit(guess=text), "prediction") == [{"number": 30}]


def test_a_prediction_is_never_misread():
    assert "whole number" in at(8, "predict").submit(guess="0.3").text
    lesson = parts.Lesson("one", "One", guided=True)
    lesson.step("Guess", parts.NumberPrediction("How many?"))
    assert "no % sign" in User(lesson).submit(guess="30%").text


def test_wins_and_ties_add_up():
    user = at(8, "experiment", experiment=[1, 10, 500])
    wins = [int(cell.text) for cell in user.page.select("td:nth-child(2)")]
    assert f"Ties: {511 - sum(wins)} of 511 games" in user.text


def test_tapped_outcomes_are_in_the_two_way_table():
    user = at(5, "experiment")
    part(user, "experiment").add("tapped", value=1)
    user.click("First hits, Second misses", *["First misses, Second hits"] * 2)
    table = part(reloaded(user, 5), "own-table")
    text = BeautifulSoup(join(table.render()), "html.parser").get_text(" ")
    assert "First hits 0 1 1 First misses 2 0 2" in text and "leaves out 1 outcome" in text
    assert "3 of 4 rolls" in user.text


def test_words_and_charts_fit_the_students_own_numbers():
    solution = plans()[2].check[1].versions[1].solution
    assert f"12 rolls you get no 7 about {float(1 - F(870, 7776)) ** 12:.0%}" in solution
    assert "only 20 rolls" in at(2, "compare-few", roll_few=[20]).text
    assert "You made 203 rolls" in at(2, "compare-few", roll_few=[203]).text
    chart = at(4, "experiment", experiment=[10]).page.select_one("figure")
    assert "2/6 = 33.3%" in chart.text


@pytest.mark.parametrize("number", plans())
def test_each_control_that_the_notes_name_is_in_the_step_they_name(number):
    ids = {step.title: step.id for step in steps(number)}
    promises = plans()[number].projector.split("At “")[1:]
    assert promises
    for promise in promises:
        title, *controls = re.findall("“(.*?)”", "“" + promise)
        rolled = {"experiment": [120]} if number == 7 else {}
        text = at(number, ids[title], **rolled).text
        assert [control for control in controls if control not in text] == []


@pytest.mark.parametrize(
    ("number", "id", "task", "words"),
    [
        (2, "play", lambda user: user.click("Cross out 9"), "That loses"),
        (6, "play", lambda user: user.click("Cross out 18"), "That is the best move"),
        (5, "play", lambda user: user.submit(move="keep 1 2 3 3"), "That is the best move"),
        (4, "play", lambda user: user.click("d1", "Roll d1"), "None is better"),
        (1, "build", lambda user: user.click("Die 1", "Set to 6"), "Only 1 is missing"),
        (1, "methods", lambda user: user.click("Die 1", "Set to 6"), "The result is 7"),
        (2, "class-data", lambda user: user.submit(count9="7", count5="3"), "tally has 10 rolls"),
        (7, "class-data", lambda user: user.submit(count6="60"), "tally has 60 rolls"),
        (
            2,
            "class-data",
            lambda user: user.submit(cells="Dice,Result\n" + "23556,5\n" * 7000 + "11122,3"),
            "1 1 1 2 2 makes 18",
        ),
    ],
)
def test_work_is_there_after_a_reload(number, id, task, words):
    user = task(at(number, id))
    again = reloaded(user, number)
    assert words in again.text
    assert again.page.select_one(".od-step").text == user.page.select_one(".od-step").text
    assert len(json.dumps(user.shelf)) < 3000
