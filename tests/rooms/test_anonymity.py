"""What a student can learn of classmates, and a big room's rolls."""

from collections import Counter

import pytest

from oddice.rooms import limits

ROLLS = [[1, 1, 1, 1, 1], [2, 3, 4, 5, 6], 9, 9, [2, 3, 5, 5, 6]]


@pytest.mark.parametrize(("path", "part"), [("pool", "counts"), ("rolls", "others")])
def test_a_student_sees_the_same_whichever_classmate_rolled_what(school, path, part):
    seen = []
    for bens, cys in ((ROLLS[:3], ROLLS[3:]), (ROLLS[:1:-1], ROLLS[:2]), ([], ROLLS)):
        room = school.open()
        school.join("Ben", room).add_rolls(bens)
        ada = school.join("Ada", room)
        school.join("Cy", room).add_rolls(cys)
        seen.append(ada.call("GET", path)[part])
    assert seen[0] == seen[1] == seen[2]
    assert sum(row[-1] for row in seen[0]) == len(ROLLS)


def test_a_students_table_has_her_rolls_in_order_and_the_others_shuffled(school):
    ada = school.join("Ada")
    school.join("Ben").add_rolls([1] * 50 + [2] * 50)
    ada.add_rolls([12, 7, 9])
    table = ada.to_frame()
    assert list(table[table["student"] == "Ada"]["result"]) == [12, 7, 9]
    others = list(table[table["student"].isna()]["result"])
    assert Counter(others) == {1: 50, 2: 50} and others != sorted(others)


def test_a_students_lobby_has_only_her_own_games(school):
    ada, ben, _ = map(school.join, ("Ada", "Ben", "Cy"))
    ada.call("POST", "games", {"id": "hers", "game": "odicey", "seats": [1, 3]})
    ben.call("POST", "games", {"id": "theirs", "game": "odicey", "seats": [2, 3]})
    assert [game["id"] for game in ada.call("GET", "lobby")["games"]] == ["hers"]


def test_a_big_rooms_rolls_come_a_part_at_a_time(school, monkeypatch):
    for result, name in enumerate(("Ada", "Ben", "Cy", "Di", "Ed"), 1):
        school.join(name).add_rolls([result] * 2)
    monkeypatch.setattr(limits, "ROLLS_PER_STUDENT", 3)
    assert len(school.teacher.call("GET", "rolls")["rolls"]) == 4
    assert list(school.teacher.to_frame()["result"]) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
