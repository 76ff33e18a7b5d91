import json
from fractions import Fraction

import pytest

from oddice import Space, die
from oddice.base.errors import InvalidInput
from oddice.chance.lab.gallery import gallery
from oddice.widgets import ChanceLab
from tests.helpers.paths import ROOT
from tests.helpers.user import User, table

SEVEN = gallery()["Seven with two dice"].fragment
ROOT_URL = "http://school.test/"


def pick(user, label, value, nth=0):
    menu = user.page.select(f'[aria-label="{label}"]')[nth]
    return user.send(menu["data-change"], str(value))


def main_buttons(user):
    return [button.text for button in user.page.select(".od-main")]


def test_one_main_button_leads_from_a_guess_to_the_working():
    user = User(ChanceLab(seed=1)).submit(guess="25%")
    assert "You guessed 25.0%" in user.text and main_buttons(user) == ["Try it once"]
    assert "You got" not in user.click("Try it once").text
    assert "You got" in user.wait().text and main_buttons(user) == ["10 times"]
    assert main_buttons(user.click("10 times")) == ["2,000 times"]
    assert "1/6" not in user.widget._html and "Exact" not in user.widget._html
    assert main_buttons(user.click("2,000 times")) == ["Show me why"]
    assert "The exact chance is 1/6 (16.7%)" in user.text and "Exact" in user.text
    assert user.widget.trials == 2011 and abs(user.widget.hits / 2011 - 1 / 6) < 0.03
    assert main_buttons(user.click("Show me why")) == ["Next step"]


def test_a_guess_must_be_a_chance():
    assert "between 0 and 1" in User(ChanceLab()).submit(guess="7").text


@pytest.mark.parametrize("label", ["Try it once", "2,000 times", "Show me why", "Show the exact"])
def test_a_guess_that_was_only_typed_is_taken_by_the_next_button(label):
    user = User(ChanceLab())
    assert "between 0 and 1" in user.send(user.action(label), {"guess": "25"}).text
    assert user.widget.trials == 0 and "1/6" not in user.text
    assert "You guessed 25.0%" in user.send(user.action(label), {"guess": "25%"}).text


def test_a_guess_can_be_changed_until_the_answer_is_shown():
    user = User(ChanceLab()).submit(guess="1").click("Change my guess").submit(guess="1/5")
    assert "You guessed 20.0%" in user.click("Show the exact chance").text
    assert "Change my guess" not in user.text


def test_an_impossible_condition_invites_neither_a_guess_nor_trials():
    s = Space(die(6), times=2)
    user = User(ChanceLab(s.sum() == 7, given=s.sum() > 12))
    assert "can never happen" in user.text and not main_buttons(user)
    assert "guess" not in user.text and "Change what is given" in user.click("10 times").text


def test_a_rounded_chance_is_not_called_exact():
    user = User(ChanceLab()).click("A shared birthday", "Show the exact chance")
    assert "Rounded, the exact chance is 50.7%" in user.text


def test_a_full_table_says_so():
    user = User(ChanceLab()).click("Add a coin")
    assert "is full" not in user.text and "is full" in user.click("Add a spinner").text


def test_two_parts_are_said_to_be_the_same():
    user = User(ChanceLab()).click("The same colour", "Show me why")
    assert "“the first spin is the same as the second spin”" in user.text


def test_the_sentence_builds_the_event():
    user = User(ChanceLab()).click("+ and / or")
    lab = pick(user, "Comparison", "even", 1).widget
    assert str(lab.event) == "the total is at least 10 and the first die is even"
    assert lab.chance == Fraction(4, 36)
    assert pick(user, "“And” or “or”", "or").widget.chance == Fraction(20, 36)
    user.click("Remove: the first die", "+ given that")
    assert pick(user, "Value", 6, 1).widget.chance == Fraction(1, 2)
    assert user.click("Add a die").widget.chance == Fraction(33, 36)


def test_a_number_is_typed_where_a_menu_would_be_too_long():
    user = User(ChanceLab(Space(die(365), times=2).sum() == 2))
    assert pick(user, "Value", 3).widget.chance == Fraction(2, 365**2)
    assert "from 2 to 730" in pick(user, "Value", 731).text


def test_a_chance_that_is_all_but_nothing_is_charted():
    user = User(ChanceLab(Space(die(6), times=30).sum() == 30)).click("2,000 times")
    assert user.page.select(".od-figure svg") and "< 0.000001%" in user.text


