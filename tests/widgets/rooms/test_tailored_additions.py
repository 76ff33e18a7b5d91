"""A skill and a chance lab question, added to a lesson."""

import pytest

from oddice.base.errors import InvalidInput
from oddice.chance.lab.menus import Clause
from oddice.chance.lab.question import Question, Statement
from oddice.chance.lab.things import Dice
from oddice.course.tailoring import Tailoring, in_room
from oddice.course.tailoring.additions import AddedLab, AddedSkill
from oddice.course.work.outline import outline
from oddice.widgets.lessons import Tailor, guided
from tests.helpers.paths import FIXTURES
from tests.helpers.tailorings import SKILL, SUM, TWO_REDS, desk, follow, only, tailor
from tests.helpers.user import User


def question(user):
    return user.widget._progress.parts[0].question


def test_links_of_both_versions_open_with_their_fingerprints():
    first, second = (
        Tailoring.unpack((FIXTURES / f"tailored-link-v{n}.txt").read_text("utf-8")) for n in (1, 2)
    )
    assert (first.version, first.packed()[:2]) == ("551beebbe342a5fc", "1.")
    assert (second.version, second.packed()[:2]) == ("8704d5016801c2bb", "2.")
    assert second == Tailoring(2, frozenset({"roll-few"}), (SUM, SKILL, TWO_REDS))


def test_what_cannot_be_asked_is_refused():
    never = Statement((Clause("total", "==", "2"), Clause("total", "==", "12")))
    impossible = Question((Dice(6, 2),), never, never)
    for make, said in (
        (lambda: AddedSkill("own-a", "juggling", 1), "not a skill"),
        (lambda: AddedSkill("own-a", "venn", 4), "level"),
        (lambda: AddedSkill("warm-up", "venn", 1), "not a question"),
        (lambda: AddedLab.from_link("own-a", "https://school.example/", ""), "not a link"),
        (lambda: AddedLab("own-a", impossible.fragment), "never happen"),
    ):
        with pytest.raises(InvalidInput, match=said):
            make()


def test_a_skill_has_many_versions_and_another_for_paper():
    wordings = {one.wording for one in SKILL.asked().versions}
    assert len(wordings) > 20 and SKILL.on_paper().wording not in wordings


def test_the_room_marks_a_skill_beside_her_sealed_question(school):
    tailor(school, only(2, questions=(SKILL, SUM, TWO_REDS)))
    ada, ben = school.join("Ada"), school.join("Ben")
    skill, sealed, lab = in_room(ada)["2"].questions
    assert (skill, sealed.answer, lab) == (SKILL, "", TWO_REDS)
    tailor(school, only(2, questions=(SKILL,)))
    page = User(guided(2), member=ada.member)
    assert "Right." in page.submit(answer=question(page).key).text
    page = User(guided(2), member=ben.member)
    page.widget._progress.parts[0].keep("try", variant=0, text="999999", right=True)
    page.deliver({"kind": "show"})
    assert school.teacher.gradebook()["Total"].to_dict() == {"Ada": 1, "Ben": 0}


def test_a_mistake_in_a_skill_is_answered_in_the_students_language():
    page = follow(only(2, questions=(SKILL,)))
    asked = page.widget._progress.parts[0]
    asked.keep("asked", variant=0)
    wrong, reply = next(iter(asked.question.mistakes.items()))
    asked.check({"text": str(wrong)})
    assert type(asked._reply()) is type(reply) is not str


def test_a_lab_question_is_guessed_and_tried_before_its_answer():
    homework = only(2, questions=(TWO_REDS,))
    page = follow(homework)
    assert not page.action("Next")
    page.submit(guess="25%").click("Next", "Try it once")
    assert "You got" in page.text and not page.action("Next") and "5/14" not in page.text
    page.click("100 times", "Next")
    assert "exact chance is 5/14" in page.text and "of 101 trials" in page.text
    assert page.page.select_one(".od-working") and "You guessed 25.0%" in page.text
    assert follow(homework, shelf=page.shelf).text == page.text


def test_she_adds_both_in_her_room_and_a_change_asks_afresh(school):
    teacher = desk(school).click("A practice skill").submit(skill="scale", level="1")
    teacher.click("A chance lab question").submit(link=f"http://a.example/{TWO_REDS.fragment}")
    skill, lab = in_room(school.teacher)["2"].questions
    assert (skill.skill, skill.level, lab.fragment) == ("scale", 1, TWO_REDS.fragment)
    assert outline(in_room(school.teacher)["2"])[-1].title == "Experiment 1: the exact answer"
    teacher.click("Change").submit(skill="scale", level="2").click("Ask it afresh")
    assert in_room(school.teacher)["2"].questions[0].id != skill.id


@pytest.mark.parametrize("keys", [False, True])
def test_a_static_site_opens_the_key_only_if_it_has_one(keys):
    saved = {"lesson": 2, "tailorings": [Tailoring(2, questions=(SUM, TWO_REDS)).packed()]}
    page = User(Tailor(keys=keys), saved=saved, root="/dice/").page
    sheets = {one["data-opens"]: one["data-adds"] for one in page.select("[data-opens]")}
    blank = sheets.pop("/dice/lessons/2/worksheet")
    assert "&lt;b&gt;6 + 7" in blank and "bag" in blank and "Answer" not in blank
    key = sheets.pop("/dice/lessons/2/key") if keys else page.select_one(".od-added-worked").text
    assert "Answer: 13" in key and "Answer: 5/14" in key and not sheets


def test_the_form_for_a_skill_starts_at_the_lessons_own():
    editor = Tailor()
    editor._panel.choose("11")
    page = User(editor).click("A practice skill").page
    assert page.select_one("[name=skill] [selected]")["value"] == "without-replacement"
