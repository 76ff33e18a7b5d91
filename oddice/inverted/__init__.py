"""Inverted Dice: add the faces that are not shown."""

from oddice.inverted.aiming import chance_to_hit
from oddice.inverted.card import Card
from oddice.inverted.coach import advise, outlook
from oddice.inverted.game import Game
from oddice.inverted.luck import review
from oddice.inverted.odds import distribution, sum_distribution, ways_to_roll, ways_to_show
from oddice.inverted.rolling import roll_faces, simulate, simulate_rolls
from oddice.inverted.scoring import explain, score
from oddice.inverted.simulation import simulate_games, simulate_totals, tournament
from oddice.inverted.strategies import bot, greedy, optimal
from oddice.inverted.totals import final_totals

__all__ = [
    "Card",
    "Game",
    "advise",
    "bot",
    "chance_to_hit",
    "distribution",
    "explain",
    "final_totals",
    "greedy",
    "optimal",
    "outlook",
    "review",
    "roll_faces",
    "score",
    "simulate",
    "simulate_games",
    "simulate_rolls",
    "simulate_totals",
    "sum_distribution",
    "tournament",
    "ways_to_roll",
    "ways_to_show",
]
