"""A class's tournament of Odicey, in pairs."""

from oddice.base.messages import tr
from oddice.games.tournaments.formats import Pairs, offer
from oddice.odicey.game import Game
from oddice.odicey.players.bots import bot
from oddice.odicey.sea import BLUE, RED, SIDE_NAMES


class _Format(Pairs):
    sides, rolls_after = (SIDE_NAMES[RED], SIDE_NAMES[BLUE]), ("pick",)

    def computers_move(self, game: Game) -> str:
        return bot("careful")(game)


offer(_Format(Game.kind, "", tr("Odicey"), tr("Odicey tournament"), minutes=10))
