import pandas as pd
import pytest

from oddice.odicey.players import first_player
from tests.helpers.paths import ROOT


@pytest.mark.parametrize(("level", "games"), [("random", 1), ("careful", 4), ("expert", 1)])
def test_the_shipped_games_are_what_the_players_play_today(level, games):
    """If this fails, a player has changed: data/README.md has the command that remakes them."""
    shipped = pd.read_csv(ROOT / "data" / "first-player" / f"{level}.csv")
    assert len(shipped) == first_player.GAMES[level]
    openings = shipped.groupby("seed").head(games)
    quickest = int(openings.groupby("seed")["turns"].sum().idxmin())
    expected = openings[openings["seed"] == quickest].itertuples(index=False)
    assert list(first_player.rows(level, quickest, games)) == list(expected)
