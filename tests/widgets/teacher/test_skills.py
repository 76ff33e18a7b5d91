"""The teacher's view of a class's practice."""

import io

import openpyxl
import pytest

import oddice
from oddice.base.errors import InvalidInput
from oddice.base.markup import join
from oddice.course.skills import Asked
from oddice.practice import SKILLS
from oddice.practice.mistaken import Mistaken
from oddice.practice.work.class_skills import LATELY, slip_of
from oddice.practice.work.hand_ins import hand_in
from oddice.practice.work.history import History
from oddice.rooms.class_practice import ClassPractice
from oddice.rooms.client import DirectRoom
from oddice.rooms.limits import Refused
from oddice.rooms.requests import skills
from oddice.widgets import Projector
from tests.helpers import practising
from tests.helpers.practising_class import Practiser
from tests.helpers.user import User, downloaded, drop, table

SKILL = "single-event"
TITLE = SKILLS[SKILL].title


def cells(teacher):
    found = teacher.wait().page.select(".od-skills-grid td > button")
    return {one["aria-label"]: one.text for one in found}


@pytest.fixture
def one_question(group, monkeypatch):
    """Every round asks the same, so a first miss is the same slip for everyone."""
    monkeypatch.setattr(practising.rounds, "new_seed", lambda: 7)


def first_miss(student):
    return History(student.practise(SKILL, "-", 2).log).attempts[-1]


def test_the_grid_follows_the_class_and_forgets_work_that_is_cleared(group):
    ada, ben = map(group.join, ("Ada", "Ben"))
    teacher = group.desk()
    assert cells(teacher) == {}
    ada.practise(SKILL, "+++", 2)
    ben.practise(SKILL, "-")
    secure = {f"Ada, {TITLE}: Secure · Stretch": "★3"}
    assert cells(teacher) == secure | {f"Ben, {TITLE}: Under way · Support": "◐1"}
    group.teacher.call("DELETE", f"work/{ben.id}")
    assert cells(teacher) == secure
    assert not teacher.page.select(".od-slips li")
    group.teacher.call("DELETE", f"students/{ada.id}")
    assert cells(teacher) == {}


def test_a_tap_shows_a_students_attempts_and_hidden_names_stay_hidden(group):
    missed = first_miss(group.join("Ada"))
    group.teacher.call("PATCH", "", {"names_hidden": True})
    teacher = group.desk(f"Student 1, {TITLE}")
    opened = teacher.page.select_one(".od-opened").get_text(" ")
    assert f"The mistake: {slip_of(missed)}" in opened
    assert f"Answer: {missed.question.spelled(missed.key)}" in opened
    assert "Ada" not in teacher.widget._html
    assert "Ada" not in teacher.click("Set practice", TITLE, "Practise now").widget._html


def test_a_hand_in_joins_a_students_own_practice_until_it_is_removed(group):
    group.join("Ada").practise(SKILL, "+", 2)
    log = practising.practise(practising.new_log(), SKILL, "++", 2)
    log.add("name", name="Ada")
    teacher = drop(group.desk("Gradebook"), hand_in(log).to_json().encode()).click("Practice")
    assert list(cells(teacher).values()) == ["★3"]
    teacher.click("Ada, ", "Remove their hand-ins", "Yes, remove it")
    assert list(cells(teacher).values()) == ["◐1"]
    assert not teacher.action("Remove their hand-ins")


def test_a_mistake_counts_students_and_only_lately(group, one_question, monkeypatch):
    ada, ben = map(group.join, ("Ada", "Ben"))
    slip = slip_of(first_miss(ada))
    first_miss(ben)
    teacher = group.desk()
    assert teacher.page.select_one(".od-slips li").div.div.text == f"{slip}{TITLE} · 2 students"
    seeds = iter(range(100, 1000, 100))
    monkeypatch.setattr(practising.rounds, "new_seed", seeds.__next__)
    ada.practise(SKILL, "+" * (LATELY - 1), 2)
    assert "2 students" in teacher.wait().text
    ada.practise(SKILL, "+", 2)
    assert f"{TITLE} · 1 student" in teacher.wait().text


