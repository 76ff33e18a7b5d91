import json
import threading
from collections import Counter

import pytest

from oddice import inverted
from oddice.base.errors import OddiceError
from oddice.games.tournaments import formats
from oddice.inverted import same_dice
from oddice.inverted.solver import judging, solutions
from oddice.inverted.solver.storage import TableUnavailable
from oddice.rooms import tournaments
from oddice.rooms.tournaments import reviewing
from tests.helpers import serving
from tests.helpers.hall import ODICEY, SPRINT, TEACHER, Hall, worst


@pytest.fixture
def halls(tmp_path):
    made = []

    def make(*names, url=f"sqlite:///{tmp_path}/rooms.sqlite"):
        made.append(Hall(url, names or ("Ada", "Ben", "Cy")))
        return made[-1]

    yield make
    for one in made:
        one.store.close()


@pytest.fixture
def hall(halls):
    return halls()


def best(game):
    return inverted.advise(game.card, game.dice, game.rerolls)[0].move


def test_each_round_roll_and_die_has_one_value_whatever_was_kept(hall):
    hall.start(SPRINT, "Ada", "Ben", "Cy")
    secret = hall.secret
    first = [hall.move(who, "roll").moves[-1].values for who in ("Ada", "Ben", "Cy")]
    assert first == [tuple(same_dice.face(secret, 1, 1, die) for die in range(5))] * 3
    second = hall.move("Ada", "keep").moves[-1].values
    for who, lifted in (("Ben", [1, 4]), ("Cy", [0])):
        kept = " ".join(str(first[0][die]) for die in range(5) if die not in lifted)
        rolled = hall.move(who, f"keep {kept}", lifted=lifted).moves[-1].values
        assert rolled == tuple(second[die] for die in lifted)
    assert hall.move("Ada", "keep").dice == hall.move("Ben", "keep").dice


def test_of_two_dice_alike_the_one_that_was_lifted_is_rolled(hall, monkeypatch):
    monkeypatch.setattr(same_dice, "face", lambda _, round, roll, die: die + 1 if roll > 1 else 6)
    hall.start(SPRINT, "Ada", "Ben")
    for who, place in (("Ada", 0), ("Ben", 3)):
        hall.move(who, "roll")
        assert hall.move(who, "keep 6 6 6 6", lifted=[place]).moves[-1] == f"roll {place + 1}"
    hall.restart()
    assert hall.move("Ada", "keep 6 6 6 6", lifted=[0]).moves[-1] == "roll 1"


def test_a_sprints_standings_agree_with_each_games_review(halls, database):
    hall = halls(url=database).start(SPRINT, "Ada", "Ben", "Cy")
    games = {"Ada": hall.play("Ada", best), "Ben": hall.play("Ben", worst)}
    assert (hall.reviewed()["phase"], hall.standings()["hardest"]) == ("playing", None)
    games["Cy"] = hall.play("Cy", worst)
    final = hall.reviewed()
    assert final["phase"] == "over"
    reviews = {who: inverted.review(game)[0] for who, game in games.items()}
    assert hall.rows("total") == {who: game.card.total for who, game in games.items()}
    assert hall.rows("luck") == pytest.approx({who: one.luck for who, one in reviews.items()})
    assert hall.rows("skill") == pytest.approx({w: -one.mistakes for w, one in reviews.items()})
    assert hall.rows("skill")["Ada"] == 0 > hall.rows("skill")["Ben"]
    totals = hall.rows("total")
    assert hall.rows("place") == {
        w: 1 + sum(t > totals[w] for t in totals.values()) for w in totals
    }
    costliest = reviews["Ben"].worst(1)[0]
    hardest = final["hardest"]
    assert (hardest["wrong"], hardest["best"]) == (2, costliest.best)
    assert hardest["choices"][0] == [costliest.move, 2, pytest.approx(costliest.loss)]
    hidden = hall.do(TEACHER, tournaments.standings, 0, False)["hardest"]
    assert (hidden["best"], hidden["choices"], hidden["wrong"]) == (None, [], 2)
    assert [row["total"] for row in hall.do(TEACHER, tournaments.results)] == [
        game.card.total for game in games.values()
    ]


