"""An author's experiment on any space: on screen, pooled in a room, and asked about."""

import math
import statistics
from collections import Counter
from fractions import Fraction
from itertools import cycle

import pytest
from bs4 import BeautifulSoup

from oddice import InvalidInput, Space, die
from oddice.course.counts import Counts, for_the_class, of_the_majority
from oddice.drawing import canvas
from oddice.rooms.limits import Refused
from oddice.widgets import Projector, TeacherRoom
from oddice.widgets import lessons as parts
from tests.helpers.learner import marks, own, part, turn_to
from tests.helpers.user import User

FACES = {"fair": [1, 2, 3, 4, 5, 6], "loaded": [1, 2, 3, 6, 6, 6]}
PICK = Space({"fair": 3, "loaded": 1}).then(lambda kind: FACES[kind])
BAG = Space.draw({"red": 5, "<b>blue</b>": 3}, 2)
POOLED = {
    "event": lambda: parts.Experiment(PICK[1] == 6, "A six", pooled=True),
    "words": lambda: parts.Experiment(BAG[1], pooled=True),
    "numbers": lambda: parts.Experiment(Space(die(20), times=2).highest(), pooled=True),
    "dice": lambda: parts.Experiment(2, sum, "Total", pooled=True),
    "runs": lambda: parts.Simulation(lambda rng: rng.integers(9) / 4, "Quarters", pooled=True),
}


def tried(user, *sizes, key="task"):
    for place, size in enumerate(sizes):
        part(user, key).add("batch", size=size, seed=[len(user.text), place])
    return user.deliver({"kind": "show"})


@pytest.mark.parametrize(
    ("what", "result", "chance"),
    [
        (PICK[1] == 6, True, 1 / 4),
        (BAG[1], "red", 5 / 8),
        (BAG.map(lambda pair: Fraction(pair.count("red"), 2)), 0.5, 15 / 28),
    ],
    ids=["a loaded die", "words", "fractions"],
)
def test_trials_of_any_space_settle_on_its_exact_chance(what, result, chance):
    trials = parts.Experiment(what)
    user = tried(User(own(trials, trials.beside_exact())), 3000)
    assert trials.share(result) == pytest.approx(chance, abs=0.03)
    assert trials.counts().exact[result] == pytest.approx(chance)
    assert not user.page.select("b:-soup-contains(blue)")


def test_real_trials_are_tapped_in_and_taken_back_and_survive_a_reload():
    trials, again = parts.Experiment(BAG[0]), parts.Experiment(BAG[0])
    user = User(own(trials)).click("red", "<b>blue", "red", "Take back", "Try it once")
    assert trials.results()[:2] == ["red", "<b>blue</b>"]
    user.reopened(own(again))
    assert (again.count, again.results()) == (3, trials.results())


@pytest.mark.parametrize("kind", POOLED)
def test_a_room_holds_each_students_own_results_and_projects_them_together(group, kind):
    group.teacher.call("PATCH", "", {"lesson": "own"})
    made = {}
    for name, size in (("Ada", 10), ("Benjamin", 25)):
        made[name] = POOLED[kind]()
        tried(group.open(group.join(name), lambda one=made[name]: own(one)), size, 1)
    data = group.teacher.data("task")
    for name, experiment in made.items():
        assert Counter(data[data.student == name].result) == Counter(experiment.results())

    desk = User(TeacherRoom(group.teacher)).click("Projector", "Class data")
    wall = User(Projector(group.teacher))
    assert "37 trials" in wall.text
    assert "Ada" not in wall.text
    assert not wall.page.select("b:-soup-contains(blue)")
    assert group.teacher.call("GET", "projector")["counts"]["exact"] == []
    if kind == "runs":
        assert not desk.action("Reveal the exact")
    else:
        desk.click("Reveal the exact")
        assert "exact chance" in User(Projector(group.teacher)).text


def test_the_courses_experiments_are_data_too_and_a_wrong_id_lists_the_right_ones(group):
    group.teacher.call("PATCH", "", {"lesson": "2"})
    ada = group.join("Ada")
    page = tried(group.open(ada, lambda: parts.guided(2)), 20, key="roll-few")
    data = group.teacher.data("roll-few")
    assert data.result.tolist() == part(page, "roll-few").part.values.tolist()
    assert data.student.tolist() == ["Ada"] * 20
    with pytest.raises(InvalidInput, match=r'"rol"\. Those that pool are: roll-few'):
        group.teacher.data("rol")
    with pytest.raises(Refused, match="Only the teacher"):
        ada.seat.data("roll-few")


def test_one_devices_words_and_nonsense_do_not_reach_the_wall():
    honest = Counts("Colour", {"red": 2, "blue": 1}).written()
    rude = Counts("Colour", {"red": 2, "rude": 900}).written()
    broken = honest | {"counts": [-5, 1]}
    assert of_the_majority([rude, honest, broken, honest]).of == {"red": 4, "blue": 2}


def test_a_simulation_with_very_many_values_is_pooled_rounded_and_loses_no_run():
    counts = Counts("Mean", {n / 1000: 1 for n in range(2000)})
    kept = Counts.read(counts.written())
    assert (len(kept.of) <= 400, kept.total) == (True, 2000)
    assert "Mean, rounded" in kept.picture()


