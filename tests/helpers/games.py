"""Positions and games for tests to start from."""

import random
from functools import reduce

from oddice import inverted
from oddice.games.registry import new_game
from oddice.odicey import CELLS, LINES, Die, Game, Position, Sea

RUNS = [(v,) * 5 for v in range(1, 7)] + [
    (1, 2, 3, 4, 5),
    (2, 3, 4, 5, 6),
    (5, 4, 3, 2, 1),
    (6, 5, 4, 3, 2),
]


def random_position(seed):
    """Crowded, and with lines that are nearly complete."""
    rng = random.Random(seed)
    while True:
        values = {cell: rng.randint(1, 6) for cell in CELLS}
        for line in rng.sample(LINES, 4):
            values.update(zip(line, rng.choice(RUNS), strict=True))
        colours = ["white", *rng.sample(["red", "blue"] * 12, rng.randint(17, 24))]
        sea = Sea(
            {
                c: Die(colour, values[c])
                for c, colour in zip(rng.sample(CELLS, 25), colours, strict=False)
            }
        )
        if not sea.winning_lines():
            return Position(sea, "red", rng.choice(["normal", "athena", "zeus"]))


TRICK = "b5b5b5b5b1/...../..w3../...../r6.... red normal"


def played(position, *moves):
    return reduce(Game.play, moves, Game(position=position))


ONE_BOX = inverted.Rules(boxes=[5], rolls=1)


def move(user, *moves, game=None):
    user.widget.game = game or user.widget.game
    for one in moves:
        user.widget.game = user.widget.game.play(one)
    return user


def finished_game(*players):
    game = new_game("inverted-dice", players, "sprint")
    while not game.is_over:
        game = game.roll() if game.awaits_roll else game.play(game.legal_moves()[-1])
    return game


def turn_endings(game):
    """One game for each distinct way in which the hand can be played out, switches included."""
    seen, ends, waiting = set(), [], [game]
    while waiting:
        now = waiting.pop()
        if (state := (now.sea, *sorted(now.hand))) in seen:
            continue
        seen.add(state)
        if now.phase == "place":
            waiting += map(now.play, now.legal_moves())
        else:
            ends.append(now)
    return ends
