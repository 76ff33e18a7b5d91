"""Words in place of digits are understood, and what is said of a wide table stays short."""

import pytest

from oddice import InvalidInput
from oddice.sheets.cells import read_cells
from oddice.sheets.choices import Choices
from oddice.sheets.proposing import propose
from oddice.sheets.reading import read_bytes

FACES = {1: 9, 2: 12, 3: 10, 4: 8, 5: 11, 6: 10}
WIDE = b"Go,A,B,C,D,E,F,G,H\n" + b"".join(b"%d,4,9,5,3,2,6,8,7\n" % n for n in range(1, 7))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Ones,Twos,Threes,Fours,Fives,Sixes\nAda,9,12,10,8,11,10",
        "Name,1s,2s,3s,4s,5s,6s,Total\nAda,2,5,3,3,4,3,20\nBen,4,3,3,2,4,4,20\nCy,3,4,4,3,3,3,20",
        "Pair,No. of 1's,No. of 2's,No. of 3's,No. of 4's,No. of 5's,No. of 6's\nA,9,12,10,8,11,10",
        "What,Us\nGot a 1,9\nGot a 2,12\nGot a 3,10\nGot a 4,8\nGot a 5,11\nGot a 6,10",
        "Name,Side 1,Side 2,Side 3,Side 4,Side 5,Side 6\nAda,9,12,10,8,11,10",
        "We got,Class\nOnes,9\nTwos,12\nThrees,10\nFours,8\nFives,11\nSixes,10",
    ],
)
def test_counts_of_faces_named_in_words_are_not_results(text):
    rolls = read_bytes(text.encode())
    assert rolls.of_faces and rolls.counts("face") == FACES


def test_low_counts_of_five_neighbours_are_not_taken_for_dice():
    rows = "Bo,7,3,5,5,4,6 Jo,4,5,6,5,4,6 Lu,5,4,6,5,4,6 Mo,6,5,4,5,4,6 Pa,4,5,6,5,6,4"
    text = "\n".join(f"Name,1,2,3,4,5,6 {rows} Ty,3,6,6,5,4,6 Vi,2,8,5,5,4,6".split())
    assert read_bytes(text.encode(), Choices(values="faces")).counts("face")[1] == 31


@pytest.mark.parametrize("label", ["Example", "e.g. Sam", "Mr Li (example)", "Beispiel"])
def test_an_example_row_is_no_students(label):
    rolls = read_bytes(f"Name,Roll 1,Roll 2\n{label},5,7\nAda,9,12".encode())
    assert rolls.counts() == {9: 1, 12: 1}
    assert f'Row 2 ("{label}") was left out.' in rolls.notes


def test_crosses_in_one_cell_are_a_tally():
    assert read_bytes(b"Result,Us\n7,xxx\n8,\n9,X X").counts() == {7: 3, 9: 2}


def test_a_grouped_tally_is_refused_as_one():
    with pytest.raises(InvalidInput, match="are grouped"):
        read_bytes(b"Score,Frequency\n1-5,9\n6-10,17\n11-15,12\n16-20,2")


def test_runs_of_columns_are_said_and_given_as_ranges():
    with pytest.raises(InvalidInput, match="--role A=ignore --role B:I=result,"):
        read_bytes(WIDE)
    choices = Choices.of({"A": "ignore", "B:I": "result", "C": "ignore"})
    assert "results in columns B and D to I." in read_bytes(WIDE, choices).sentence


@pytest.mark.parametrize("columns", ["F:B", "B:", "A:ZZZZ"])
def test_a_bad_range_is_refused(columns):
    with pytest.raises(InvalidInput, match="B:F"):
        Choices.of({columns: "count"})


@pytest.mark.parametrize(
    "text",
    [
        "Name,Low,Middle,High\nAda,4,11,5\nBen,7,8,5\nCy,6,10,4",
        "Name,A,B,C,D,E,F\nAda,4,7,5,3,6,5\nBen,3,8,4,5,5,5\nCy,9,2,4,5,6,4",
        "Name,Number of 7s\nAda,3\nBen,2\nCy,8\nDi,1",
        "Name,Rolls\nAda,20\nBen,20\nCy,18\nDi,20\nEd,15",
    ],
)
def test_each_students_counts_are_not_taken_for_results_unasked(text):
    assert propose(read_cells(text.encode())).doubt


def test_a_row_of_guesses_is_left_out_but_a_nickname_is_not():
    assert read_bytes(b"Name,Roll 1,Roll 2\nAda,9,7\nBen,7,3\nMy guess,10,10").total == 4
    assert read_bytes(b"Student,Result\nExample,9\nExample,7\nAda,4").total == 3


@pytest.mark.parametrize("word", ["Result", "Score of", "Ergebnis"])
def test_a_result_named_in_its_label_is_not_passed_over(word):
    tally = {3: 4, 4: 7, 5: 9, 6: 2, 9: 11}
    text = "\n".join(f"{word} {result},{count}" for result, count in tally.items())
    as_a_tally = propose(read_cells(text.encode())).doubts[0].options[0]
    assert read_bytes(text.encode(), Choices.of(**as_a_tally)).counts() == tally


def test_a_target_is_no_students_roll():
    rolls = read_bytes(b"Name,Result\nTarget,10\nAda,5\nBen,9\nCy,12")
    assert rolls.counts("student") == {"Ada": 1, "Ben": 1, "Cy": 1}
    assert "Row 2" in rolls.notes[0]


@pytest.mark.parametrize(
    "shares", ["Percent 10% 20% 70%", "Percent 10 20 70", "Ours 0.33 0.33 0.33"]
)
def test_a_tally_of_shares_alone_is_refused_as_one(shares):
    rows = zip(["Result", 3, 4, 9], shares.split(), strict=True)
    with pytest.raises(InvalidInput, match="shares of the rolls"):
        read_bytes("\n".join(f"{result},{share}" for result, share in rows).encode())
