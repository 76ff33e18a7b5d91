"""What holds for every skill, level and language. `QUESTIONS=2000` tries more seeds."""

import os
import re
from collections import Counter
from functools import cache

import pytest

from oddice import practice
from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.markup import join
from oddice.base.messages import local
from oddice.course.making.skill import slip_in
from oddice.course.questions import Choice, Number

SEEDS = range(int(os.environ.get("QUESTIONS", 150)))
LOOKED_AT = len(SEEDS) // 12
"""Workings and pictures take longer, so fewer are tried. They still include every setting."""
every_level = pytest.mark.parametrize(
    ("skill", "level"), [(skill, level) for skill in practice.SKILLS for level in (1, 2, 3)]
)


@cache
def questions(skill, level):
    return [practice.question(skill, level, seed) for seed in SEEDS]


@every_level
def test_a_level_has_a_hundred_questions_in_three_settings_or_more(skill, level):
    assert 3 <= len(set(practice.SKILLS[skill].settings[level])) <= LOOKED_AT
    assert len(set(map(_in_any_order, questions(skill, level)))) >= 100


def _in_any_order(question):
    """Shuffling its options makes no new question."""
    asked, _, options = question.wording.partition(" Choose one: ")
    assert bool(options) == isinstance(question, Choice)
    return asked, frozenset(options.split(" | "))


@every_level
def test_no_answer_and_no_option_is_a_favourite(skill, level):
    made = questions(skill, level)
    answers = Counter(one.answer for one in made if isinstance(one, Number))
    assert 3 * max(answers.values(), default=0) <= answers.total()
    choices = [one for one in made if isinstance(one, Choice)]
    for count in {len(one.options) for one in choices}:
        places = Counter(
            list(one.options).index(one.answer) for one in choices if len(one.options) == count
        )
        fair = places.total() / count
        assert max(places.values()) <= fair + 3 * fair**0.5


@every_level
def test_the_key_is_right_and_each_mistake_gets_the_reply_that_names_its_slip(skill, level):
    slips = practice.SKILLS[skill].slips
    assert len({slip.id for slip in slips}) == len(slips)
    for one in questions(skill, level)[: 2 * LOOKED_AT]:
        assert one.mark(one.key).right, one.wording
        assert one.hint
        assert one.mistakes, one.wording
        for wrong, reply in one.mistakes.items():
            verdict = one.mark(str(wrong))
            assert (verdict.right, verdict.reply) == (False, reply), one.wording
            assert slip_in(verdict) in slips, one.wording


@every_level
def test_the_working_ends_at_the_answer(skill, level):
    for one in questions(skill, level)[:LOOKED_AT]:
        assert one.working.steps, one.wording
        if isinstance(one, Number):
            assert one.working.answer == one.answer, one.wording


@every_level
def test_a_question_reads_whole_and_its_key_is_right_in_every_language(skill, level):
    for one in questions(skill, level)[: len(practice.SKILLS[skill].settings[level])]:
        said = set()
        for language in map(catalogues.named, catalogues.offered()):
            with speaking(language):
                texts = [one.wording, one.hint, *one.mistakes.values(), *one.working.lines]
                words = " ".join(map(local, texts))
                assert not re.search(r"[{}]|Fraction\(|None|\d[.,]\d{7}", words), words
                assert isinstance(one, Choice) or one.mark(local(one.key)).right, words
                assert "Blank" not in join(one.printed(), one.printed_key())
                said.add(local(one.wording))
        assert len(said) == len(catalogues.offered()), one.wording
