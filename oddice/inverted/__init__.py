"""Inverted Dice: add the faces that are not shown."""

from oddice.inverted.card import Card
from oddice.inverted.game import Game
from oddice.inverted.odds.aiming import chance_to_hit
from oddice.inverted.odds.counting import ways_to_show
from oddice.inverted.odds.one_roll import distribution, sum_distribution, ways_to_roll
from oddice.inverted.odds.rolling import roll_faces, simulate, simulate_rolls
from oddice.inverted.players import tournaments  # noqa: F401  (it offers them to rooms)
from oddice.inverted.players.bots import bot, greedy, optimal
from oddice.inverted.players.guides import guide
from oddice.inverted.players.simulation import simulate_games, simulate_totals, tournament
from oddice.inverted.rules import PUBLISHED, QUICK, SPRINT, Rules
from oddice.inverted.scoring import explain, score
from oddice.inverted.solver.coach import advise, outlook
from oddice.inverted.solver.luck import review
from oddice.inverted.solver.policies import policy
from oddice.inverted.solver.totals import final_totals
from oddice.inverted.winning import advise_to_win, forecast

__all__ = [
    "PUBLISHED",
    "QUICK",
    "SPRINT",
    "Card",
    "Game",
    "Rules",
    "advise",
    "advise_to_win",
    "bot",
    "chance_to_hit",
    "distribution",
    "explain",
    "final_totals",
    "forecast",
    "greedy",
    "guide",
    "optimal",
    "outlook",
    "policy",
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
