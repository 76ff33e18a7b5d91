"""A student at a lesson, outside any room."""

from oddice.course.lessons import steps
from oddice.course.questions import Question
from oddice.course.work.records import now
from oddice.widgets import lessons as parts
from tests.helpers.user import User


def device():
    """One whose visitor always gets the same variants."""
    return {"visitor": "visitor-1"}


def own(*content, **options):
    """A lesson of one step."""
    lesson = parts.Lesson("own", "Mine", guided=True)
    lesson.step("Task", *content, id="task", **options)
    return lesson


def keys(number):
    """Of a lesson's questions, by their steps, but for its last check."""
    asked = ((step.id, one) for step in steps(number) for one in step.content)
    return {id: one.key for id, one in asked if isinstance(one, Question) and id != "check-3"}


def turn_to(user, id):
    progress = user.widget._progress
    progress.go(progress.ids.index(id))
    return user.deliver({"kind": "show"})


def at(number, id, language="en", **batches):
    """At that step of the course. `roll_few=[20]` has first rolled 20 times in `roll-few`."""
    user = User(parts.guided(number), device(), languages=[language])
    for key, sizes in batches.items():
        for place, size in enumerate(sizes):
            part(user, key.replace("_", "-")).add("batch", size=size, seed=[1, 0, place])
    return turn_to(user, id)


def reloaded(user, number, language="en"):
    return user.reopened(parts.guided(number), languages=[language])


def part(user, key="task"):
    return next(one for one in user.widget._progress.parts if one.key == key)


def work(user):
    return user.widget._progress.hand_in()


def marks(user):
    return work(user).mark[:2]


def stored(user, *kinds):
    """The data of the device's records of these kinds, oldest first."""
    records = (item["record"] for item in user.shelf.values() if "record" in item)
    return [one[7] for one in sorted(records, key=lambda one: one[6]) if one[5] in kinds]


def wait_for_the_clock(user):
    """A test is quicker than a record's clock, and what another tab does next must come later."""
    while now() <= user.widget._progress.log.records[-1].time:
        pass


def words(user, within=None):
    page = user.page.select_one(within) if within else user.page
    return " ".join(page.get_text(" ").split())


def teacher(shelf=None, faces=False):
    lesson = parts.Lesson("own", "Mine", guided=True)
    lesson.step("Data", parts.ClassData(faces=faces))
    return User(lesson, shelf)


NUMBER = parts.Number("How many?", 73519, mistakes={5: "Too few."}, solution="WORKING")


def lesson_with(*content, guided=True):
    lesson = parts.Lesson("computed", "A lesson", guided=guided)
    lesson.step("Ask", *content, id="ask")
    lesson.step("End", "That is all.")
    return lesson
