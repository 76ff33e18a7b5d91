"""Lessons as a teacher has tailored them."""

from oddice.chance.lab.gallery import gallery
from oddice.course.own_questions import OwnQuestion
from oddice.course.tailoring import Tailoring
from oddice.course.tailoring.additions import AddedLab, AddedSkill
from oddice.course.work.outline import outline
from oddice.widgets import TeacherRoom
from oddice.widgets.lessons import guided
from tests.helpers.user import User

NUMBER = OwnQuestion("own-n", "number", "How many?", "12.5")
CHOICE = OwnQuestion("own-c", "choice", "Which?", "Blue", ("Red", "Blue"))
WRITTEN = OwnQuestion("own-w", "written", "Why?", "The model answer.")
QUIZ = Tailoring(2, questions=(NUMBER, CHOICE, WRITTEN))


SUM = OwnQuestion("own-sum", "number", "What is <b>6 + 7</b>?", "13", after="warm-up")


def only(lesson, *kept, questions=()):
    every = {step.id for step in outline(Tailoring(lesson))}
    return Tailoring(lesson, frozenset(every - set(kept)), questions)


def follow(tailoring, **hello):
    return User(guided(tailoring.lesson), fragment=f"#t={tailoring.packed()}", **hello)


def tailor(school, tailoring):
    school.teacher.call("POST", "tailorings", {"tailoring": tailoring.packed()})


def desk(school):
    return User(TeacherRoom(school.teacher)).click("Tailor")


SKILL = AddedSkill("own-skill", "expected-count", 2)
TWO_REDS = AddedLab("own-lab", gallery()["Two reds from the bag"].fragment)