def test_an_answer_may_be_a_function_of_the_students_own_data():
    trials = parts.Experiment(PICK[1] == 6, sizes=[8])
    user = User(own(trials, parts.Chance("What share were sixes?", trials.share)))
    assert "Do the experiment first" in user.text
    tried(user, 40)
    user.submit(answer=str(trials.share() + Fraction(1, 4)))
    assert "Not yet" in user.text
    user.submit(answer=str(trials.share()))
    assert marks(tried(user, 400)) == (1, 1)


def test_such_a_question_can_be_a_check():
    trials = parts.Experiment(BAG[0], sizes=[8])
    lesson = own(trials)
    lesson.check(parts.Number("How many reds?", answer=lambda: trials.results().count("red")))
    user = turn_to(tried(User(lesson), 30), "check:1")
    assert marks(user.submit(answer=str(trials.results().count("red")))) == (1, 1)


def test_an_experiment_that_cannot_be_shown_is_refused():
    with pytest.raises(InvalidInput, match="400 different"):
        parts.Experiment(Space(die(500))[0])
    with pytest.raises(InvalidInput, match="never the result"):
        parts.Experiment(BAG[0], follow="green")


def words_in(picture):
    return [text.text for text in BeautifulSoup(picture, "html.parser").select("text")]


def test_a_simulation_of_proportions_is_not_rounded_to_whole_numbers():
    values = cycle([1 / 12, 5 / 12, 1 / 12])
    runs = parts.Simulation(lambda rng: next(values), "Share", mine=lambda: 0.25)
    user = tried(User(own(runs)), 3)
    assert words_in(str(user.page)) == ["Share", "0.083", "2", "0.417", "1"]
    assert len(user.page.select(f"svg rect[fill='{canvas.GOLD}']")) == 1
    assert "Yours is 0.25." in user.text
    assert "gave 0.0833." in tried(User(own(parts.Simulation(lambda rng: 1 / 12, "S"))), 1).text


def test_rounded_bars_are_even_and_show_their_gaps():
    twentieths = {n / 20: 1 for n in [*range(1, 15), *range(17, 21)]}
    words = words_in(Counts("Share", twentieths).picture())
    assert words[1::2] == [f"{n / 10:g}" for n in range(1, 11)]
    assert "".join(words[2::2]) == "2222222022"


def test_the_slide_says_its_title_once():
    assert "Colour" not in words_in(for_the_class(Counts("Colour", {"red": 2})).picture)


def test_a_share_is_of_a_result_that_can_happen():
    thirds = parts.Experiment(Space([1, 2])[0] / 3)
    User(own(thirds)).click("0.33", "0.66", "0.66")
    assert thirds.share(Fraction(2, 3)) == Fraction(2, 3)
    with pytest.raises(InvalidInput, match='"Red" is never the result'):
        parts.Experiment(BAG[0]).share("Red")


@pytest.mark.parametrize("pick", [max, statistics.mean, lambda results: results[0]])
def test_a_question_waits_for_data_however_it_uses_them(pick):
    trials = parts.Experiment(PICK[1])
    user = User(own(trials, parts.Number("Which?", lambda: pick(trials.results()))))
    assert "Do the experiment first" in user.text
    assert "Which?" in tried(user, 1).text


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: parts.Experiment(BAG), r"space\[0\]"),
        (lambda: parts.Experiment(die(20)), r"space\[0\]"),
        (lambda: parts.Experiment(["red", "blue"]), r"space\[0\]"),
        (lambda: parts.Experiment(BAG[0], len), "space.map"),
        (lambda: parts.Simulation(BAG[0], "Colour"), "function of a random generator"),
        (lambda: parts.Simulation(lambda rng: "red", "Colour").new_batch(1), 'not "red"'),
        (lambda: parts.Simulation(lambda rng: None, "Mean").new_batch(1), "not None"),
        (lambda: parts.Simulation(lambda rng: math.nan, "Mean").new_batch(1), "not nan"),
    ],
)
def test_an_authors_slip_is_told_what_to_write(mistake, advice):
    with pytest.raises(InvalidInput, match=advice):
        mistake()


def test_data_are_never_another_lessons_or_silently_missing(group):
    group.teacher.call("PATCH", "", {"lesson": "9"})
    tried(group.open(group.join("Ada"), lambda: parts.guided(9)), 20, key="experiment")
    group.teacher.call("PATCH", "", {"lesson": "11"})
    assert group.teacher.data("experiment").empty
    assert len(group.teacher.data("experiment", lesson=9)) == 20
    with pytest.raises(InvalidInput, match=r'"nine".*: 9\.'):
        group.teacher.data("experiment", lesson="nine")


def test_the_projector_lists_experiments_in_the_order_that_the_class_met_them(group):
    def lesson():
        made = own(POOLED["event"]())
        made.step("Later", POOLED["dice"](), id="after")
        return made

    group.teacher.call("PATCH", "", {"lesson": "own"})
    user = tried(group.open(group.join("Ada"), lesson), 1000)
    tried(tried(user, 5, key="after"), 7)
    User(TeacherRoom(group.teacher)).click("Projector", "Class data")
    assert list(group.teacher.call("GET", "projector")["pooled"].values()) == ["A six", "Total"]


def test_a_d20s_keys_are_not_in_two_long_columns_but_words_are():
    assert not User(own(parts.Experiment(Space(die(20))[0]))).page.select(".od-pairs")
    assert User(own(parts.Experiment(BAG[0]))).page.select(".od-pairs")
