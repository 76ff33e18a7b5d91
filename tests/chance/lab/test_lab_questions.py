import json
from fractions import Fraction

import pytest

from oddice import Space, die
from oddice.base import packing
from oddice.base.errors import InvalidInput
from oddice.chance.lab.experiment import Experiment
from oddice.chance.lab.gallery import FIRST, gallery
from oddice.chance.lab.menus import Clause, Menus
from oddice.chance.lab.question import Question, Statement
from oddice.chance.lab.recognising import question_of
from oddice.chance.lab.things import Bag, Cards, Coins, Dice
from tests.helpers import lab_questions
from tests.helpers.paths import ROOT

STORED = ROOT / "tests/fixtures/chance-lab-v1.json"


def run(python):
    *lines, last = python.splitlines()
    exec("\n".join(lines), names := {})
    return eval(last, names)


def said(question):
    return question.asked.said(question.menus)


def test_a_question_is_the_same_in_its_link_its_python_and_its_event():
    answered = 0
    for question in map(lab_questions.question, range(60)):
        assert Question.read(question.fragment) == question
        if (chance := Experiment.of(question).answer.chance) is not None:
            answered += 1
            assert run(question.python()) == chance, question.python()
            again = question_of(question.event, question.condition)
            assert Experiment.of(again).answer.chance == chance
    assert answered > 40


def test_the_gallery_has_the_known_answers():
    chances = [Experiment.of(one).answer.chance for one in gallery().values()]
    known = "1/6 7/18 5/14 4/13 155/1296 540/4651 11/36 1/18 671/1296 1/8 1/3"
    assert chances[:-1] == list(map(Fraction, known.split()))
    assert round(float(chances[-1]), 4) == 0.5073


def test_links_of_the_first_version_still_open():
    links = json.loads(STORED.read_text("utf-8"))["links"]
    assert len(links) > 20
    for link, chance in links.items():
        assert run(Question.read(link).python()) == Fraction(chance)


def link_to(data, version=1):
    return "#q=" + packing.pack(version, json.dumps(data).encode())


DICE, NONE = [Dice(6, 2).data], [[], False]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (FIRST.fragment[:-9], "damaged"),
        ("#q=", "damaged"),
        (link_to(7), "damaged"),
        (link_to([DICE, NONE, NONE]), "damaged"),
        (link_to([DICE, [[["total", "==", "13", ""]], False], NONE]), "damaged"),
        (link_to([DICE, [[["print(1)", "==", "7", ""]], False], NONE]), "damaged"),
        (link_to([DICE, [[["total", "==", "7", ""]] * 4, False], NONE]), "damaged"),
        (link_to([" " * 100_000]), "damaged"),
        (link_to([], version=2), "newer"),
        (FIRST.fragment + "a" * 4000, "too long"),
    ],
    ids=range(10),
)
def test_a_bad_link_is_refused(link, words):
    with pytest.raises(InvalidInput, match=words):
        Question.read(link)


def test_the_menus_offer_only_what_makes_sense():
    assert list(Menus([Dice()]).subjects) == ["dice 1"]
    assert list(Menus([Cards(2)]).subjects) == ["count", "cards 1", "cards 2"]
    assert "inverted" in Menus([Dice(6, 2)]).subjects
    assert "inverted" not in Menus([Dice(6), Dice(8)]).subjects
    mixed = Menus([Dice(), Coins()])
    assert "total" not in mixed.subjects
    assert list(mixed.relations(Clause("coins 1"))) == ["==", "!="]
    assert Menus([Dice(6, 5)]).values(Clause("inverted", "==")).numbers == range(1, 21)


def test_a_question_keeps_what_still_makes_sense_when_the_things_change():
    assert said(FIRST.about([Dice(6, 3)])) == "the total is at least 10"
    assert said(FIRST.about([Dice(4, 2)])) == "the total is at least 8"
    assert FIRST.about([Coins(), Dice(6, 2)]).event.chance == Fraction(1, 6)
    assert said(FIRST.about([Bag({"red": 1, "blue": 2})])) == "the counter is red"


def test_an_event_from_code_is_found_in_the_menus_if_they_can_say_it():
    s = Space(die(6), times=2)
    event = (~(s.sum() < 10) & (s[0] % 2 == 0)).named("mine")
    assert said(question_of(event)) == "the total is at least 10 and the first die is even"
    assert question_of(s.sum() >= 13) is None
    assert question_of((s[0] == 1) & ((s[1] == 2) | (s[1] == 3))) is None


def test_three_named_cards_are_counted_at_once():
    hearts = tuple(Clause(f"cards {n}", "==", "hearts") for n in (1, 2, 3))
    question = Question((Cards(5),), Statement(hearts))
    assert Experiment.of(question).answer.chance == Fraction(13 * 12 * 11, 52 * 51 * 50)


def test_a_question_without_an_answer_says_why_in_plain_words():
    clauses = Clause("inverted", "even"), Clause("alike", "odd"), Clause("total", "even")
    big = Experiment.of(Question((Dice(365, 30),), Statement(clauses))).answer
    assert big.chance is None and "Use fewer things" in big.why_not
    never = Question(FIRST.things, FIRST.asked, Statement((Clause("total", ">", "12"),)))
    assert "can never happen" in Experiment.of(never).answer.why_not
