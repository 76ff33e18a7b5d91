import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import oddice
from oddice.rooms import guessing, limits
from oddice.rooms.client import Room, request
from oddice.rooms.database import schema, store
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import Request
from oddice.rooms.requests import games, lifetime, pooling, roster, seats
from tests.helpers import serving
from tests.helpers.script import Script, book
from tests.helpers.stores import Classroom


@pytest.fixture
def room(database):
    made = Classroom(database)
    yield made
    made.store.close()


def work(script):
    return script.record("tapped", "roll", value=9, pool="a"), script.attempt("check-1", "0.15")


def test_a_retried_write_or_join_counts_once(room):
    ada = Script(room.ada)
    records = work(ada)
    for _ in range(2):
        seats.join(room.store, room.code, "Ada", "Ada" * 11)
        room.ada.call("POST", "rolls", {"batch": "b", "rolls": [[2, 3, 5, 5, 6], 5]})
        ada.send(*records, *records)
    assert len(book(room.teacher).names) == 2
    assert sorted(room.counts()) == [[1, 5, 2], [1, 9, 1]]
    assert sorted(one.id for one in ada.held()) == sorted(id for id, *_ in records)


def test_a_student_sees_the_pool_but_not_whose_it_is_nor_any_answer(room):
    ada = Script(room.ada)
    ada.send(*work(ada))
    assert room.do("Ben", pooling.pool) == {"counts": [[None, 9, 1]]}
    assert room.do("Ben", pooling.all_rolls) == {"rolls": [], "others": [["", 9, 1]]}
    assert Script(room.ben).held() == []
    for path in ("grid", "marks", "gradebook/1", "gradebook/games"):
        with pytest.raises(Refused, match="Only the teacher"):
            room.ben.call("GET", path)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (store.change_settings, [{"paused": True}]),
        (roster.erase, [2]),
        (lifetime.delete_room, []),
    ],
)
def test_a_student_cannot_do_a_teachers_actions(room, action, words):
    with pytest.raises(Refused, match="Only the teacher"):
        room.do("Ada", action, *words)


def test_no_key_or_token_opens_or_changes_another_room(room):
    code, key = lifetime.open_room(room.store, "2").values()
    for target, secret in ((code, room.key), (code, "Ada" * 11), (room.code, key), (room.code, "")):
        with pytest.raises(Refused, match="not in it"), room.store.caller(target, secret):
            pass
    with room.store.caller(code, key) as other_teacher:
        roster.erase(other_teacher, 1)
    assert len(book(room.teacher).names) == 2


def test_limits_refuse_the_whole_request(room):
    ada, most = Script(room.ada), limits.ROLLS_PER_STUDENT
    room.ada.call("POST", "rolls", {"batch": "a", "rolls": [9] * (most - 2)})
    for rolls in ([7] * 3, [7, [7] * 5], 3):
        with pytest.raises(oddice.OddiceError):
            room.ada.call("POST", "rolls", {"batch": "b", "rolls": rolls})
    too_many = [ada.record("place") for _ in range(limits.RECORDS_AT_ONCE)]
    for others in (too_many, [ada.attempt("check-1", "x" * 2001)]):
        with pytest.raises(oddice.OddiceError):
            ada.send(*work(ada), *others)
    assert (room.counts(), ada.held()) == ([[1, 9, most - 2]], [])
    for name, cause in (
        ("ADA", "already called"),
        ("x" * 25, "24"),
        (" ", "blank"),
        ("a\0", "control"),
    ):
        with pytest.raises(oddice.OddiceError, match=cause):
            seats.join(room.store, room.code, name, "t" * 32)


def test_the_server_rolls_and_only_the_player_to_move_moves(room):
    room.do("Ada", games.start_game, {"id": "g", "game": "inverted-dice", "seats": [1, 2]})
    room.do("Ben", games.answer, Request("POST", "", "challenges", "g", "", {"answer": "accept"}))
    for who, move, cause in (
        ("Ben", "roll", "up to Ada"),
        ("Ada", "ROLL 1 1 1 1 1", "server rolls"),
        (None, "roll", "nickname"),
    ):
        with pytest.raises(Refused, match=cause):
            room.do(who, games.move, "g", {"move": move, "revision": 0})
    room.do(None, store.change_settings, {"typed_rolls": True})
    assert room.do("Ada", games.move, "g", {"move": "roll 1 1 1 1 1", "revision": 0})["done"]
    room.do(None, store.change_settings, {"paused": True})
    with pytest.raises(Refused, match="paused"):
        room.do("Ada", games.move, "g", {"move": "score", "revision": 1})


def test_removing_and_expiring_leave_nothing_behind(room):
    ada, ben = Script(room.ada), Script(room.ben)
    for script in (ada, ben):
        script.send(*work(script))
    room.do("Ada", games.start_game, {"id": "g", "game": "odicey", "seats": [1, 2]})
    room.do(None, roster.erase, 1, True)
    assert (len(book(room.teacher).names), room.counts()) == (2, [[2, 9, 1]])
    assert (len(ada.held()), len(ben.held())) == (0, 2)
    assert room.teacher.call("GET", "gradebook/games")["room"] == []
    room.now = limits.DAYS * 86_400
    with pytest.raises(Refused, match="closed"):
        room.do("Ada", store.status)
    room.store.sweep()
    room.now += limits.DAYS_CLOSED * 86_400
    room.store.sweep()
    with room.store._engine.connect() as db:
        assert [t.name for t in schema.metadata.sorted_tables if db.execute(t.select()).all()] == [
            "oddice_version"
        ]


def test_confirmed_work_survives_kill_9_and_two_moves_at_once_count_once(database):
    with serving.serve("--max-pages=0", env={"ODDICE_DATABASE_URL": database}) as server:
        code, key = request("POST", f"{server.url}api/rooms", {}).values()
        ada = oddice.join_room(f"{server.url}join/{code}", "Ada")
        ada.add_rolls([[2, 3, 5, 5, 6]])
        script = Script(ada)
        confirmed = script.send(*work(script))["records"]
        ada.call("POST", "games", {"id": "g", "game": "inverted-dice", "seats": [1]})
        with ThreadPoolExecutor(8) as pool:
            replies = list(
                pool.map(
                    lambda _: ada.call("POST", "games/g", {"move": "roll", "revision": 0}), range(8)
                )
            )
        assert sum(reply["done"] for reply in replies) == 1
        server.kill()
        server.start()
        assert sorted(Room(server.url, code, key).to_frame()["result"]) == [5, 9]
        assert script.send()["records"] == confirmed and len(confirmed) == 2
        assert ada.call("GET", "games/g")["save"] == replies[0]["save"]
        assert key not in server.log
    with closing(store.Store(database)) as kept, kept._engine.connect() as db:
        everything = json.dumps(
            [list(row) for t in schema.metadata.sorted_tables for row in db.execute(t.select())]
        )
    assert key not in everything and ada.member.split(".")[1] not in everything


def test_guesses_run_out_and_come_back():
    now = [0]
    gate = guessing.Gate(lambda: now[0])
    assert sum(gate.may_try("school", f"guess{n}") for n in range(100)) == guessing.MISSES
    assert gate.may_try("elsewhere", "guess")
    now[0] = guessing.SECONDS_A_MISS
    assert [gate.may_try("school", "guess") for _ in range(2)] == [True, False]
