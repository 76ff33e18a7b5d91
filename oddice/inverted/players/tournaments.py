"""A class's tournaments of Inverted Dice, on the same dice for all."""

from collections.abc import Collection, Mapping, Sequence

from oddice.base.messages import tr
from oddice.games.game import Move
from oddice.games.tournaments.formats import Decision, SameDice, offer
from oddice.inverted import same_dice
from oddice.inverted.card import Card
from oddice.inverted.game import Game
from oddice.inverted.rules import DICE
from oddice.inverted.solver import judging, reasons, solutions


class _Format(SameDice):
    dice, rolls_after = DICE, ("keep",)
    how_it_works = tr(
        "Everyone has the same dice. In each round, each of the five dice has a value ready"
        " for each roll, and you get it if you roll that die. The highest total wins. If"
        " time runs out, your points so far count."
    )

    def roll(self, game: Game, secret: str, lifted_at: Mapping[int, Collection[int]]) -> Game:
        return same_dice.roll(game, secret, lifted_at)

    def turns(self, game: Game) -> tuple[int, int]:
        return game.rounds - len(game.card.open), game.rounds

    def prepare_review(self) -> bool:
        """Another process builds the solver's table, if it is missing."""
        card = self.start().card
        solutions.prepare("points", card)
        return solutions.building("points", card) is None

    def judge(self, game: Game) -> judging.Judgement:
        return judging.judge(game)

    def hardest(self, judgements: Sequence[judging.Judgement]) -> Decision:
        return judging.hardest(judgements)

    def is_a_position(self, decision: Decision) -> bool:
        Card(decision["scored"], decision["crossed"], self.start().rules)
        dice, rerolls = decision["dice"], decision["rerolls"]
        are_faces = all(type(face) is int and 1 <= face <= 6 for face in dice)
        return are_faces and len(dice) == DICE and type(rerolls) is int and 0 <= rerolls < 100

    def move_in_words(self, decision: Decision, move: str) -> str:
        return reasons.move_in_words(Move(move), tuple(decision["dice"]))

    def loss_in_words(self, points: float) -> str:
        return reasons.loss_in_words(points)


offer(
    _Format(Game.kind, "sprint", tr("Sprint"), tr("Same dice for all: sprint"), minutes=5),
    _Format(Game.kind, "quick", tr("Quick game"), tr("Same dice for all: quick game"), minutes=10),
    _Format(Game.kind, "", tr("Whole game"), tr("Same dice for all: whole game"), minutes=25),
)
