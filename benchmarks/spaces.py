"""Questions about sample spaces beside icepool, and how long a refusal takes, in processor time."""

import subprocess
import sys
from time import process_time

from oddice import OddiceError, Space, die, joint

# Both libraries cache, so each run is a new process. Only the question is timed, and not a
# collection of garbage that the imports have made due.
_RUN = """
import gc
from fractions import Fraction
from time import process_time
{imports}
gc.collect()
start = process_time()
answer = {question}
print(process_time() - start, {check})
"""
_OURS = "from oddice import Space, die, joint"
_THEIRS = """
from icepool import MultisetEvaluator, d, multiset_function

@multiset_function
def sums(pool):
    return pool.sum(), pool.unique().sum()

class Sums(MultisetEvaluator):
    def initial_state(self, order, outcomes, size):
        return 0, 0

    def next_state(self, state, order, face, count):
        return state[0] + face * count, state[1] + (0 if count else face)
"""
_MEAN = "answer.mean", "answer.mean()"
# Our question, icepool's ways to ask it (the fastest counts), and what shows that they agree.
QUESTIONS = {
    "the best 10 of 30 d20": (
        "Space(die(20), times=30).highest(10).distribution",
        ["d(20).highest(30, 10)", "d(20).pool(30).highest(10).sum()"],
        _MEAN,
    ),
    "the sum and the inverted sum of 30 d6": (
        "dict(joint((s := Space(die(6), times=30)).sum(), s.inverted()))",
        ["Sums()(d(6).pool(30))", "sums(d(6).pool(30))"],
        ("max(answer.values())", "Fraction(max(answer.quantities()), answer.denominator())"),
    ),
    "23 birthdays": (
        "Space(die(365), times=23).most_alike().distribution",
        ["d(365).pool(23).largest_count()"],
        _MEAN,
    ),
}
REFUSALS = {
    "the best 200 of 400 d1000": lambda: Space(die(1000), times=400).highest(200).mean,
    "the best 500 of 1,000 d6": lambda: Space(die(6), times=1000).highest(500).mean,
    "the inverted sum of 5,000 d6": lambda: Space(die(6), times=5000).inverted().mean,
    "the sum of 198 unlike dice": lambda: Space(*map(die, range(2, 200))).sum().mean,
    "both sums of 30 d20": lambda: len(joint((s := Space(die(20), times=30)).sum(), s.inverted())),
    "a map of 40 d6": lambda: Space(die(6), times=40).map(sum).mean,
}


def best(imports: str, question: str, check: str) -> tuple[float, str]:
    command = [sys.executable, "-c", _RUN.format(imports=imports, question=question, check=check)]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(3)]
    return min((float(seconds), answer) for seconds, answer in runs)


def beside_icepool() -> None:
    for name, (question, spellings, (our_check, their_check)) in QUESTIONS.items():
        ours, answer = best(_OURS, question, our_check)
        theirs, same = min(best(_THEIRS, spelling, their_check) for spelling in spellings)
        assert answer == same, name
        print(f"{name}: {1e3 * ours:.1f} ms, icepool {1e3 * theirs:.0f} ms, {theirs / ours:.1f}×")


def limits() -> None:
    for name, ask in REFUSALS.items():
        start = process_time()
        try:
            ask()
            print(f"{name}: not refused")
        except OddiceError:
            print(f"{name}: refused in {process_time() - start:.2f} s")
    start = process_time()
    mean = Space(die(10), times=6).map(sum).mean
    print(f"a map of a million outcomes: a mean of {mean} in {process_time() - start:.2f} s")


if __name__ == "__main__":
    beside_icepool()
    limits()
