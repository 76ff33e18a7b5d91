"""The practice page, outside any room."""

import csv
import io
from base64 import b64decode

import pytest
from ipywidgets import Dropdown, link

from oddice.base.errors import InvalidInput
from oddice.course.marks.hand_ins import HandIn
from oddice.course.skills import Asked
from oddice.practice.work import hand_ins
from oddice.practice.work.history import History
from oddice.widgets import Marksheet, SkillPractice
from tests.helpers.learner import words
from tests.helpers.practising import SLIP, history, new_log, on_page, practise, simple
from tests.helpers.user import User, downloaded, drop, lines

pytestmark = pytest.mark.usefixtures("simple_questions")


def at_venn(**hello):
    return User(SkillPractice(), **hello).click("Venn")


def marks(user):
    return [one.earned for one in history(user).attempts]


def test_rounds_raise_the_level_and_make_a_skill_secure():
    ada = on_page(at_venn(), "-++++")
    for said in ("4 of 5 marks", "Up to Core", "2 more marks in a row make it secure", SLIP.name):
        assert said in words(ada)
    on_page(ada.click("Another round"), "+++++")
    assert "Now secure: Venn diagrams!" in words(ada)
    assert ada.click("Next: ").widget.skill == "at-least-one"
    assert "1 of 19 skills is secure" in words(ada.click("← All skills"))


def test_there_is_no_way_on_while_a_question_may_earn_its_mark():
    ada = at_venn()
    assert not ada.action("Next") and not on_page(ada, "?").action("Next")
    assert "Not 1." in ada.text and "WORKING" not in ada.text


def test_a_second_click_on_next_skips_no_question():
    ada = at_venn()
    onward = ada.submit(answer=ada.widget.question.key).action("Next")
    ada.send(onward).submit(answer=ada.widget.question.key).send(onward)
    assert ada.page.select_one("[aria-label='Question 2 of 5']")


def test_a_worked_example_is_of_another_question_and_costs_nothing():
    ada = at_venn()
    prompt = ada.widget.question.prompt
    assert "WORKING" in ada.click("Worked example").text and prompt not in ada.text
    assert marks(on_page(ada.click("Back to your question"), "+")) == [True]


def test_neither_a_reload_nor_another_round_dodges_a_wrong_try():
    ada = on_page(at_venn(), "+?")
    asked, again = ada.widget.question, ada.reopened(SkillPractice())
    assert again.widget.question == asked and "one more try" in again.text
    assert again.click("← All skills", "Venn").widget.question == asked
    assert marks(again.click("← All skills", "Tree")) == [True, False]


def test_two_tabs_share_a_round_and_its_tries():
    one = at_venn()
    other = one.reopened(SkillPractice())
    on_page(one, "?"), on_page(other, "?")
    assert marks(one.hear_other_tabs()) == marks(other.hear_other_tabs()) == [False]
    one.click("Next"), other.click("Next")
    assert one.hear_other_tabs().page.select_one("[aria-label='Question 2 of 5']")


def test_a_half_done_question_of_a_changed_skill_is_retired(simple_questions):
    ada = on_page(at_venn(), "+?")
    simple_questions()
    again = ada.reopened(SkillPractice())
    assert "has changed since you began it" in again.text and "Twice" in again.text
    assert "5 of 5 marks" in on_page(again, "++++").text
    assert [one.wording[:6] for one in history(again).attempts[:2]] == ["Double", "Double"]


def test_the_next_guest_starts_afresh():
    ada = on_page(at_venn(), "+++").click("Not you?", "Start afresh")
    assert ada.widget.question is None and "Under way" not in ada.text


def test_a_link_sets_skills_and_holds_the_level():
    ada = User(SkillPractice(), query="?skills=venn.tree&level=2")
    assert "Practise these 2 skills" in ada.text
    on_page(ada.click("Start"), "-----").click("Next: Tree")
    on_page(ada.click("← All skills", "Mixed round"), "++")
    asked = [one.asked[:2] for one in history(ada).attempts]
    assert asked == [("venn", 2)] * 5 + [("tree", 2), ("venn", 2)]
    assert ada.reopened(SkillPractice(), query="?skills=bayes").widget.question is None


