"""Files as teachers keep them are read rightly, or give a question that an option settles."""

import json
import shlex

import pytest

import oddice
from oddice.app.cli import main
from oddice.sheets.cells import read_cells
from oddice.sheets.choices import Choices
from oddice.sheets.proposing import propose
from oddice.sheets.reading import read_bytes
from tests.helpers.paths import ROOT, TEACHER_FILES

FOLDER = TEACHER_FILES
FILES = {
    name: (path.parent / name, expected)
    for path in sorted(FOLDER.glob("*/expected.json"))
    for name, expected in json.loads(path.read_text("utf-8")).items()
}
ASKED = {"count-before-result.csv"}
UNREADABLE = {"tally-formulas-never-calculated.xlsx"}
STORED = json.loads((ROOT / "tests/fixtures/class-file-choices.json").read_text("utf-8"))


def readings(sheets, options, depth=3):
    """What the options that the doubts name lead to, each added to those before it."""
    proposal = propose(sheets, Choices.of(**options))
    if not (proposal.doubts or proposal.counted.bad or proposal.counted.problem):
        yield proposal.counted.rolls
    for option in proposal.doubts[-1].options if depth and proposal.doubts else ():
        roles = options.get("roles", {}) | option.get("roles", {})
        yield from readings(sheets, options | option | {"roles": roles}, depth - 1)


def is_right(rolls, expected):
    if rolls.total != expected.get("rolls", rolls.total):
        return False
    summary = rolls.summary()
    keys = expected.keys() & {"rolls", "counts", "students", "faces"}
    statistic = expected.get("chi_square", summary["fit"]["statistic"])
    is_close = summary["fit"]["statistic"] == pytest.approx(statistic, abs=0.001)
    return is_close and all(summary[key] == expected[key] for key in keys)


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_read_rightly_or_the_options_that_it_names_read_it(name):
    path, expected = FILES[name]
    sheets = read_cells(path.read_bytes())
    proposal = propose(sheets)
    if name in UNREADABLE:
        assert "never calculated" in proposal.counted.bad[0].words
    elif proposal.doubt:
        assert expected.get("may_refuse") or name in ASKED, proposal.doubt
        assert any(is_right(rolls, expected) for rolls in readings(sheets, {}))
    else:
        assert is_right(read_bytes(path.read_bytes()), expected)


def test_choices_that_a_log_holds_give_the_rolls_that_they_gave():
    for name, saved, *expected in STORED:
        proposal = propose(read_cells(FILES[name][0].read_bytes()), Choices.from_json(saved))
        rolls = proposal.counted.rolls
        sums = [sum(rolls.counts(of).elements()) for of in ("result", "face")]
        assert [rolls.total, *sums] == expected, (name, saved)


def test_an_option_that_reaches_only_one_half_of_a_tally_is_refused():
    roles = {"1": "result", "2:3": "count", "6": "ignore"}
    with pytest.raises(oddice.InvalidInput, match=r"(?s)only one half.*--role 2=ignore"):
        oddice.read_rolls(FILES["halves-with-a-guess.csv"][0], roles=roles)


def test_the_sentence_says_what_was_understood():
    frame = oddice.read_rolls(FILES["tally-total.csv"][0])
    assert (
        frame.attrs["understood"] == "A tally: results in column A, counts in column B. 80 rolls."
    )


def test_the_options_that_a_refusal_names_settle_it(capsys):
    path = str(FILES["one-die-score-frequency.csv"][0])
    assert main(["rolls", path]) == 1
    options = capsys.readouterr().err.splitlines()[1].split(", or ")[0]
    assert main(["rolls", path, "--json", *shlex.split(options)]) == 0
    assert json.loads(capsys.readouterr().out)["faces"]["2"] == 11
    assert list(oddice.read_rolls(path, values="faces")) == ["row", "student", "face"]


def test_a_role_or_a_sheet_overrules_the_inference():
    with pytest.warns(UserWarning, match="column D.*not read"):
        mine = oddice.read_rolls(FILES["tally-guess-mine-class.csv"][0], roles={"c": "count"})
    assert len(mine) == 20
    assert list(oddice.read_rolls(FILES["hidden-sheet.xlsx"][0], sheets="Old").result) == [5, 9]


def test_a_table_can_be_turned_and_its_rows_given_roles():
    choices = Choices.of({"1": "result", "2": "count"}, turned=True)
    assert read_bytes(b"9,4,7\n2,30,1", choices).counts() == {9: 2, 4: 30, 7: 1}


@pytest.mark.parametrize(
    "options",
    [{"roles": {"B": "tally"}}, {"roles": {"Z": "count"}}, {"sheets": "9Z"}, {"tables": [3]}],
)
def test_an_option_that_fits_nothing_is_refused(options):
    with pytest.raises(oddice.InvalidInput):
        oddice.read_rolls(FILES["tally-total.csv"][0], **options)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Name,Result (total of missing faces)\nAda,9\nMax,1.2E+01", {9: 1, 12: 1}),
        ("Group,Result\nGroup A,9\nGroup B,7\n\nName,Result\nAda,4", {9: 1, 7: 1, 4: 1}),
        ("Dice\nYear,8\n\nKid,1,2,3\nAda,9,9,8\nBen,7,7,12", {9: 2, 8: 1, 7: 2, 12: 1}),
    ],
)
def test_titles_and_long_headings_neither_add_rolls_nor_hide_them(text, counts):
    assert read_bytes(text.encode()).counts() == counts
