from base64 import b64decode

import pytest

from oddice.base.errors import InvalidInput
from oddice.course import LESSONS
from oddice.course.marks.hand_ins import HandIn
from oddice.course.steps import used_by
from oddice.course.tailoring import Tailoring, in_room
from oddice.course.work.outline import outline
from oddice.rooms.limits import Refused
from oddice.widgets.lessons import Tailor, guided
from tests.helpers.tailorings import SUM, desk, follow, only, tailor
from tests.helpers.user import User


def title(user):
    return user.page.h2.get_text()


@pytest.mark.parametrize("number", LESSONS)
def test_the_outline_has_the_lessons_own_keys_and_kinds(number):
    progress, plan = guided(number)._progress, outline(Tailoring(number))
    slots = [(slot.key, slot.kind) for step in plan for slot in step.slots]
    assert slots == [(part.key, part.kind) for part in progress.parts]


@pytest.mark.parametrize("number", LESSONS)
def test_no_step_uses_the_work_of_one_that_is_left_out(number):
    user = User(guided(number))
    for step in outline(Tailoring(number)):
        packed = Tailoring(number, frozenset({step.id})).packed()
        user.deliver({"kind": "hello", "fragment": f"#t={packed}"})
        assert step.id not in user.widget.titles
        shown = [item for view in user.widget._progress.steps for item in view.step.content]
        assert all(part in shown for item in shown for part in used_by(item))


def test_homework_by_a_link_is_resumed_and_handed_in_with_her_question():
    homework = only(1, "explain", questions=(SUM,))
    user = follow(homework)
    assert "What is <b>6 + 7</b>?" in user.text and "1\xa0of\xa03" in user.text
    user.submit(answer="13").click("Next")
    assert title(user) == "Less is more" and "You predicted" not in user.text
    assert title(follow(homework, shelf=user.shelf)) == "Less is more"
    again = follow(homework, shelf=user.click("Back").shelf)
    assert title(again) == "Teacher’s question 1" and "Right." in again.text
    again.click("Next", "Next").submit(name="Ada")
    (answer,) = HandIn.parse(b64decode(again.widget._signal["download"]["data"])).answers
    assert (answer.id, answer.prompt, answer.right) == ("own-sum", SUM.prompt, True)


def test_a_visit_without_the_link_loses_no_answer():
    homework = only(1, "explain", questions=(SUM,))
    plain = User(guided(1), follow(homework).submit(answer="13").shelf)
    assert title(plain) == "Warm up"
    assert "Right." in follow(homework, shelf=plain.shelf).text


def test_a_damaged_link_and_another_lessons_say_so():
    packed = only(1, "explain").packed()
    user = User(guided(1), fragment=f"#t={packed[:-9]}")
    assert "damaged or cut short" in user.text and title(user) == "Warm up"
    assert "made for lesson 1" in User(guided(3), fragment=f"#t={packed}").text
    with pytest.raises(InvalidInput, match="made for lesson 1"):
        guided(3, tailoring=packed)


def test_the_page_makes_a_link_that_a_notebook_takes_and_her_browser_keeps():
    user = User(Tailor(), root="https://site.example/").click("Roll 20 times", "A choice")
    user.submit(prompt="Which?", option1="Red", option3="Blue")
    assert "Say which option is right" in user.text
    user.submit(prompt="Which?", option1="Red", option3="Blue", right="3", after="predict")
    assert "goes with “Roll 20 times”" in user.text and "Answer: Blue" in user.text
    link = user.page.select_one("[data-copy]")["data-copy"]
    titles = list(guided(2, tailoring=link).titles.values())
    assert titles[1:4] == ["Predict", "Teacher’s question 1", "Roll thousands"]
    assert User(Tailor(), saved=user.stored).widget.tailoring == Tailoring.unpack(link)


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/lessons/3/"])
def test_a_link_can_lead_to_another_site(ending):
    user = User(Tailor(), root="http://10.0.0.5/").submit(site="javascript:alert(1)")
    assert "address looks like" in user.text
    user.submit(site=f"https://site.example/dice{ending}")
    assert user.page.a["href"].startswith("https://site.example/dice/lessons/2#t=1.")


def test_a_room_keeps_a_student_at_their_step_as_the_lesson_changes(school):
    tailor(school, only(1, "explain", "quicker", "check-3"))
    ada = User(guided(1), member=school.join("Ada").member).click("Next")
    assert title(ada) == "Which is quicker?"
    tailor(school, only(1, "explain", "quicker", "check-3", questions=(SUM,)))
    assert title(ada.wait()) == "Which is quicker?" and "has added a question" in ada.text
    ada.click("Go to it").submit(answer="13").click("Next")
    assert title(ada) == "Less is more" and "has added a question" not in ada.text
    tailor(school, only(1, "check-3", questions=(SUM,)))
    assert title(ada.wait()) == "Check 3"
    answers = school.teacher.answers().query("kind == 'answer'")
    assert answers[["prompt", "outcome"]].values.tolist() == [[SUM.prompt, "right first time"]]


def test_mended_wording_keeps_answers_and_a_new_key_asks_afresh(school):
    tailor(school, only(2, questions=(SUM,)))
    ada = User(guided(2), member=school.join("Ada").member).submit(answer="13")
    teacher = desk(school).click("Change").submit(prompt="What is 6 + 7?", answer="13.0")
    assert "What is 6 + 7?" in ada.wait().text and "Right." in ada.text
    teacher.click("Change").submit(prompt="What is 6 + 8?", answer="14")
    assert "asked afresh" in teacher.text and in_room(school.teacher)["2"].questions[0].id == SUM.id
    teacher.click("Ask it afresh")
    (question,) = in_room(school.teacher)["2"].questions
    assert question.id != SUM.id
    assert "6 + 8" in ada.wait().text and "Not yet" not in ada.text
    assert "Right." in ada.submit(answer="14").text


def test_the_hold_stays_on_its_step(school):
    school.set(hold=4)
    teacher = desk(school).click("Warm up")
    assert school.teacher.call("GET")["settings"]["hold"] == 3
    teacher.click("Roll thousands")
    assert school.teacher.call("GET")["settings"]["hold"] == 2


def test_a_link_is_brought_into_a_room_which_keeps_one_step_at_least(school):
    teacher = desk(school).submit(link=only(3, "grid").link("https://site.example/"))
    assert "at least one step" in teacher.click("List every roll").text
    assert in_room(school.teacher)["3"] == only(3, "grid")
    assert not in_room(school.open())["3"]
    teacher.click("Undo all changes", "Undo them all")
    assert not in_room(school.teacher)["3"]


def test_only_the_teacher_tailors(school):
    with pytest.raises(Refused, match="Only the teacher"):
        school.join("Ada").call("POST", "tailorings", {"tailoring": only(1, "explain").packed()})