@pytest.mark.parametrize(
    ("query", "said"),
    [("?skills=venn.<b>", "<b>"), ("?skills=", "no skills"), ("?skills=venn&level=4", "1 to 3")],
)
def test_a_bad_link_says_why_above_the_map(query, said):
    ada = User(SkillPractice(), query=query)
    assert said in words(ada, ".od-wrong") and ada.action("Venn")


def test_its_traits_choose_the_round_and_its_work_is_kept():
    widget = SkillPractice(skill="venn", level=3)
    asked = widget.question
    ada = User(widget, {"visitor": "visitor-1"})
    assert (widget.value, widget.level, widget.question) == ("venn", 3, asked)
    again = on_page(ada, "?").reopened(SkillPractice("venn", 3))
    assert again.widget.question == asked and "one more try" in again.text
    menu = Dropdown(options=["venn", "tree"])
    link((menu, "value"), (widget, "skill"))
    menu.value, widget.level = "tree", 1
    assert (widget.skill, widget.level) == ("tree", 1)
    assert ada.click("← All skills") and menu.value is None


def test_a_bad_trait_or_keyword_is_refused():
    for bad in ({"skill": "ven"}, {"level": 0}, {"level": "2"}):
        with pytest.raises(InvalidInput):
            SkillPractice(**bad)
    with pytest.raises(TypeError, match="skills"):
        SkillPractice(skills="venn")


def test_the_marksheet_shows_a_hand_in_by_skill_and_merges_its_downloads():
    ada, files = at_venn(), []
    for marks in ("+++", "-"):
        on_page(ada, marks).click("← All skills").submit(name="Ada")
        files.append(b64decode(ada.widget._signal["download"]["data"]))
        ada.click("Carry on")
    teacher = drop(User(Marksheet()), *files)
    assert lines(teacher) == ["Ada|3/4|3/4|Under way · Core"]
    (row,) = csv.DictReader(io.StringIO(downloaded(teacher, "Download CSV").decode("utf-8-sig")))
    assert (row["Score"], row["Venn diagrams: out of"]) == ("3", "4")
    missed = hand_ins.PracticeSheet(map(HandIn.parse, files)).attempts()[-1]
    assert missed[3:] == ["Double 4.", "1 | 3", "8", 0, 0, SLIP.name]


def test_a_hand_in_that_would_be_too_big_has_the_latest_whole_rounds(monkeypatch):
    log = practise(new_log(), "venn", "-----+++++")
    monkeypatch.setattr(hand_ins, "MAX_BYTES", len(hand_ins.hand_in(log).to_json()) - 500)
    read = HandIn.parse(hand_ins.hand_in(log).to_json())
    assert hand_ins.total(History(read.log)) == (5, 5)


def test_the_same_wrong_answer_again_costs_no_try():
    ada = on_page(at_venn(), "??")
    assert all(said in ada.text for said in ("the same answer", "Not 1.", "one more try"))
    assert marks(on_page(ada, "+")) == [True]


def test_once_the_mark_is_lost_the_solution_is_beside_the_way_on():
    ada = on_page(at_venn(), "?")
    assert "Show the solution" not in ada.text
    assert "Show the solution" in ada.submit(answer="3").page.select_one(".od-onward").text
    assert ada.click("Hint").text.count("Show the solution") == 1
    assert "WORKING" in ada.click("Show the solution").text
    assert "Show the solution" not in ada.text


def test_a_right_answers_working_is_drawn_only_when_it_is_asked_for():
    ada = at_venn()
    assert "WORKING" not in ada.submit(answer=ada.widget.question.key).text
    assert "WORKING" in ada.click("See the working").text
    assert "WORKING" not in ada.click("See the working").text


def test_the_games_terms_are_explained_only_in_a_question_about_a_game(monkeypatch):
    assert at_venn().page.select_one(".od-step[data-maths-only]")
    monkeypatch.setattr(Asked, "question", property(lambda one: simple(one, "Inverted Dice")))
    assert not at_venn().page.select_one("[data-maths-only]")
