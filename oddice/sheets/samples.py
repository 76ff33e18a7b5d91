"""Simulated class files in each layout: python -m oddice.sheets.samples FOLDER."""

import sys
from collections import Counter
from pathlib import Path

from oddice.inverted.odds.rolling import results_of, roll_faces
from oddice.inverted.rules import BOXES
from oddice.sheets.files.writing import to_csv

STUDENTS, ROLLS_EACH = 30, 20


def samples() -> dict[str, bytes]:
    fair = roll_faces(STUDENTS * ROLLS_EACH, seed=1)
    loaded = roll_faces(STUDENTS * ROLLS_EACH, seed=2, weights=[[2, 2, 2, 2, 2, 5], *[[1] * 6] * 4])
    names = [f"Simulated {n // ROLLS_EACH + 1:02}" for n in range(len(fair))]
    results = results_of(fair).tolist()
    by_die = ["Student", *(f"Die {n}" for n in range(1, 6))]
    return {
        "simulated-dice.csv": to_csv(
            [by_die, *([n, *r] for n, r in zip(names, fair.tolist(), strict=True))]
        ),
        "simulated-loaded-die.csv": to_csv(
            [
                ["Student", "Dice"],
                *([n, " ".join(map(str, r))] for n, r in zip(names, loaded.tolist(), strict=True)),
            ]
        ),
        "simulated-results.csv": to_csv([["Result"], *([result] for result in results)]),
        "simulated-tally.csv": to_csv(
            [["Result", "Count"], *([box, Counter(results)[box]] for box in BOXES)]
        ),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for name, content in samples().items():
        Path(sys.argv[1], name).write_bytes(content)
