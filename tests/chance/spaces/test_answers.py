"""Exact answers, against independent figures, brute force and icepool."""

import json
import random
from collections import Counter
from fractions import Fraction
from math import comb, perm

import icepool
import pytest

from oddice import Space, die, inverted, joint
from oddice.chance.trials import counting
from tests.helpers.paths import REFERENCE
from tests.helpers.questions import Questions

CASES = json.loads((REFERENCE / "spaces.json").read_text("utf-8"))


@pytest.fixture(params=["listed", "face by face"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(counting, "_QUICKER_TO_LIST", 10**6 if request.param == "listed" else 0)


def test_the_reference_answers(either_way):
    for case in CASES:
        names = {"Space": Space, "die": die, "joint": joint}
        answer = eval(case["ask"], names | {"s": eval(case["space"], names)})
        if isinstance(case["answer"], dict):
            assert {str(k): str(v) for k, v in answer.items()} == case["answer"], case
        else:
            assert answer == Fraction(case["answer"]), case


def test_random_questions_agree_with_brute_force(either_way):
    for seed in range(250):
        ask = Questions(seed)
        x, y, a, b = ask.quantity(), ask.quantity(), ask.event(), ask.event()
        assert dict(x.ours.distribution) == ask.distribution(x.plain), seed
        pairs = ask.distribution(lambda o: (x.plain(o), y.plain(o)))
        assert dict(joint(x.ours, y.ours)) == pairs, seed
        assert a.ours.chance == ask.chance(a.plain), seed
        if known := ask.chance(b.plain):
            both = ask.chance(lambda o: a.plain(o) and b.plain(o))
            assert a.ours.given(b.ours) == both / known, seed


def chances(theirs):
    return {value: Fraction(ways, theirs.denominator()) for value, ways in theirs.items() if ways}


@pytest.mark.parametrize("seed", range(12))
def test_pools_too_big_to_list_agree_with_icepool(seed):
    rng = random.Random(seed)
    weights = {face: rng.randint(1, 4) for face in rng.sample(range(-2, 12), rng.randint(3, 7))}
    n, keep, face = rng.randint(8, 13), rng.randint(1, 7), rng.choice(list(weights))
    if seed % 3 == 0:
        bag = {face: 5 * weight for face, weight in weights.items()}
        s, pool = Space.draw(bag, n), icepool.Deck(bag).deal(n)
    elif seed % 3 == 1:
        s, pool = Space(weights, times=n), icepool.Die(weights).pool(n)
    else:
        s = Space(*[weights] * (n - 3), *[die(8)] * 3)
        pool = icepool.Pool([icepool.Die(weights)] * (n - 3) + [icepool.d8] * 3)
    for ours, theirs in [
        (s.sum(), pool.sum()),
        (s.highest(keep), pool.highest(keep).sum()),
        (s.lowest(keep), pool.lowest(keep).sum()),
        (s.count(face), pool.keep_outcomes([face]).size()),
        (s.distinct(), pool.unique().size()),
        (s.most_alike(), pool.largest_count()),
    ]:
        assert dict(ours.distribution) == chances(theirs), ours


def test_big_questions_with_known_answers():
    birthdays = Space(die(365), times=23).most_alike()
    assert birthdays.distribution[1] == Fraction(perm(365, 23), 365**23)
    crowd = Space(die(365), times=70).most_alike()
    assert (crowd >= 2).chance == 1 - Fraction(perm(365, 70), 365**70)
    lottery = Space.draw({"win": 1000, "lose": 10**6}, 200).count("win")
    assert (lottery == 1).chance == Fraction(1000 * comb(10**6, 199), comb(10**6 + 1000, 200))
    many = Space(die(6), times=1000)
    assert (many.sum().mean, many.count(6).mean) == (3500, Fraction(1000, 6))
    assert (many[0] == many[-1]).chance == Fraction(1, 6)
    assert (Space(die(100_000), times=2)[0] == 5).chance == Fraction(1, 100_000)
    thirty = Space(die(6), times=30)
    pair = joint(thirty.sum(), thirty.inverted())
    margin = Counter()
    for (_, missing), chance in pair.items():
        margin[missing] += chance
    assert margin == dict(inverted.distribution(30))
    assert pair[180, 15] == Fraction(1, 6**30)


def test_a_face_with_no_weight_is_always_missing():
    loaded = Space({1: 1, 2: 0, 3: 2}, times=6).inverted().distribution
    assert loaded == inverted.distribution(6, 3, weights=[1, 0, 2])


def test_repeats_and_waits_follow_their_formulas():
    nine = Space(die(6), times=5).inverted() == 9
    p, wait = Fraction(930, 7776), nine.wait()
    assert nine.times(20)[3] == comb(20, 3) * p**3 * (1 - p) ** 17
    assert (wait.mean, wait.exactly(0), wait.exactly(4)) == (1 / p, 0, (1 - p) ** 3 * p)
    assert wait.at_most(9) == sum(map(wait.exactly, range(10))) == 1 - wait.at_least(10)


def test_a_loops_variable_does_not_change_a_quantity():
    s = Space(die(6))
    overs = [s.map(lambda faces: faces[0] > least) for least in (1, 4)]
    assert [one.mean for one in overs] == [Fraction(5, 6), Fraction(1, 3)]


def test_a_condition_can_keep_a_divisor_from_zero():
    a, b = Space(die(4), [0, 2])
    assert dict((a // b).given(b != 0)) == {0: 0.25, 1: 0.5, 2: 0.25}


@pytest.mark.parametrize("seed", range(25))
def test_a_sample_follows_the_chances(seed):
    ask, n = Questions(seed), 2000
    frame = ask.space.sample(n, seed=1)
    assert frame.equals(ask.space.sample(n, seed=1))
    seen = Counter(frame.itertuples(index=False, name=None))
    assert set(seen) <= set(ask.chances)
    for outcome, chance in ask.chances.items():
        assert abs(seen[outcome] - n * chance) < 5 * (n * chance) ** 0.5 + 3


def test_a_quantitys_sample_is_of_the_spaces_own_trials():
    s = Space(die(1000), times=400)
    totals = s.sample(20, seed=3).sum(axis=1)
    assert s.sum().sample(20, seed=3).tolist() == totals.tolist()
    assert (s.sum() > 200_200).sample(20, seed=3).tolist() == (totals > 200_200).tolist()
