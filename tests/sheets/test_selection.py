"""Taps change a selection, and what is counted is what is lit."""

import json
import random
from dataclasses import replace

import pytest

from oddice.sheets.cells import read_cells
from oddice.sheets.counting import count
from oddice.sheets.editing import as_list, as_tally, count_in, leave_out
from oddice.sheets.proposing import propose
from oddice.sheets.selection import Block, Rolled, Selection, Use
from tests.helpers.paths import TEACHER_FILES

GIVEN = TEACHER_FILES / "given"
EXPECTED = json.loads((GIVEN / "expected.json").read_text("utf-8"))
HALVES = {"halves-with-a-guess.csv": (1, 5), "halves-with-a-d20-row.csv": (4, 10)}
DICE = "Name,Die 1,Die 2,Total\nAda,1,2,3\nBen,7,2,9\nCy,6,6,12"


def opened(text):
    sheets = read_cells(text.encode() if isinstance(text, str) else text.read_bytes())
    return sheets, propose(sheets).selection


def counts(sheets, selection):
    counted = count(sheets, selection)
    assert not (counted.bad or counted.problem)
    return counted.rolls.counts()


@pytest.mark.parametrize("name", HALVES)
def test_a_tap_on_each_half_puts_a_tally_right(name):
    sheets, proposed = opened(GIVEN / name)
    selection = proposed
    for row in HALVES[name]:
        selection = leave_out(selection, Block.row(0, row))
    assert counts(sheets, selection) == {int(k): n for k, n in EXPECTED[name]["counts"].items()}
    for row in HALVES[name]:
        selection = count_in(sheets, selection, Block.row(0, row))
    assert selection == proposed


def test_a_new_row_of_counts_takes_the_values_of_its_own_half():
    sheets, selection = opened(
        "Result,7,8,9\nCount,1,2,3\n\nResult,10,11,12\nCount,5,6,7\nGuess,1,1,1"
    )
    more = counts(sheets, count_in(sheets, selection, Block.row(0, 5)))
    assert more - counts(sheets, selection) == {10: 1, 11: 1, 12: 1}


def test_a_bad_cell_has_its_place_and_cause_and_takes_its_roll_out_with_it():
    sheets, selection = opened(DICE)
    counted = count(sheets, selection)
    [bad] = counted.bad
    assert bad[:3] == (0, 2, 1)
    assert bad.words == 'Row 3, column B ("Die 1"): "7" is not a face from 1 to 6.'
    assert [counted.at(0, 1, c) for c in range(5)] == ["name", "roll", "roll", "check", None]
    assert [counted.at(0, 2, c) for c in (1, 2, 3)] == [bad, None, None]
    assert counts(sheets, leave_out(selection, Block.cell(0, 2, 1))) == {3: 1, 12: 1}
    assert counts(sheets, replace(selection, rolled=Rolled(2, 8, "faces"))).total() == 3


def test_too_few_columns_for_the_dice_count_nothing():
    sheets, selection = opened(DICE)
    counted = count(sheets, leave_out(selection, Block.column(0, 1)))
    assert counted.problem == "There is 1 die in column C, but a roll is of 2."
    assert (counted.rolls.total, counted.at(0, 1, 2)) == (0, None)


def test_a_row_does_not_bring_in_a_column_nor_a_column_a_row():
    sheets, selection = opened("No,Result\n1,9\n2,7\n3,7\n4,5\nMode,7")
    selection = leave_out(selection, Block.row(0, 1))
    assert counts(sheets, count_in(sheets, selection, Block.column(0, 1))) == {7: 2, 5: 1}
    assert counts(sheets, count_in(sheets, selection, Block.row(0, 1))) == {9: 1, 7: 2, 5: 1}
    assert counts(sheets, count_in(sheets, selection, Block.row(0, 5))) == {7: 3, 5: 1}


def test_a_list_becomes_a_tally_and_back():
    sheets = read_cells(b"a,b\n7,3\n9,12")
    tally = as_tally(sheets, Selection(), Block.column(0, 0))
    assert counts(sheets, tally) == {7: 3, 9: 12}
    assert counts(sheets, leave_out(tally, Block.cell(0, 1, 0))) == {9: 12}
    assert counts(sheets, as_list(tally, 0)) == {3: 1, 12: 1}


def test_after_any_blocks_just_the_cells_that_were_counted_last_are_lit():
    rng, cells = random.Random(1), [(row, column) for row in range(5) for column in range(5)]
    sheets = read_cells(b"7,8,9,10,11\n" * 5)
    for _ in range(150):
        selection, lit = Selection(), set()
        for _ in range(6):
            block = Block.between(0, rng.choice(cells), rng.choice(cells))
            within = {cell for cell in cells if block.holds(0, *cell)}
            if rng.random() < 0.7:
                selection, lit = count_in(sheets, selection, block), lit | within
            else:
                selection, lit = leave_out(selection, block), lit - within
        counted = count(sheets, Selection.from_json(json.loads(json.dumps(selection.to_json()))))
        assert {cell for cell in cells if counted.at(0, *cell) is Use.ROLL} == lit
        assert counted.rolls.total == len(lit)


@pytest.mark.parametrize(
    "damage",
    [
        {"rolled": {"dice": 0}},
        {"areas": [{"lines": [[0, 10**12]]}]},
        {"left_out": [[1]]},
        {"areas": 3},
    ],
)
def test_a_damaged_selection_is_refused(damage):
    with pytest.raises(ValueError, match="no selection"):
        Selection.from_json(Selection().to_json() | damage)
