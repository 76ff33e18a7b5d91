import json
from fractions import Fraction

import pytest

from oddice import InvalidInput, Space, die
from oddice.chance.lab import faces
from oddice.chance.lab.things import (
    Bag,
    Cards,
    Coins,
    Dice,
    Spinner,
    part_names,
    python_of,
    read_things,
    space_of,
    things_in,
)

BAG = {"red": 5, "blue": 3}
TABLES = [
    (Dice(365, 23),),
    (Dice(6), Dice(8), Coins(2)),
    (Spinner({"yellow": 1, "red": 3}, 2), Spinner({10: 1, 0: 4})),
    (Bag(BAG, 2), Bag({1: 2, 2: 2})),
    (Cards(5), Cards(2, put_back=True)),
]


@pytest.mark.parametrize("things", TABLES)
def test_things_come_back_from_a_link_and_from_their_python(things):
    assert read_things(json.loads(json.dumps([thing.data for thing in things]))) == things
    names = {"Space": Space, "die": die}
    exec("\n".join(python_of(things)), names)
    assert names["s"].trial.sources == space_of(things).trial.sources
    assert things_in(names["s"].trial) == things


@pytest.mark.parametrize(("put_back", "chance"), [(False, "5/14"), (True, "25/64")])
def test_putting_a_counter_back_changes_the_chance(put_back, chance):
    assert (Bag(BAG, 2, put_back).space.count("red") == 2).chance == Fraction(chance)


def test_the_pack_has_its_ranks_suits_and_colours():
    aces = Cards(2).space.count(faces.RANKS["ace"])
    assert (aces == 2).chance == Fraction(1, 221)
    assert faces.SUITS["spades"] & faces.RANKS["10"] == {"10 of spades"}
    assert len(faces.CARD_COLOURS["black"] & faces.PICTURE_CARDS) == 6


def test_parts_are_numbered_among_those_of_their_kind():
    assert part_names([Dice(6, 3), Spinner(BAG), Dice(8)]) == [
        *("the first die", "the second die", "the third die"),
        *("the spin", "die 4"),
    ]


@pytest.mark.parametrize(
    "space",
    [
        Space(["H", "T"]),
        Space({"heads": 2, "tails": 1}),
        Space({"red": 1, "blue": 0}),
        Space(die(1000)),
        Space(die(6), times=31),
        Space(die(2), die(3), die(4), die(5)),
        Space(die(6)).then(die),
    ],
)
def test_other_spaces_are_not_taken_for_things(space):
    assert things_in(space.trial) is None


def bag(**changed):
    return [Bag(BAG).data | changed]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"kind": "dice"}, "not things"),
        ([], "from 1 to 3"),
        ([Coins().data] * 4, "from 1 to 3"),
        ([{"kind": ["dice"]}], "not things"),
        ([{"kind": "dice", "sides": 6}], "not things"),
        ([Dice().data | {"sides": 366}], "from 2 to 365"),
        ([Dice().data | {"times": True}], "from 1 to 30"),
        (bag(lid=1), "not things"),
        (bag(put_back=1), "not things"),
        (bag(times=9), "holds only 8"),
        (bag(counters=BAG), "not things"),
        (bag(counters=[["red", 1], ["red", 2]]), "not things"),
        (bag(counters=[[["red"], 1]]), "not things"),
        (bag(counters=[["<b>", 1]]), "not one of the lab’s colours"),
        (bag(counters=[["red", 1], [2, 1]]), "not one of the lab’s colours"),
        (bag(counters=[[101, 1]]), "from 0 to 100"),
        (bag(counters=[["red", 1.5]]), "whole number"),
        (bag(counters=[["red", 60], ["blue", 41]]), "not 101"),
    ],
)
def test_a_bad_link_is_refused_in_words(data, words):
    with pytest.raises(InvalidInput, match=words):
        read_things(data)


def test_a_working_calls_the_parts_what_the_menus_do():
    s = space_of([Spinner({"red": 1, "blue": 2}, 2)])
    assert "the first spin is red" in (s[0] == "red").working().question