def test_one_tap_projects_a_question_like_it_which_she_reveals_in_stages(group, one_question):
    missed = first_miss(group.join("Ada"))
    teacher = group.desk("Project: ")
    key = group.teacher.call("GET", "desk")["projector_key"]
    room = DirectRoom(group.teacher.server, group.code, key, group.ask)
    wall, mistaken = User(Projector(room)), Mistaken.read(room.call("GET", "projector")["item"])
    question = mistaken.asked.question
    assert (mistaken.slip, question.wording != missed.wording) == (missed.slip, True)

    def shown():
        html = wall.wait().widget._html
        assert "Ada" not in html
        texts = "A common mistake", mistaken.reply, question.working.steps[0].text
        return [str(join(text)) in html for text in texts]

    assert shown() == [False, False, False]
    teacher.click("Reveal the mistake")
    assert shown() == [True, False, False]
    teacher.click("Reveal its cause")
    assert shown() == [True, True, False]
    teacher.click("Begin the working")
    assert shown()[2]
    teacher.click("Another like it")
    assert room.call("GET", "projector")["item"] != mistaken.code
    assert shown()[:2] == [False, False]
    for item in ("", "venn 2 x y", f"{SKILL} 2 7 no-such-slip"):
        group.teacher.call("PATCH", "projector", {"item": item})
        assert "Your teacher is choosing one." in wall.wait().text


@pytest.mark.parametrize("skill", SKILLS)
def test_the_projected_answer_is_one_that_the_slip_gives(skill):
    asked = Asked(skill, 2, 0)
    slip = practising.judged(asked.question.mark(str(next(iter(asked.question.mistakes)))))["slip"]
    mistaken = Mistaken.like(asked, slip)
    assert practising.judged(mistaken.asked.question.mark(str(mistaken.wrong)))["slip"] == slip


def test_practice_is_read_in_parts_and_then_only_what_is_new(group, monkeypatch):
    monkeypatch.setattr(skills, "AT_ONCE", 4)
    ada, sizes, practice = group.join("Ada").practise(SKILL, "++++"), [], ClassPractice()

    def call(method, path):
        reply = group.teacher.call(method, path)
        sizes.append(len(reply["records"]))
        return reply

    assert practice.read(call)[ada.id].standings[SKILL].marks == 4
    ada.practise(SKILL, "+")
    assert practice.read(call)[ada.id].standings[SKILL].marks == 5
    assert sizes == [4, 4, 1, 2]
    with pytest.raises(Refused):
        ada.seat.call("GET", "skills/0")


def test_exports_hold_standings_homework_and_attempts_as_text(group):
    student = group.join("=1+1")
    group.set("homework", SKILL)
    student.practise(SKILL, "++++-", 2)
    teacher = group.desk()
    (line,) = table(teacher, "Skills (CSV)")
    facts = [line[name] for name in ("Student", TITLE, "Tree diagrams", "Homework marks")]
    assert facts == ["'=1+1", "Secure · Stretch", "New", "4"]
    book = openpyxl.load_workbook(io.BytesIO(downloaded(teacher.click("Gradebook"), "Everything")))
    assert (book["Practice"]["A2"].value, book["Practice"]["A2"].data_type) == ("=1+1", "s")
    assert [row[6].value for row in book["Practice"]] == ["Mark", 1, 1, 1, 1, 0]
    assert book["Mistakes"]["C2"].value == 1


def test_a_rooms_skills_are_a_frame_which_its_file_carries_with_the_homework(school, tmp_path):
    room = school.teacher
    school.set(homework={"skills": [SKILL], "level": None, "since": 0})
    Practiser(school.join("Ada")).practise(SKILL, "+++", 2).practise("tree", "-")
    school.join("Ben")
    room.save(tmp_path / "room.oddice")
    moved = oddice.restore_room(school.url, tmp_path / "room.oddice")
    frame = moved.skills()
    assert list(frame.columns) == list(SKILLS)
    assert frame.loc["Ada", [SKILL, "tree", "venn"]].tolist() == ["secure", "under way", "new"]
    assert moved.skills("marks")[SKILL].to_dict() == {"Ada": 3, "Ben": 0}
    assert moved.call("GET")["settings"]["homework"] == room.call("GET")["settings"]["homework"]
    with pytest.raises(InvalidInput, match="level"):
        room.skills("height")
