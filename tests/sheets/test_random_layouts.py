"""One set of rolls, laid out in random ways, gives its own counts or a question."""

import random
from collections import Counter
from itertools import accumulate, zip_longest

from oddice import inverted
from oddice.sheets.cells import read_cells
from oddice.sheets.files.writing import to_csv
from oddice.sheets.proposing import propose

PEOPLE = ["Ada", "Ben", "Zoë", "Dee", "Eli", "Max", "Noor"]
RESULT = ["Result", "Score", "Résultat", "Ergebnis", "Resultado", "x", "What I got", "Box", ""]
COUNT = ["Count", "Total", "f", "Effectif", "Anzahl", "Frecuencia", "Class", "Hits", "Number", "9B"]
NAME = ["Name", "Élève", "Schüler", "Alumno", "Kid"]
INDEX = ["Roll", "No.", "#", "Wurf", "Go", "Line", ""]


def tally(rng, rolls):
    counts = Counter(result for _, _, result in rolls)
    keys = list(range(1, 21)) if rng.random() < 0.7 else sorted(counts)
    if rng.random() < 0.15:
        keys.reverse()
    seen, zero = [counts[key] for key in keys], rng.choice([0, 0, ""])
    columns = [[rng.choice(RESULT), *keys]]
    way = rng.choice(["one", "one", "groups", "marks"])
    if way == "groups":
        for number, name in enumerate(dict.fromkeys(name for name, _, _ in rolls), 1):
            own = Counter(result for who, _, result in rolls if who == name)
            heading = name if len(rolls) % 4 else f"Table {number}"
            columns.append([heading, *(own[key] or zero for key in keys)])
    if way == "marks":
        columns.append(["Tally", *("||||/ " * (n // 5) + "|" * (n % 5) for n in seen)])
    if way == "one" or rng.random() < 0.5:
        columns.append([rng.choice(COUNT), *(n or zero for n in seen)])
    extras = [
        [rng.choice(["Cumulative", "So far"]), *accumulate(seen)],
        [rng.choice(["fx", "Points"]), *(key * n for key, n in zip(keys, seen, strict=True))],
        [rng.choice(["Relative frequency", "Part"]), *(round(n / len(rolls), 3) for n in seen)],
        [rng.choice(["%", "Out of 100"]), *(round(100 * n / len(rolls)) for n in seen)],
        [rng.choice(["Guess", "Hunch"]), *[len(rolls) // 20] * len(keys)],
    ]
    rows = across(columns + rng.sample(extras, rng.choice([0, 0, 1, 2])))
    if rng.random() < 0.3:
        rows.append([rng.choice(["Total", "Summe", ""]), len(rolls) if way == "one" else ""])
    return across(rows) if rng.random() < 0.3 else rows


def listing(rng, rolls):
    names, dice, results = zip(*rolls, strict=True)
    columns = []
    if rng.random() < 0.4:
        columns.append([rng.choice(INDEX), *range(1, len(rolls) + 1)])
    if rng.random() < 0.6:
        once = [name * (name != before) for name, before in zip(names, ["", *names], strict=False)]
        columns.append([rng.choice(NAME), *rng.choice([names, once])])
    way = rng.choice(["results", "results", "columns", "cell"])
    if way == "columns":
        stem = rng.choice(["Die {}", "Dé {}", "W{}", "Dado {}", "Cube {}"])
        columns += [[stem.format(n + 1), *(roll[n] for roll in dice)] for n in range(5)]
    if way == "cell":
        joint = rng.choice([" ", ",", "", "-"])
        columns.append([rng.choice(["Dice", "Cubes"]), *(joint.join(map(str, r)) for r in dice)])
    if way == "results" or rng.random() < 0.5:
        columns.append([rng.choice(RESULT), *results])
    extras = [
        [rng.choice(["Age", "Years"]), *(11 + len(name) % 2 for name in names)],
        [rng.choice(["Table", "Desk"]), *(1 + PEOPLE.index(name) // 2 for name in names)],
        ["Seconds", *(rng.randint(5, 90) for _ in names)],
        ["When", *["2026-03-02 09:10"] * len(names)],
    ]
    for extra in rng.sample(extras, rng.choice([0, 0, 1, 2])):
        columns.insert(rng.choice([0, len(columns)]), extra)
    if rng.random() < 0.2:
        columns += [[""], ["", "Mean", "Max"], ["", sum(results) / len(results), max(results)]]
    return across(columns)


def grid(rng, rolls):
    names = dict.fromkeys(name for name, _, _ in rolls)
    own = {name: [result for who, _, result in rolls if who == name] for name in names}
    stem = rng.choice(["Roll {}", "{}", "Wurf {}", "#{}", "Shake {}"])
    numbers = range(1, len(rolls) // len(names) + 1)
    rows = [[rng.choice(NAME), *map(stem.format, numbers)], *([n, *own[n]] for n in names)]
    if rng.random() < 0.4:
        heading, way = rng.choice([("Total", sum), ("Best", max), ("Points", sum), ("Max", max)])
        rows = [[*rows[0], heading], *([*row, way(row[1:])] for row in rows[1:])]
    if rng.random() < 0.5:
        return rows
    rows[0][0] = rng.choice(INDEX)
    return across(rows)


def across(columns):
    return [list(row) for row in zip_longest(*columns, fillvalue="")]


def lay_out(seed):
    rng = random.Random(seed)
    each = rng.choice([5, 6, 10, 20, 25])
    throws = [
        (name, [rng.randint(1, 6) for _ in range(5)])
        for name in PEOPLE[: rng.randint(2, 7)]
        for _ in range(each)
    ]
    rolls = [(name, dice, inverted.score(dice)) for name, dice in throws]
    rows = rng.choice([tally, listing, grid])(rng, rolls)
    if rng.random() < 0.2:
        rows = [["", *row] for row in rows]
    title = rng.choice([[], [], [["Our dice"], []], [["Dice results"], ["Year", 8], []]])
    return to_csv(title + rows), Counter(result for _, _, result in rolls)


def test_any_layout_gives_the_same_counts_or_a_question_and_most_give_the_counts():
    read = 0
    for seed in [*range(400), 405, 948, 1961, 2391, 10082]:
        data, counts = lay_out(seed)
        proposal = propose(read_cells(data))
        counted = proposal.counted
        if not (proposal.doubt or counted.bad or counted.problem):
            assert counted.rolls.counts() == counts, f"Seed {seed}: {counted.rolls.sentence}"
            read += 1
    assert read >= 340
