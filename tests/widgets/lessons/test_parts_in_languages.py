"""Experiments, predictions and pooled pictures follow the page's language, and store no words."""

import json
import re

from oddice.base.catalogues import named
from oddice.base.language import speaking
from oddice.base.markup import join
from oddice.base.messages import local
from oddice.course.lessons import pools
from oddice.sheets.rolls import ClassRolls, Record
from oddice.widgets import lessons as parts
from oddice.widgets.lessons.views.findings import Findings
from tests.helpers.learner import at, own, reloaded, stored, words
from tests.helpers.user import User


def test_a_prediction_made_in_french_is_stored_by_its_place_and_reopens_in_spanish():
    user = at(6, "predict", "fr").click("Garder le 13", "Valider")
    assert stored(user, "prediction") == [{"option": 1}]
    assert "Guardar el 13: vale más" in words(reloaded(user, 6, "es"))


def test_a_show_of_hands_reopens_in_another_language():
    user = at(6, "predict", "en").submit(hands0="1", hands1="12", hands2="")
    shown = words(reloaded(user, 6, "es"))
    assert "(1 voto); Guardar el 13: vale más (12 votos); Da igual (0 votos)" in shown


def test_a_number_and_a_drawing_reopen_in_another_language():
    drawn = at(2, "predict").submit(bar8="5", bar9="5", bar10="5", bar11="1")
    assert "máximo en 8, 9 y 10" in reloaded(drawn, 2, "es").widget._html
    flat = at(2, "predict").submit(**{f"bar{n}": "3" for n in range(1, 21)})
    assert "todos equiprobables" in reloaded(flat, 2, "es").widget._html
    typed = User(own(parts.NumberPrediction("?"))).submit(guess="12.5")
    assert "12,5" in typed.reopened(own(parts.NumberPrediction("?")), languages=["es"]).text


def test_an_authors_option_is_not_taken_for_a_message():
    def lesson():
        return own(parts.ChoicePrediction("?", ["Check", "Other"]))

    user = User(lesson()).click("Check", "Lock it in").reopened(lesson(), languages=["es"])
    assert user.page.select_one(".od-verdict strong").text == "Check"


def test_an_experiment_keeps_its_rolls_when_the_language_changes():
    user = at(6, "experiment", "en").click("Roll 1", "Roll 10")
    mean = re.search(r"or (\d)\.(\d\d) a roll", words(user))
    user.deliver({"kind": "language", "languages": ["fr"]})
    assert "Lancer n° 11." in words(user)
    assert f"soit {mean[1]},{mean[2]} par lancer" in words(user)
    assert "Lancer ×5 000" in words(user)


def test_a_lessons_players_are_named_in_the_pages_language_after_a_reload():
    user = at(8, "play", "en").click("Roll")
    shown = words(reloaded(user, 8, "es"))
    assert "Óptimo" in shown
    assert "Optimal" not in shown


def test_a_pooled_picture_spells_its_numbers_in_the_language():
    sample = {"all": [[5, 120], [13, 70], [9, 810]]}
    with speaking(named("fr")):
        pooled = pools("6")[1].draw([sample], True)
        shown = join(pooled.picture, pooled.findings)
    assert "0,60 pour la case 5" in shown
    assert ">0,5<" in shown
    assert not re.search(r">[^<]*\d\.\d", shown)


def test_the_verdict_on_a_classs_dice_is_translated_after_it_was_saved():
    records = [Record(1, "", (2, 3, 5, 5, 6), 5)] * 12
    found = Findings.of(ClassRolls(records))
    again = Findings.read(json.loads(json.dumps(found.written())))
    with speaking(named("es")):
        assert join(again.render()) == join(found.render())
        assert local(again.words) != found.words
