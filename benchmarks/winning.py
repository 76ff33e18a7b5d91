"""Playing to win: the time that a forecast takes, its calibration, and what `rival` gains.

Name parts to run only those: `python -m benchmarks.winning times calibration rival`.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from oddice import inverted
from oddice.chance import intervals
from oddice.games.game import Move
from oddice.games.matches import play_out
from oddice.inverted import PUBLISHED, QUICK, SPRINT, Card, Game, Rules, winning
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import goals, solutions
from oddice.inverted.solver.coach import TurnPlan, best_crosses
from oddice.inverted.solver.induction import endings_of
from oddice.inverted.winning import estimate
from oddice.inverted.winning.duel import DUELS, is_duel
from oddice.inverted.winning.prospects import MOST_OPEN

SEED = 2026
NAMES = ("Ada", "Ben", "Cy", "Di", "Ed")
WORST = {3, 5, 9, 14, 16, 17}
"""Two open boxes in each of three live groups."""
TABLES = {
    "published, 2 players": [(PUBLISHED, 2, 1000)],
    "quick, 2 players": [(QUICK, 2, 1000)],
    "3 to 5 players": [(PUBLISHED, 3, 150), (QUICK, 3, 150), (PUBLISHED, 4, 50), (QUICK, 5, 50)],
}
"""Rules, players and games."""
MOMENTS = 3
PAIRS = {SPRINT: 300, QUICK: 35, PUBLISHED: 22}


@lru_cache(maxsize=8)
def _plan(card: Card) -> TurnPlan:
    goal = goals.points(card.rules)
    solution = solutions.solution(goal, Card(rules=card.rules))
    masks = np.array([goals.mask_of(card.open, solution.boxes)])
    return TurnPlan(card, *solution.after(masks, np.array([goal.standing(card)])))


def optimal(game: Game) -> Move:
    """As `inverted.optimal`, but sooner: it reads the whole card's table to the end."""
    return _plan(game.card).options(game.dice, game.rerolls)[0].move