def test_trials_that_miss_the_condition_are_set_aside():
    user = User(ChanceLab(seed=1)).click("Two heads", "2,000 times")
    rows, lab = table(user, "Trials (CSV)"), user.widget
    aside = [row for row in rows if row["result"] == "Set aside"]
    assert {(row["the first coin"], row["the second coin"]) for row in aside} == {("tails",) * 2}
    assert len(aside) == 2000 - lab.trials and f"Set aside: {len(aside)}" in user.text
    assert lab.chance == Fraction(1, 3) and abs(lab.hits / lab.trials - 1 / 3) < 0.04


def test_any_event_from_code_can_be_tried_and_worked():
    s = Space([4, 20]).then(die)
    event = (s[0] == 4).named("<b>the small die</b>")
    user = User(ChanceLab(event, given=s[1] == 3), fragment=SEVEN)
    assert user.widget.value is event and user.widget.chance == Fraction(5, 6)
    assert "<b>the small die</b>" in user.text and not user.page.select("select")
    assert "You got" in user.click("Try it once").text
    assert user.click("Show me why").page.select(".od-working")
    user.widget.event = Space(die(8))[0] > 6
    assert user.widget.given is None and user.widget.trials == 0
    assert [one.text for one in user.page.select(".od-clause [selected]")] == [
        "the die",
        "is more than",
        "6",
    ]


def test_a_condition_from_another_space_is_refused():
    with pytest.raises(InvalidInput, match="two different spaces"):
        ChanceLab(given=Space(die(6))[0] == 1)


def test_a_link_opens_its_question_and_the_address_follows_changes():
    user = User(ChanceLab(), fragment=SEVEN, root=ROOT_URL)
    assert str(user.widget.event) == "the total is 7"
    assert user.page.select_one("[data-copy]")["data-copy"] == f"{ROOT_URL}chance-lab{SEVEN}"
    address = pick(user, "Value", 8).widget._signal["fragment"]
    assert str(User(ChanceLab(), fragment=address).widget.event) == "the total is 8"
    assert user.reopened(ChanceLab(), fragment="").widget._signal["fragment"] == address
    assert "damaged or cut short" in User(ChanceLab(), fragment=SEVEN[:-8]).text


def test_neither_a_reload_nor_another_question_loses_trials():
    user = User(ChanceLab()).submit(guess="1/3").click("2,000 times")
    again = user.reopened(ChanceLab(), own=True)
    assert (again.widget.trials, again.widget.hits) == (2000, user.widget.hits)
    assert "You guessed 33.3%" in again.text
    assert pick(again, "Value", 9).widget.trials == 0
    assert pick(again, "Value", 10).widget.trials == 2000
    assert again.click("Start again").widget.trials == 0
    linked = again.reopened(ChanceLab(), fragment=SEVEN)
    assert linked.click("the total is at least 10").widget.hits == user.widget.hits


def test_two_tabs_keep_each_others_trials():
    first = User(ChanceLab()).click("10 times")
    second = first.reopened(ChanceLab()).click("10 times", "Galileo", "10 times")
    first.click("10 times").deliver({"kind": "merge", "saved": second.stored})
    assert first.widget.trials == 30
    assert first.click("Galileo").widget.trials == 10


def test_the_next_student_is_asked_before_anything_is_erased():
    user = User(ChanceLab()).click("10 times").reopened(ChanceLab(), fragment=SEVEN)
    assert "Earlier questions" in user.click("Not you?").text
    assert "Earlier questions" not in user.click("Erase and start afresh").text
    assert str(user.widget.event) == "the total is 7"


def test_what_the_first_version_kept_still_opens():
    kept = json.loads((ROOT / "tests/fixtures/chance-lab-v1.json").read_text("utf-8"))
    lab = User(ChanceLab(), saved=kept["browser"]).widget
    assert [lab.trials, lab.hits] == kept["trials and hits"]
    assert "can't be resumed" in User(ChanceLab(), saved={"version": 1}).text


def test_a_condition_may_rule_out_a_divisor_of_zero():
    first, second = Space(die(6), times=2)
    user = User(ChanceLab(first / (second - 1) > 1, given=second > 1, seed=1))
    lab = user.click("2,000 times", "Show me why").widget
    assert lab.chance == Fraction(1, 2) and abs(lab.hits / lab.trials - 1 / 2) < 0.05
    lab.given = None
    assert lab.chance is None and "The divisor can be 0" in user.text