def test_no_answer_holds_a_coming_die(hall):
    hall.start(SPRINT, "Ada", "Ben")
    hall.play("Ada", best)
    told = [hall.seen("Ben"), hall.ask("Ben", "GET", "calls"), hall.reviewed()]
    assert hall.secret not in json.dumps(told)
    assert "roll " not in json.dumps(told)
    for who in ("Ben", "Cy"):
        with pytest.raises(OddiceError, match="would give away the dice"):
            hall.ask(who, "GET", "tournaments")
    assert "roll " not in json.dumps(hall.ask("Ada", "GET", "tournaments"))
    secret = hall.secret
    hall.steer(end=True)
    assert hall.start(SPRINT).secret != secret


@pytest.mark.parametrize(
    ("move", "more", "cause"),
    [
        ("roll 6 6 6 6 6", {}, "the server rolls"),
        ("undo", {}, "no move is taken back"),
        ("computer", {}, "the server rolls"),
        ("roll", {"lifted": [9]}, "list of their places"),
        (None, {}, "A move"),
    ],
)
def test_a_player_cannot_choose_dice_or_take_back(hall, move, more, cause):
    hall.start(SPRINT, "Ada")
    with pytest.raises(OddiceError, match=cause):
        hall.move("Ada", move, **more)
    assert hall.game("Ada").moves == ()


@pytest.mark.parametrize(
    ("who", "asked", "cause"),
    [
        ("Ada", SPRINT, "Only the teacher"),
        (TEACHER, {"kind": "chess"}, "no tournament called"),
        (TEACHER, SPRINT | {"minutes": 91}, "minutes must be a whole number from 1 to 90"),
        (TEACHER, ODICEY | {"rounds": 0}, "rounds must be a whole number from 1 to 7"),
    ],
)
def test_a_bad_start_is_refused(hall, who, asked, cause):
    with pytest.raises(OddiceError, match=cause):
        hall.ask(who, "POST", "tournaments", key="k", **asked)
    assert hall.standings() is None


def test_every_request_may_be_made_twice(hall):
    hall.start(SPRINT, "Ada", "Ada")
    assert hall.ask(TEACHER, "POST", "tournaments", key="k1", **SPRINT) == {"id": hall.id}
    with pytest.raises(OddiceError, match="under way"):
        hall.start(ODICEY)
    hall.move("Ada", "roll")
    for _ in range(2):
        game = hall.move("Ada", "keep", revision=1)
    assert game.rolls == 2
    hall.steer(end=True)
    hall.start(ODICEY)
    for _ in range(2):
        hall.steer(round=1, phase="playing")
    assert hall.standings()["phase"] == "break"


def test_only_its_own_teacher_steers_a_tournament(halls):
    hall, other = halls().start(SPRINT), halls("Di")
    for method in ("PATCH", "DELETE"):
        other.ask(TEACHER, method, f"tournaments/{hall.id}", end=True)
        with pytest.raises(OddiceError, match="Only the teacher"):
            hall.ask("Ada", method, f"tournaments/{hall.id}", end=True)
    assert other.ask("Di", "GET", f"tournaments/{hall.id}")["standings"] is None
    assert hall.standings()["phase"] == "playing"
    hall.ask(TEACHER, "DELETE", f"tournaments/{hall.id}")
    assert hall.standings() is None


def test_the_clock_stops_in_a_pause_outlasts_a_restart_and_ends_the_games(hall, monkeypatch):
    hall.start(SPRINT | {"minutes": 2}, "Ada")
    monkeypatch.setattr(same_dice, "face", lambda _, round, roll, die: (3, 4, 5, 6, 6)[die])
    hall.move("Ada", "roll")
    hall.move("Ada", "score")
    hall.wait(100)
    hall.ask(TEACHER, "PATCH", paused=True)
    hall.wait(5000)
    hall.restart()
    with pytest.raises(OddiceError, match="paused"):
        hall.move("Ada", "roll")
    hall.ask(TEACHER, "PATCH", paused=False)
    assert hall.standings()["left"] == 20
    hall.steer(length=130)
    hall.wait(29)
    assert hall.do("Ben", tournaments.calls) == [{"id": hall.id, "round": 1} | SPRINT]
    hall.wait(1)
    assert hall.do("Ben", tournaments.calls) == []
    assert len(hall.move("Ada", "roll").moves) == 2
    (row,) = hall.reviewed()["rows"]
    assert (row["total"], row["turns"], row["finished"]) == (3, 1, False)


