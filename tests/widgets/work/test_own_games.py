"""A student's own games and dice lab follow their seat, and the teacher sees the results."""

import pytest

from oddice import inverted
from oddice.games.results import facts_of, result_in, title_in
from oddice.widgets import DiceLab, InvertedDice, Odicey, TeacherRoom
from tests.helpers.games import ONE_BOX, move
from tests.helpers.seats import cut_off, devices
from tests.helpers.user import User


def page(seat, shelf=None, make=InvertedDice):
    return User(make(), shelf, member=seat and seat.member, root="http://school/")


def playing(seat, shelf=None):
    return move(page(seat, shelf), game=inverted.Game(["Ada"])).click("Roll")


def results(school, **hello):
    teacher = User(TeacherRoom(school.teacher)).click("Games")
    rows = teacher.deliver({"kind": "language", **hello}).page.select("[data-key='other games'] tr")
    return [[cell.text for cell in row.select("th, td")] for row in rows[1:]]


def test_each_game_carries_on_from_another_device_even_in_a_pause(school):
    laptop, tablet = devices(school)
    school.set(paused=True)
    first, sea = playing(laptop), page(laptop, make=Odicey).click("Two players", "Roll")
    assert page(tablet).widget.game == first.widget.game
    assert page(tablet, make=Odicey).widget.game == sea.widget.game
    assert first.widget.game.moves and sea.widget.game.moves


def test_two_moves_in_one_game_are_both_kept(school):
    laptop, tablet = devices(school)
    first, second = playing(laptop), page(tablet)
    move(first, "keep", "roll 1 1 1 1 1")
    mine = move(second, f"keep {second.widget.game.dice[0]}").widget.game
    assert second.click("Swap games").widget.game == first.widget.game
    assert first.wait().click("Swap games").widget.game == mine


def test_a_game_played_offline_is_kept_beside_the_rooms(school, monkeypatch):
    laptop, tablet = devices(school)
    user = page(laptop)
    with cut_off(monkeypatch):
        user = playing(laptop, user.shelf)
        assert "will be sent" in user.text
    own, other = user.widget.game, playing(tablet).widget.game
    assert user.wait().widget.game == own
    assert user.click("Swap games").widget.game == other == page(tablet).widget.game
    assert page(tablet).click("Swap games").widget.game == own


def test_an_undone_move_does_not_come_back_from_a_device_that_was_away(school):
    laptop, tablet = devices(school)
    away = move(playing(laptop), "keep")
    undone = page(tablet).click("Undo").widget.game
    assert page(laptop, away.shelf).widget.game == page(tablet).widget.game == undone


def test_a_seats_game_is_never_a_classmates_and_a_visitors_is_asked_about(school):
    (laptop, tablet), ben = devices(school), school.join("Ben")
    assert "Who is playing?" in page(laptop, playing(ben).shelf).text
    found = page(laptop, (visitor := playing(None)).shelf)
    assert "Is it yours?" in found.text and not page(tablet).widget.game.moves
    assert found.click("It’s mine").widget.game == visitor.widget.game == page(tablet).widget.game


def test_a_cleared_game_comes_back_from_no_device(school):
    laptop, tablet = devices(school)
    shelf = playing(laptop).shelf
    school.teacher.call("DELETE", "work/1")
    assert "Who is playing?" in page(laptop, shelf).click("Start again").text
    assert "Who is playing?" in page(tablet).text


def test_a_notebooks_own_game_stays_and_only_its_result_is_sent(school, monkeypatch):
    kept = playing(ada := school.join("Ada")).widget.game
    given = inverted.Game(["Zed"], rules=inverted.Rules(boxes=[5]))
    with cut_off(monkeypatch):
        user = move(page(ada, make=lambda: InvertedDice(given)), "roll 2 3 5 5 6", "score")
        assert "Looking for" not in user.text and not user.action("Not you?")
    assert user.wait().widget.game.is_over and list(school.teacher.answers()["kind"]) == ["game"]
    assert page(ada).widget.game == kept


def test_a_game_that_is_undone_and_ends_otherwise_shows_its_latest_result(school):
    user = move(page(school.join("Ada")), game=inverted.Game(["Ada"], rules=ONE_BOX))
    for moves, total in [
        (("roll 2 3 5 5 6", "score"), "5"),
        (("roll 1 1 1 1 1", "cross 5"), "0"),
    ] * 2:
        move(user, *moves).click("Undo", "Undo")
        assert results(school) == [["Ada", user.widget.game.full_title, total]]
    assert "5 dés" in results(school, languages=["fr"])[0][1]


@pytest.mark.parametrize("rules", [inverted.PUBLISHED, inverted.QUICK, ONE_BOX])
def test_a_title_comes_from_the_rules(rules):
    game = inverted.Game(rules=rules)
    assert title_in(facts_of(game)) == game.full_title


@pytest.mark.parametrize(
    ("game", "totals", "winners", "words"),
    [
        ("inverted-dice", [12, 30, 7], [1], "12, 30 and 7"),
        ("odicey", [], [0, 1], "Red won"),
        ("odicey", [], [1], "Blue won"),
        ("go", [], [1], "Won by Ben."),
    ],
)
def test_a_result_in_words(game, totals, winners, words):
    result = {"game": game, "players": ["Ada", "Ben"], "totals": totals, "winners": winners}
    assert result_in(result | {"rules": {"dice": 99}}) == words
    assert "(" not in title_in(result | {"rules": {"dice": 99}})


def test_the_labs_rolls_add_up_across_devices_and_stay_out_of_the_pool(school):
    first, second = (page(seat, make=DiceLab) for seat in devices(school))
    first.click("Roll 10"), second.click("Roll 10,000"), first.click("Roll 1")
    assert "10,011 rolls" in first.text and second.wait().widget.counts == first.widget.counts
    assert not page(school.join("Ben"), first.shelf, DiceLab).widget.counts and not school.rolls
    second.click("Clear", "Clear it")
    assert not first.wait().widget.counts
