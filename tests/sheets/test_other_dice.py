"""Any number of dice of any sides are read, and tested against their own distribution."""

import json
import random
from collections import Counter

import pytest

import oddice
from oddice.app.cli import main
from oddice.sheets.choices import Choices
from oddice.sheets.files.writing import to_csv, to_xlsx
from oddice.sheets.reading import read_bytes
from tests.helpers.paths import REFERENCE

FILES = REFERENCE / "other-dice"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


def thrown(dice, sides, times=60):
    rng = random.Random(1)
    return [[rng.randint(1, sides) for _ in range(dice)] for _ in range(times)]


def table(headings, rows):
    return to_csv([headings.split(","), *rows])


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_matches_the_reference(name, capsys):
    expected = dict(EXPECTED[name])
    assert main(["rolls", str(FILES / name), "--json", *expected.pop("options")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {key: printed[key] for key in expected} == expected
    exact = oddice.die(printed["sides"]) if "faces" in expected else 2 @ oddice.die(6)
    counts = {int(k): n for k, n in expected.get("faces", expected.get("sums")).items()}
    assert printed["fit"]["statistic"] == pytest.approx(exact.fit(counts).statistic)


def test_python_takes_the_same_options():
    frame = oddice.read_rolls(FILES / "tally-of-sums.csv", values="sums", dice=2, sides=6)
    assert (len(frame), list(frame)) == (150, ["row", "student", "die_1", "die_2", "result"])


PAIRS = thrown(2, 8)
SUMS = [sum(pair) for pair in PAIRS]


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (table("First,Second,Total", [[*p, sum(p)] for p in PAIRS]), {"sides": 8}),
        (
            table("Red,Blue,Sum", [[*p, sum(p)] for p in PAIRS]),
            {"dice": 2, "sides": 8, "values": "sums"},
        ),
        (table("Red,Blue", PAIRS), {"dice": 2, "sides": 8}),
        (table("Red d8,Blue d8", PAIRS), {}),
        (table("Die 1,Die 2", PAIRS), {"sides": 8}),
        (table("Dice", [[f"{a} + {b}"] for a, b in PAIRS]), {"sides": 8}),
        (table("Total", [[n] for n in SUMS]), {"dice": 2, "sides": 8}),
        (table("Score", [[n] for n in SUMS]), {"dice": 2, "sides": 8, "values": "sums"}),
        (to_csv(sorted(Counter(SUMS).items())), {"dice": 2, "sides": 8, "values": "sums"}),
        (to_csv([[face for p in PAIRS for face in p]]), {"dice": 2, "sides": 8, "values": "faces"}),
        (to_csv([[f"Die {n + 1}", *(p[n] for p in PAIRS)] for n in (0, 1)]), {"sides": 8}),
    ],
    ids=range(11),
)
def test_two_eight_sided_dice_however_they_are_written(data, options):
    rolls = read_bytes(data, Choices.of(**options))
    assert (rolls.counts(), rolls.exact) == (Counter(SUMS), 2 @ oddice.die(8))


@pytest.mark.parametrize(
    ("data", "option"),
    [
        (table("Roll", thrown(1, 20)), "--values faces --sides 20"),
        (table("Score", [[sum(p)] for p in thrown(2, 6)]), "--values sums --dice 2"),
        (table("Sum,Count", Counter(map(sum, thrown(3, 6))).items()), "--values sums --dice 3"),
        (table("Score,Count", sorted(Counter(map(sum, thrown(3, 6, 2000))).items())), "--dice 3"),
        (table("First,Second,Total", [[*p, sum(p)] for p in PAIRS]), "--sides"),
        (table("Die 1,Die 2", PAIRS), "--sides"),
        (table("Die 1,Die 2", thrown(2, 4)), "--sides 4"),
        (table("Red,Blue", thrown(2, 6)), "--dice 2"),
        (table("d4,d6", thrown(2, 4)), "not alike"),
        (
            table(
                "Die 1,Die 2,Die 3,Die 4,Result",
                [[*r[:4], oddice.inverted.score(r)] for r in thrown(5, 6)],
            ),
            "--dice",
        ),
    ],
    ids=range(10),
)
def test_dice_that_the_file_does_not_name_are_not_taken_for_others(data, option):
    with pytest.raises(oddice.InvalidInput, match=option):
        read_bytes(data)


def test_a_wrong_total_is_pointed_out_and_the_dice_count():
    rows = [[*pair, sum(pair)] for pair in thrown(2, 6, 20)] + [[3, 4, 8]]
    rolls = read_bytes(table("First,Second,Total", rows))
    assert rolls.total == 21
    assert ["3 4 makes 7" in mismatch for mismatch in rolls.mismatches] == [True]


def test_a_long_rows_first_cell_is_not_lost_in_silence():
    rolls = read_bytes(to_csv([["about 4", *[3, 6] * 150]]), Choices(values="faces"))
    assert rolls.warnings == ['Column A ("about 4") was left out.']


def test_a_long_row_is_read_only_in_a_short_sheet():
    row, faces = [3, 6] * 150, Choices(values="faces")
    assert read_bytes(to_xlsx({"Ours": [["Ada", *row], ["Ben", *row]]}), faces).total == 600
    with pytest.raises(oddice.InvalidInput, match="200 columns"):
        read_bytes(to_csv([row, *[[3]] * 20]), faces)


@pytest.mark.parametrize(
    "options", [{"dice": 0}, {"dice": 101}, {"sides": 1}, {"sides": "8"}, {"values": "sum"}]
)
def test_impossible_dice_are_refused(options):
    with pytest.raises(oddice.InvalidInput, match=r"must be a whole number|The values are"):
        Choices.of(**options)
