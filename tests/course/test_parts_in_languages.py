"""Experiments, predictions and pooled pictures follow the page's language, and store English."""

import json
import re

import pytest

from oddice.classroom.records import ClassRolls, Record
from oddice.course import predicted
from oddice.course.pools import pools
from oddice.drawing.markup import join
from oddice.text.catalogues import named
from oddice.text.language import speaking
from oddice.text.messages import local, tr
from oddice.widgets import lessons as parts
from oddice.widgets.lessons.findings import Findings
from tests.widgets.user import User


def at(number, id, language, **work):
    lesson = parts.guided(number)
    ids = list(lesson.titles)
    place = {"at": ids.index(id), "reached": ids.index(id), "steps": ids}
    saved = {"version": 2, "seed": 1, "parts": work, **place}
    return User(lesson, saved=saved, languages=[language])


def reloaded(user, number, language):
    saved = json.loads(json.dumps(user.stored))
    return User(parts.guided(number), saved=saved, languages=[language])


def words(user):
    return " ".join(user.text.split())


def test_a_prediction_made_in_french_is_stored_in_english_and_reopens_in_spanish():
    user = at(6, "predict", "fr").click("Garder le 13", "Valider")
    assert "Keep 13: it is worth more" in json.dumps(user.stored)
    assert "Guardar el 13: vale más" in words(reloaded(user, 6, "es"))


def test_a_show_of_hands_reopens_in_another_language():
    user = at(6, "predict", "en").submit(hands0="1", hands1="12", hands2="")
    shown = words(reloaded(user, 6, "es"))
    assert "(1 voto); Guardar el 13: vale más (12 votos); Da igual (0 votos)" in shown


@pytest.mark.parametrize(
    ("stored", "spanish"),
    [
        ("tallest at 8, 9 and 10", "máximo en 8, 9 y 10"),
        ("all equally likely", "todos equiprobables"),
        ("12.5", "12,5"),
        ("Less likely", "Menos probable"),
        ("Check", "Check"),
        ("{n} of 3 (2 votes) or so", "{n} of 3 (2 votes) or so"),
        ("", ""),
    ],
)
def test_only_our_own_words_are_read_back(stored, spanish):
    text = predicted.read_back(stored, [tr("Less likely")])
    with speaking(named("es")):
        assert (text, local(text)) == (stored, spanish)


def test_an_experiment_keeps_its_rolls_when_the_language_changes():
    user = at(6, "experiment", "en").click("Roll 1", "Roll 10")
    mean = re.search(r"or (\d)\.(\d\d) a roll", words(user))
    user.deliver({"kind": "language", "languages": ["fr"]})
    assert "Lancer n° 11." in words(user)
    assert f"soit {mean[1]},{mean[2]} par lancer" in words(user)
    assert "Lancer ×5 000" in words(user)


def test_an_authors_own_verb_still_labels_the_buttons():
    class Spins(parts.Experiment):
        verb = "Spin"

    spins = Spins()
    assert spins.todo == "Press “Spin 1”."
    assert Spins(sizes=[1], need=1000).todo == "Spin 1,000 more first."
    assert "Spin 10<" in join(spins.buttons())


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
    found = Findings.of(ClassRolls(records, notes=["Row 3."]), "")
    again = Findings.restored(json.loads(json.dumps(found)))
    with speaking(named("es")):
        assert join(again.render()) == join(found.render())
        assert local(again.words) != found.words
