"""Odicey's overlay and computer players, on one core."""

import time
from collections import defaultdict

from benchmarks import seconds
from oddice import odicey

CROWDED = "r1b1b3b5b5/b4b1r4b4b5/.b1.b1./r4b2r4r5r5/.b4.r2w4 blue zeus"


def overlay() -> None:
    position = odicey.Position.parse(CROWDED)
    took = seconds(lambda: (position.win_chances(), position.near_lines()))
    print(f"overlay, first call, {len(position.picks())} picks: {1e3 * took:.1f} ms")


def expert(games: int = 400) -> None:
    strategy, thought = odicey.bot("expert"), defaultdict[odicey.Position, float](float)

    def timed(game: odicey.Game) -> str:
        start = time.process_time()
        move = strategy(game)
        thought[game.position] += (time.process_time() - start) * (game.position.kind != "opening")
        return move

    print(odicey.tournament({"expert": timed, "careful": "careful"}, games, seed=2026))
    print(
        f"a turn: {sum(thought.values()) / len(thought):.3f} s on average,"
        f" {max(thought.values()):.2f} s at most"
    )


def careful(games: int = 1000) -> None:
    print(odicey.tournament(["careful", "random"], 400, seed=2026))
    start = time.perf_counter()
    result = odicey.tournament(["careful", "careful"], games, seed=2026)
    rate, turns = games / (time.perf_counter() - start), result.games()["turns"]
    print(f"careful against careful: {rate:.1f} games a second, {result.unfinished} unfinished")
    print(f"turns, by quartile: {turns.quantile([0.25, 0.5, 0.75]).tolist()}")


if __name__ == "__main__":
    overlay()
    expert()
    careful()
