"""Inverted Dice and the dice tools in French and Spanish."""

from base64 import b64decode

import pytest

from oddice import inverted, widgets
from oddice.base import catalogues
from oddice.base.errors import IllegalMove
from oddice.base.language import speaking
from oddice.base.messages import tr
from oddice.drawing.dice import die
from oddice.inverted import SPRINT, Card, Game, Rules
from oddice.inverted.rules import read_boxes
from tests.helpers.user import User, switch


def text(user):
    return " ".join(user.text.split())


def test_a_hint_follows_a_switch_in_the_middle_of_a_turn():
    game = Game(["Ada"], cards=[Card(scored=range(1, 19))]).play("roll 1 1 1 4 6")
    user = User(widgets.InvertedDice(game), languages=["fr"]).click("Indice", "Dé 5")
    best = f"{inverted.advise(game.card, game.dice)[0].value:.2f}".replace(".", ",")
    assert "Ada, la case 10 est prise." in text(user)
    assert f"Garder 1 1 1 {best} aucune" in text(user)
    assert f"Guardar 1 1 1 {best} nada" in text(switch(user, "es"))
    assert user.action("Tirar 1 dado")


def test_the_help_is_drawn_again_for_each_language():
    user = User(widgets.InvertedDice(Game(["Ada"], rules=SPRINT)))
    assert "The card has only boxes 3, 6, 9, 12 and 15." in text(user)
    assert "La feuille n’a que les cases 3, 6, 9, 12 et 15." in text(switch(user, "fr"))
    assert "La partida dura 5 rondas." in text(switch(user, "es"))


def test_a_tutors_warning_on_view_follows_a_switch():
    game = Game(["Ada"], cards=[Card(scored=range(1, 19))]).play("roll 1 1 1 1 1")
    user = User(widgets.InvertedDice(game)).click("Tutor", "Die 1", "Reroll 1 die")
    assert "Rethink?" in text(user)
    assert "en moyenne. Tu veux y réfléchir ?" in text(switch(user, "fr"))


@pytest.mark.parametrize(
    ("answer", "reply"),
    [("16", "es lo que muestran los dados"), ("99", "No del todo."), ("5", "¡Correcto!")],
)
def test_a_saved_reply_comes_back_in_the_pages_language(answer, reply):
    first, second = (widgets.Explainer([2, 3, 5, 5, 6], practice=True) for _ in range(2))
    User(first).submit(result=answer)
    saved = first._panel.snapshot()
    assert saved[2][3] == int(answer)
    second._panel.restore(saved)
    assert reply in text(User(second, languages=["es"]))


def test_a_copy_that_holds_its_reply_in_english_keeps_its_dice_and_score():
    saved = [True, [[1, 1, 1, 1, 1], 3], [[2, 3, 5, 5, 6], 4, True, "Right!"]]
    page = text(User(widgets.Explainer(), saved=saved, languages=["es"]))
    assert "El resultado es 5." in page and "Aciertos: 4" in page and "Right!" not in page


def test_the_labs_numbers_and_headings_follow_the_language():
    lab = widgets.DiceLab(seed=1)
    user = User(lab, languages=["fr"]).click("Lancer ×10\N{NO-BREAK SPACE}000")
    assert "10 000 lancers." in text(user)
    assert "Moyenne 8,44" in text(user)
    data = b64decode(user.click("Effectifs (CSV)").widget._signal["download"]["data"])
    assert data.decode("utf-8-sig").startswith("résultat;effectif;probabilité exacte")
    assert list(lab.to_frame()) == ["result"]


def test_an_illegal_move_is_a_message_and_still_its_english():
    with pytest.raises(IllegalMove, match="only after a second roll that fails") as refusal:
        Game(rules=Rules(rolls=2)).play("roll 1 2 3 4 5").play("cross 3")
    language = catalogues.named("fr")
    assert "deuxième lancer" in "".join(str(refusal.value).parts(language))


def test_a_labelled_die_is_not_kept_in_the_first_language_drawn():
    label = tr("A die showing {face}.", face=3)
    assert "A die showing 3." in die(3, label=label)
    with speaking(catalogues.named("fr")):
        assert "Un dé qui montre 3." in die(3, label=label)


@pytest.mark.parametrize("typed", ["6 à 8, 20", "6 a 8; 20", "6 al 8 20", "6 to 8, 20"])
def test_a_run_of_boxes_is_read_in_each_language(typed):
    assert read_boxes(typed) == {6, 7, 8, 20}