def test_a_move_is_news_to_no_classmate_until_the_game_ends(hall):
    hall.start(SPRINT, "Ada", "Ben", "Cy")
    hall.play("Cy", best)
    followed = hall.answer("Ben", "GET", "bouts").read | hall.answer("Ben", "GET", "calls").read
    waiting, game = hall.answer("Cy", "GET", "tournaments").read, hall.game("Ada")
    while not game.is_over:
        answer = hall.moving("Ada", "roll" if game.awaits_roll else best(game))
        game, news = hall.game("Ada"), {*answer.changed, *answer.changed_urgently}
        assert not news & followed
        assert bool(news & waiting) == game.is_over


def test_reviews_keep_off_the_asking_thread_and_a_missing_table_is_named(hall, monkeypatch):
    def unavailable(*_):
        raise TableUnavailable("The table is missing.")

    threads = set()
    monkeypatch.setattr(reviewing, "_REVIEWER", reviewing._Reviewer())
    monkeypatch.setattr(
        reviewing, "_judged", lambda *_: threads.add(threading.current_thread()) or judged
    )
    judged = judging.Judgement(20, 1, -2, ())
    with monkeypatch.context() as broken:
        broken.setattr(solutions, "building", unavailable)
        hall.start(SPRINT, "Ada").steer(end=True)
        assert hall.reviewed()["trouble"] == "The table is missing."
    serving.wait_until(lambda: hall.rows("skill") == {"Ada": -2})
    assert threads
    assert threading.current_thread() not in threads


def test_odicey_pairs_everyone_anew_and_time_out_is_shared(halls, database):
    names = "Ada", "Ben", "Cy", "Di", "Ed"
    hall, met = halls(*names, url=database).start(ODICEY), []
    for round in (1, 2, 3):
        assert hall.standings()["round"] == round
        assert Counter(who for pair in hall.pairs() for who in pair) == Counter([*names, None])
        met += map(frozenset, hall.pairs())
        for who in names:
            hall.come(who)
        for pair in hall.pairs():
            for who in filter(None, pair):
                hall.begin(who)
        hall.wait(300)
        assert hall.rows("points") == dict.fromkeys(names, round / 2)
        hall.wait(formats.BREAK_SECONDS)
    assert len(set(met)) == 9
    assert hall.standings()["phase"] == "over"


def test_a_won_game_is_a_point_and_the_last_one_ends_the_round(hall):
    hall.start(ODICEY | {"minutes": 90}, "Ada", "Ben", "Cy")
    pair, (alone, _) = sorted(hall.pairs(), key=lambda pair: None in pair)
    with pytest.raises(OddiceError, match="not your turn"):
        hall.move(pair[1], "roll")
    winners = {hall.play_odicey(*pair)}
    assert hall.standings()["phase"] == "playing"
    winners.add(hall.play_odicey(alone))
    assert hall.standings()["phase"] == "break"
    assert hall.rows("points") == {who: int(who in winners) for who in hall.ids}


def test_an_absent_player_blocks_nothing_and_gets_nothing(halls):
    hall = halls("Ada", "Ben", "Cy", "Di").start(ODICEY | {"minutes": 90})
    (red, blue), _ = hall.pairs()
    hall.come(blue)
    winner = hall.play_odicey(blue)
    assert hall.uptime == formats.PATIENCE
    assert hall.standings()["phase"] == "break"
    assert hall.rows("points") == {blue: int(winner == blue)}
    hall.steer()
    assert hall.pairs() == [(blue, None)]
    assert hall.come(red)["rival"] is None
    outcomes = Counter(row["outcome"] for row in hall.do(TEACHER, tournaments.results))
    assert outcomes["absent"] == 3


def test_a_player_who_comes_back_takes_over_from_the_computer(halls):
    hall = halls("Ada", "Ben").start(ODICEY, "Ada", "Ben")
    ((red, blue),) = hall.pairs()
    hall.wait(formats.PATIENCE - 1)
    hall.come(red)
    assert hall.game(red).moves == ()
    assert hall.wait(1).changed_urgently & hall.answer(blue, "GET", "bouts").read
    assert hall.seen(red)["bout"]["away"]
    assert not hall.come(red)["away"]
    moves = hall.game(red).moves
    hall.wait(formats.PATIENCE - 1)
    assert hall.game(red).moves == moves


