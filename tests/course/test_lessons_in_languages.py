"""Lessons and their papers, in another language than they were written in."""

import pytest
from bs4 import BeautifulSoup

from oddice.app.pages import papers
from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.course.lessons import lesson_2_fair_die as fair_die
from oddice.course.lessons import plans, steps
from oddice.course.questions import Choice, Number, OneOf, Question
from oddice.drawing.prose import plain
from tests.helpers import made_up
from tests.helpers.learner import at, reloaded, stored, work


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    path = tmp_path_factory.mktemp("language") / "made-up.po"
    path.write_bytes(made_up.catalogue())
    return catalogues.read(path)[0]


def questions(number):
    shown = (item for step in steps(number) for item in step.content)
    for item in (*shown, *plans()[number].worksheet):
        versions = item.versions if isinstance(item, OneOf) else [item]
        yield from (one for one in versions if isinstance(one, Question))


@pytest.mark.parametrize("number", plans())
def test_no_version_of_a_question_is_left_in_english(number, marked):
    for question in questions(number):
        texts = [question.wording, question.hint, question.solution, question.key]
        if isinstance(question, Choice):
            texts += [*question.options, *question.options.values()]
        if isinstance(question, Number):
            texts += [question.unit, *question.mistakes.values()]
        with speaking(marked):
            said = " ".join(local(plain(text)) for text in texts if "$" not in text)
        assert not made_up.unmarked(said), said


def test_no_paper_is_left_in_english(marked):
    for route, draw in papers.pages().items():
        with speaking(marked):
            paper = BeautifulSoup(draw("/"), "html.parser").select_one(".od-paper")
        labels = [element["aria-label"] for element in paper.select("[aria-label]")]
        for formula in paper.select("math"):
            formula.decompose()
        assert not made_up.unmarked(" ".join([paper.get_text(" "), *labels])), route


@pytest.mark.parametrize("code", catalogues.BUILT_IN)
@pytest.mark.parametrize("number", plans())
def test_a_key_as_it_is_printed_is_marked_right_and_options_stay_apart(number, code):
    with speaking(catalogues.named(code)):
        for question in questions(number):
            if isinstance(question, Number):
                assert question.mark(local(question.key)).right, question.prompt
            if isinstance(question, Choice):
                assert len({local(one) for one in question.options}) == len(question.options)


def test_a_choice_made_in_french_is_stored_by_its_place_and_read_in_spanish():
    student = at(1, "quicker", "fr").click("Additionner les faces")
    assert "Il manque cinq faces" in student.text
    assert stored(student, "try") == [{"variant": 0, "option": 0, "right": False}]

    later = reloaded(student, 1, "es")
    assert (
        later.page.select_one(".od-options [aria-pressed=true]").text == "Sumar las caras ausentes"
    )
    assert "Faltan cinco caras" in later.text
    (attempt,) = work(later).answers[1].attempts
    with speaking(catalogues.named("es")):
        assert (attempt, local(attempt)) == ("Add the missing faces", "Sumar las caras ausentes")


def test_a_solutions_decimals_follow_the_language():
    with speaking(catalogues.named("fr")):
        assert local(fair_die.frequency(9, 6, 40).solution) == "$6/40$ = 0,15."
        assert local(fair_die.estimate(9, 600).solution).startswith("0,12 × 600 = 72.")