def processor_time(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def forget_estimates() -> None:
    """The solver's tables stay."""
    for kept in (estimate.totals, estimate.totals_after, estimate.followed):
        kept.cache_clear()


def times() -> None:
    for rules in (PUBLISHED, Rules(dice=6, rolls=5)):
        card = Card(set(rules.boxes) - WORST, rules=rules)
        game = Game(NAMES[:2], [card, card])
        DUELS.forget()
        slices = []
        while winning.has_work(game):
            slices.append(processor_time(winning.work_on, game, 0))
        print(
            f"first exact forecast, {rules.describe()}: {sum(slices):.2f} s,"
            f" in steps of at most {1e3 * max(slices):.0f} ms"
        )
    for rules, players in ((PUBLISHED, 2), (PUBLISHED, 5), (QUICK, 2), (QUICK, 5)):
        start = Game(NAMES[:players], rules=rules)
        game = play_out(start, [optimal] * players, np.random.default_rng(SEED))
        DUELS.forget()
        forget_estimates()
        review = processor_time(list, map(inverted.forecast, winning.turns(game)))
        took: dict[bool, list[float]] = {True: [0], False: [0]}
        for moment, _ in game.history():
            forget_estimates()
            took[is_duel(moment.cards)].append(1e3 * processor_time(inverted.forecast, moment))
        print(
            f"{rules.name}, {players} players: an estimate from nothing"
            f" {np.median(took[False]):.0f} ms, at most {max(took[False]):.0f} ms;"
            f" a later exact one at most {max(took[True]):.1f} ms; every turn {review:.2f} s"
        )


def best_turns(rules: Rules, cards: int, rng: np.random.Generator) -> list[tuple[Array, Array]]:
    """Best play for points on many cards at once. Each round's hands, and the boxes it filled.

    The hands are each roll, and between two rolls what was kept. A kept roll ends the turn.
    """
    goal, turn, each = goals.points(rules), hands.of(rules.dice), np.arange(cards)
    solution = solutions.solution(goal, Card(rules=rules))
    masks, standings = np.full(cards, 2 ** len(rules.boxes) - 1), np.zeros(cards, int)
    below, rounds = turn.to_roll.cumsum(axis=1)[:, :-1], []
    for _ in rules.boxes:
        scoring, crossing = solution.after(masks, standings)
        held, steps = np.full(cards, turn.index[()]), []
        for rerolls in reversed(range(rules.rolls)):
            rolling = held < turn.keeps
            thrown = turn.keeps + (below[held * rolling] < rng.random((cards, 1))).sum(axis=1)
            held = np.where(rolling, thrown, held)
            steps.append(held)
            if rerolls:
                best = turn.chosen(turn.choices(endings_of(scoring, crossing), rerolls))
                held = np.where(rolling, best[held - turn.keeps, each], held)
                steps.append(held)
        results = turn.result[held - turn.keeps]
        hit = (results > 0) & (scoring[results - 1, each] >= 0)
        boxes = np.where(hit, results, best_crosses(crossing))
        bits = np.searchsorted(rules.boxes, boxes)
        masks, standings = (
            masks - 2**bits,
            np.where(hit, standings, solution.crosses[bits, standings]),
        )
        rounds.append((np.array(steps).T, np.where(hit, boxes, -boxes)))
    return rounds


def replayed(game: Game, steps: Array, box: int) -> list[Game]:
    """Each moment of one of those turns, and the one after it. A negative box was crossed out."""
    moments = [game]
    for hand in (hands.of(game.rules.dice).all[step] for step in steps):
        if game.awaits_roll:
            game = game.play(Move.of("roll", *(Counter(hand) - Counter(game.dice)).elements()))
        elif len(hand) < game.rules.dice:
            game = game.play(Move.of("keep", *hand))
        else:
            break
        moments.append(game)
    return [*moments, game.play("score" if box > 0 else f"cross {-box}")]


def sampled(rules: Rules, players: int, games: int) -> Iterator[tuple[float, float]]:
    """Each player's estimate and share of the win, at random moments of random turns."""
    rng = np.random.default_rng([SEED, len(rules.boxes), players])
    steps, boxes = map(np.array, zip(*best_turns(rules, games * players, rng), strict=True))
    estimated = len(rules.boxes) - (MOST_OPEN if players == 2 else 0)

    def card(filled: Array) -> Card:
        return Card(filled[filled > 0].tolist(), (-filled[filled < 0]).tolist(), rules)

    for seats in np.arange(games * players).reshape(games, players):
        totals = np.array([card(boxes[:, seat]).total for seat in seats])
        wins = (totals == totals.max()) / (totals == totals.max()).sum()
        for turn in rng.choice(estimated * players, MOMENTS, replace=False):
            done, mover = divmod(turn, players)
            game = Game(NAMES[:players], [card(boxes[:done, seat]) for seat in seats])
            for seat in seats[: mover + 1]:
                *moments, game = replayed(game, steps[done, seat], boxes[done, seat])
            forecast = inverted.forecast(moments[rng.integers(len(moments))])
            assert not forecast.is_exact
            yield from zip(forecast.values(), wins.tolist(), strict=True)


def print_tenths(name: str, games: int, pairs: list[tuple[float, float]]) -> None:
    forecasts, wins = np.array(pairs).T
    tenths = np.minimum(forecasts * 10, 9).astype(int)
    print(f"{name}: {games} games")
    for tenth in np.unique(tenths):
        said, won = (100 * each[tenths == tenth].mean() for each in (forecasts, wins))
        print(
            f"| {10 * tenth}–{10 * tenth + 10}% | {(tenths == tenth).sum():,} | {said:.1f}%"
            f" | {won:.1f}% | {won - said:+.1f} |"
        )


def calibration() -> None:
    everything, games = [], 0
    for name, tables in TABLES.items():
        pairs = [pair for table in tables for pair in sampled(*table)]
        print_tenths(name, played := sum(table[2] for table in tables), pairs)
        everything, games = everything + pairs, games + played
    print_tenths("all", games, everything)


def contest(rules: Rules, dice: Array, seat: int) -> tuple[float, float]:
    """The rival's share of the win, and the chance that `optimal` gave away in the exact ending."""
    game, given = Game(NAMES[:2], rules=rules), 0.0
    while not game.is_over:
        if game.awaits_roll:
            faces = dice[game.seat, game.round - 1, game.rolls, : game.dice_to_roll]
            move = Move.of("roll", *faces)
        elif game.seat == seat:
            move = winning.rival(game)
        else:
            move = optimal(game)
            if is_duel(game.cards):
                given += next(o.loss for o in inverted.advise_to_win(game) if o.move == move)
        game = game.play(move)
    return (NAMES[seat] in game.winners) / len(game.winners), given


def rival() -> None:
    """Each set of dice is played twice, with the seats swapped. Equal play would score 50%."""
    for rules, pairs in PAIRS.items():
        rng, results = np.random.default_rng(SEED), []
        for dice in rng.integers(1, 7, (pairs, 2, len(rules.boxes), rules.rolls, rules.dice)):
            results.append(np.mean([contest(rules, dice, seat) for seat in (0, 1)], axis=0))
        wins, given = (intervals.mean(100 * each) for each in np.array(results).T)
        print(
            "{}, {} games: rival wins {:.1f}% ({:.1f}% to {:.1f}%); in the exact ending optimal"
            " gives away {:.2f} points ({:.2f} to {:.2f})".format(
                rules.name, 2 * pairs, *wins, *given
            )
        )


if __name__ == "__main__":
    for part in (times, calibration, rival):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{part.__name__}: {processor_time(part):.0f} s of processor time", flush=True)
