"""Games, reviews and final totals, as pandas and matplotlib users take them."""

import json
from functools import reduce

import numpy as np
import pytest
from matplotlib.figure import Figure
from pytest import approx

from oddice import InvalidInput, inverted, odicey
from oddice.games.matches import play_out

CARD = inverted.Card(scored=range(5, 21))


@pytest.fixture(scope="module")
def game():
    start = inverted.Game(["Ada", "Ben"], cards=[CARD, CARD])
    return play_out(start, [inverted.bot("random", 1), inverted.optimal], np.random.default_rng(1))


def test_a_game_has_a_row_for_each_move(game):
    frame = game.to_frame()
    assert list(zip(frame["player"], frame["move"], strict=True)) == list(
        zip(game.movers, game.moves, strict=True)
    )
    assert frame.groupby("player")["total"].last().tolist() == [card.total for card in game.cards]
    assert frame["result"].tolist() == [inverted.score(map(int, d.split())) for d in frame["dice"]]
    assert list(game.at(0).to_frame()) == list(frame)


def test_a_review_by_move_adds_up_to_each_total(game):
    reviews = inverted.review(game)
    frame = reviews.to_frame()
    assert frame["move"].tolist() == list(game.moves)
    for one, card in zip(reviews, game.cards, strict=True):
        mine = one.to_frame(by="move")
        running = one.start + (mine["luck"] - mine["mistakes"]).cumsum()
        assert running.tolist() == approx(mine["outlook"].tolist())
        assert running.iloc[-1] == approx(card.total)
        assert one.to_frame()["round"].tolist() == [17, 18, 19, 20]
    assert reviews.to_frame(by="player")["mistakes"].gt(1e-6).tolist() == [True, False]
    with pytest.raises(InvalidInput, match="move or player"):
        reviews.to_frame(by="day")


def test_odicey_has_a_row_for_each_move_too():
    moves = ["pick port port", "roll 5 2", "place b5 c3", "place b2 d3", "pick port port"]
    start = odicey.Game(position="r1r2b3w4./...../...../...../b6.... blue normal")
    game = reduce(odicey.Game.play, moves, start)
    frame, review = game.to_frame(), odicey.review(game).to_frame(by="move")
    assert frame["move"].tolist() == review["move"].tolist() == moves
    assert frame["side"].tolist() == review["side"].tolist() == ["blue"] * 4 + ["red"]
    assert frame["sea"][2] == "r1r2b3w4./...../..b5../...../b6...."
    assert review["slip"].str.startswith("Missed a win").tolist() == [0, 0, 0, 1, 0]
    assert len(odicey.review(game).to_frame()) == 2


def test_final_totals_are_a_dict_with_a_mean_and_a_plot():
    totals = inverted.final_totals(CARD)
    assert isinstance(totals, dict)
    assert len(json.loads(json.dumps(totals))) == len(totals)
    assert totals.mean == approx(inverted.outlook(CARD))
    ax = totals.plot(Figure().subplots(), label="Best play")
    assert [bar.get_height() for bar in ax.patches] == list(totals.values())
    assert ax.get_legend().get_texts()[0].get_text() == "Best play"
