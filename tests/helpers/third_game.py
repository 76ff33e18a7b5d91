"""Pig, a game that oddice doesn't know: roll on and risk a 1, or hold. The first to 10 wins."""

import random
from typing import NamedTuple

from oddice.base.markup import h
from oddice.games.game import BaseGame, Move
from oddice.games.tournaments.formats import Pairs, SameDice
from oddice.widgets.controls.elements import button
from oddice.widgets.games.game_panel import GamePanel

GOAL = 10


class Turn(NamedTuple):
    totals: tuple
    seat: int = 0
    at_stake: int = 0
    rolling: bool = True


class Pig(BaseGame):
    kind, title, player_counts = "pig", "Pig", range(2, 7)
    verbs = ("roll", "again", "hold")

    @classmethod
    def for_players(cls, players):
        return cls(players, Turn((0,) * len(players)))

    @property
    def seat(self):
        return self._state.seat

    @property
    def totals(self):
        return self._state.totals

    @property
    def winners(self):
        return tuple(name for name, n in zip(self.players, self.totals, strict=True) if n >= GOAL)

    @property
    def is_over(self):
        return bool(self.winners)

    @property
    def dice_to_roll(self):
        return int(self._state.rolling and not self.is_over)

    def legal_moves(self):
        return () if self._state.rolling else (Move("again"), Move("hold"))

    def _step(self, state, move):
        following = (state.seat + 1) % len(self.players)
        if move == "again":
            return move, state._replace(rolling=True)
        if move == "hold":
            totals = list(state.totals)
            totals[state.seat] += state.at_stake
            return move, Turn(tuple(totals), following)
        if move == "roll 1":
            return move, Turn(state.totals, following)
        return move, state._replace(at_stake=state.at_stake + move.values[0], rolling=False)

    def _facts(self, after):
        return {}

    def _setup(self):
        return {}

    @classmethod
    def _from_setup(cls, players, setup):
        return cls.for_players(players)


class PigPanel(GamePanel):
    plays, rolls_after = Pig, ("again",)
    seating = "In Pig, nobody has a team mate."

    def board(self):
        choices = [
            button(move.capitalize(), self.move(self.play_and_roll, move))
            for move in self.game.legal_moves()
        ]
        roll = self.game.awaits_roll and button("Roll", self.move(self.table.roll))
        if self.game.awaits_roll and self.types_rolls and self.table.may_move:
            roll = self.typed_roll("The die")
        return [h("p", self.situation()), choices, roll]

    def situation(self):
        if self.game.is_over:
            return f"{self.game.winners[0]} brings home the pig."
        return f"{self.game.player} has the pig."

    def how_to_play(self):
        return __doc__


class PigInPairs(Pairs):
    sides, rolls_after = ("Sow", "Boar"), ("again",)

    def computers_move(self, game):
        return "hold"


class LonePig(Pig):
    kind, player_counts = "lone-pig", range(1, 2)


class LonePigPanel(PigPanel):
    plays = LonePig

    def decision(self, decision):
        return h("p", f"There are {decision['at_stake']} at stake.")


class Judged(NamedTuple):
    par: float
    luck: float
    skill: float


class PigOnTheSameDice(SameDice):
    """Its review holds that rolling again always costs a point."""

    dice, rolls_after, how_it_works = 1, ("again",), "Every pig has the same luck."

    def roll(self, game, secret, lifted_at):
        rolls = sum(move.verb == "roll" for move in game.moves)
        return game.play(Move.of("roll", random.Random(f"{secret} {rolls}").randint(2, 4)))

    def turns(self, game):
        return game.moves.count("hold"), 5

    def judge(self, game):
        slips = game.moves.count("again")
        return Judged(GOAL, game.totals[0] - GOAL + slips, -slips)

    def hardest(self, judgements):
        wrong = sum(one.skill < 0 for one in judgements)
        counts = {"round": 1, "faced": len(judgements), "wrong": wrong}
        return counts | {"at_stake": 3, "best": "hold", "choices": [["again", wrong, 1]]}

    def is_a_position(self, decision):
        return type(decision["at_stake"]) is int

    def move_in_words(self, decision, move):
        return f"{move} on {decision['at_stake']}"

    def loss_in_words(self, points):
        return f"{points} pig"
