"""An event's words are put together from phrases, which must fit whatever the gender."""

import re

import pytest

from oddice import Space, die
from oddice.base.catalogues import named
from oddice.base.language import speaking
from oddice.base.messages import local

DICE, COINS = Space(die(6), times=3), Space(["H", "T"], times=3)
SAID = [
    (
        COINS[0] == COINS[1],
        "la première pièce a la même valeur que la deuxième pièce",
        "la primera moneda tiene el mismo valor que la segunda moneda",
    ),
    (DICE.count(6) >= 1, "au moins un 6", "al menos un 6"),
    (DICE.count(6) == 2, "exactement 2 fois le 6", "exactamente 2 seises"),
    (COINS.count("H") >= 1, "au moins une fois H", "al menos una vez H"),
    (COINS[0] == "H", "la première pièce donne H", "la primera moneda da H"),
    (DICE.inverted() % 2 == 0, "la somme inversée est un nombre pair", "la suma invertida es par"),
    (DICE.sum() < 7, "le total vaut moins de 7", "el total es menor que 7"),
    (
        DICE[0] > DICE[1],
        "le premier dé vaut plus que le deuxième dé",
        "el primer dado es mayor que el segundo dado",
    ),
]
UNCONTRACTED = {"fr": r"\b(de|à) les?\b|\b(de|que|le|la) [aeiou]", "es": r"\b(de|a) el\b"}


def said(event, code):
    with speaking(named(code)):
        return local(event.describe())


@pytest.mark.parametrize(("event", "french", "spanish"), SAID)
def test_an_event_reads_well_in_french_and_spanish(event, french, spanish):
    assert (said(event, "fr"), said(event, "es")) == (french, spanish)


@pytest.mark.parametrize("code", UNCONTRACTED)
def test_no_phrase_leaves_an_article_that_should_be_contracted(code):
    x, y = DICE.sum(), DICE.highest(2)
    for one in (x, x % y, x // y, abs(x - y), DICE.count({5, 6}), DICE.most_alike()):
        events = (
            one == y,
            one < y,
            one >= y,
            one > y,
            one <= y,
            ~one.isin(range(2, 9)),
            one % 3 == 0,
        )
        for words in (said(event, code) for event in events):
            assert "the" not in words.split() and not re.search(UNCONTRACTED[code], words), words