def test_erasing_a_student_leaves_the_rivals_point_and_no_name(halls, database):
    hall = halls("Ada", "Ben", url=database).start(ODICEY | {"rounds": 1}, "Ada", "Ben")
    winner = hall.play_odicey("Ada", "Ben")
    (loser,) = {"Ada", "Ben"} - {winner}
    hall.ask(TEACHER, "DELETE", f"students/{hall.ids[loser]}")
    assert hall.rows("points") == {winner: 1}
    assert loser not in json.dumps(hall.seen(winner))


def until_the_round_ends(hall):
    """No request is made meanwhile."""
    for _ in range(1000):
        if tournaments.CALLS in hall.tick(1).changed_urgently:
            return


@pytest.mark.parametrize("turns", [0, 1])
def test_one_who_walks_away_from_the_computer_holds_up_nobody_and_comes_last(hall, turns):
    hall.start(ODICEY | {"minutes": 90}, "Ada", "Ben", "Cy")
    pair, (walker, _) = sorted(hall.pairs(), key=lambda pair: None in pair)
    for _ in range(turns):
        hall.begin(walker)
    winner = hall.play_odicey(*pair)
    (loser,) = set(pair) - {winner}
    until_the_round_ends(hall)
    assert hall.game(walker).is_over
    assert hall.standings()["phase"] == "break"
    assert hall.rows("points") == {winner: 1, loser: 0, walker: 0}
    assert hall.rows("place") == {winner: 1, loser: 2, walker: 3}
    hall.steer()
    assert set(*hall.pairs()) == set(pair)


def test_when_both_walk_away_the_computer_finishes_and_neither_scores(halls):
    hall = halls("Ada", "Ben").start(ODICEY | {"minutes": 90}, "Ada", "Ben")
    hall.begin(hall.pairs()[0][0])
    until_the_round_ends(hall)
    assert hall.game("Ada").is_over
    assert hall.rows("absent") == {"Ada": 1, "Ben": 1}


def test_an_unfinished_game_is_half_a_point_only_for_one_who_is_playing_it(halls):
    hall = halls("Ada", "Ben").start(ODICEY, "Ada", "Ben")
    ((red, blue),) = hall.pairs()
    hall.begin(red)
    hall.steer()
    assert hall.rows("points") == {red: 0.5, blue: 0}
    hall.steer(end=True)
    hall.start(ODICEY, "Ada", "Ben")
    ((red, blue),) = hall.pairs()
    hall.move(red, "roll")
    hall.wait(formats.PATIENCE)
    hall.steer(end=True)
    assert hall.rows("points") == {red: 0, blue: 0.5}


def test_games_wait_for_a_class_that_is_still_listening_and_end_for_one_that_has_left(halls):
    hall = halls("Ada", "Ben").start(ODICEY, "Ada", "Ben")
    for _ in range(200):
        hall.tick(1)
    assert hall.game("Ada").movers.count("Blue") <= 2
    until_the_round_ends(hall)
    assert (hall.standings()["phase"], hall.standings()["round"]) == ("over", 1)
    assert hall.rows("points") == {"Ada": 0, "Ben": 0}


def test_a_seat_that_nobody_has_signed_in_to_is_not_paired(halls):
    hall = halls("Ada", "Ben")
    hall.ask(TEACHER, "POST", "roster", names=[f"Pupil {n}" for n in range(20)])
    assert [set(pair) for pair in hall.start(ODICEY).pairs()] == [{"Ada", "Ben"}]


def test_a_game_is_for_its_players_and_the_teacher_alone(hall):
    game = {"id": "g", "game": "odicey", "seats": [hall.ids["Ada"], hall.ids["Ben"]]}
    hall.ask("Ada", "POST", "games", **game)
    for method, path, body in [
        ("GET", "games/g", {}),
        ("POST", "games/g", {"move": "roll", "revision": 0}),
        ("POST", "challenges/g", {"answer": "accept"}),
        ("POST", "games", game | {"seats": [hall.ids["Cy"]]}),
    ]:
        with pytest.raises(OddiceError, match="This game is gone"):
            hall.ask("Cy", method, path, **body)
    assert all("Ada" in hall.ask(who, "GET", "games/g")["save"] for who in ("Ben", TEACHER))
