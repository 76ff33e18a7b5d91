"""A key of 1.125 is a decimal once it is stored, whoever reads it."""

import json

import pytest

from oddice.base.catalogues import named
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.course.own_questions import OwnQuestion
from oddice.course.sealed import Withheld
from oddice.widgets.lessons.tailor import Tailor
from tests.helpers.user import User


def saving(key, language, button):
    return User(Tailor(), languages=[language]).click(button).submit(prompt="Q?", answer=key)


def test_it_is_taken_only_where_decimals_have_a_point():
    assert "Answer: 1.125" in saving("1.125", "en", "A number").text
    assert "two ways" in saving("1,125", "en", "A number").text
    assert "dos " in saving("1.125", "es", "Un número").page.select_one("[role=alert]").get_text()


@pytest.mark.parametrize(("language", "shown"), [("en", "1.125"), ("fr", "1,125"), ("es", "1,125")])
def test_it_means_the_same_in_every_language(language, shown):
    with speaking(named(language)):
        question = OwnQuestion("own-a", "number", "Q?", "1.125").asked()
        assert all(question.mark(text).right for text in ("9/8", "1.125", "1,125"))
        assert not question.mark("1125").right
        told = Withheld("Q?", answer=json.loads(json.dumps(question.key)))
        assert local(question.key) == local(told.key) == shown
