"""A tournament's clock counts only the time in which the server ran."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from oddice.app.server import ticker
from oddice.games.tournaments import formats
from oddice.rooms.database import schema
from oddice.rooms.migrations.versions.v4_records import complete_tournaments
from oddice.rooms.news import News
from oddice.rooms.tournaments import ticking
from tests.helpers.earlier import OLD_FILE
from tests.helpers.hall import ODICEY, SPRINT, TEACHER, Hall
from tests.helpers.seats import restore

YEAR = 365 * 86_400


@pytest.fixture
def hall(database):
    hall = Hall(database, ("Ada", "Ben"))
    yield hall
    hall.store.close()


class Server:
    """The real ticker, on a monotonic clock that the test moves."""

    def __init__(self, hall, monotonic=0):
        async def run(work):
            return work(hall.store)

        self.monotonic = monotonic
        self.ticker = ticker.Ticker(run, News(), lambda: self.monotonic)
        self.tick(0)

    def tick(self, gap):
        self.monotonic += gap
        # A browser test may have left its own loop running in this thread.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, self.ticker.tick()).result()

    def run(self, seconds):
        for _ in range(seconds * 4 // 3):
            self.tick(0.75)


def left(hall):
    return hall.standings()["left"]


def rewrite(hall, table, **changes):
    column = "state" if table is schema.tournaments else "summary"
    with hall.store.transaction() as db:
        stored = db.execute(table.select()).first()._asdict()[column] | changes
        kept = {name: value for name, value in stored.items() if value is not ...}
        db.execute(table.update().values({column: kept}))


@pytest.mark.parametrize("jump", [3600, -3600])
def test_the_time_of_day_moves_neither_the_clock_nor_the_computer(hall, jump):
    server = Server(hall.start(ODICEY, "Ada", "Ben"))
    server.run(3)
    hall.now += jump
    server.run(3)
    assert (left(hall), hall.game("Ada").moves) == (294, ())
    hall.wait(formats.PATIENCE - 6)
    assert hall.game("Ada").moves


def test_time_asleep_or_switched_off_does_not_count(hall):
    server = Server(hall.start(SPRINT))
    server.run(6)
    server.tick(8 * 3600)
    assert left(hall) == 294 - ticker.LONGEST_TICK
    hall.now += 86_400
    hall.restart()
    Server(hall, monotonic=12_345).run(3)
    assert left(hall) == 291 - ticker.LONGEST_TICK


def test_it_stands_still_in_a_pause_and_in_a_closed_room(hall):
    server = Server(hall.start(SPRINT))
    hall.ask(TEACHER, "PATCH", paused=True)
    server.run(6)
    assert not server.tick(0)
    hall.ask(TEACHER, "PATCH", paused=False)
    hall.now += YEAR
    server.run(6)
    hall.now -= YEAR
    assert server.tick(0)
    server.run(3)
    assert left(hall) == 297


def test_two_servers_on_one_database_do_not_count_a_second_twice(hall):
    first, second = Server(hall.start(SPRINT)), Server(hall, monotonic=0.3)
    for _ in range(20):
        first.tick(0.75)
        second.tick(0.75)
    assert left(hall) == 285
    second.run(6)
    assert left(hall) in (279, 280)


def test_a_tournament_that_the_first_release_left_running_carries_on_from_its_last_move(hall):
    hall.start(ODICEY, "Ada", "Ben")
    rewrite(hall, schema.tournaments, clock=[300, hall.now - YEAR, 0])
    rewrite(hall, schema.bouts, moved=100, played=...)
    with hall.store.transaction() as db:
        complete_tournaments(db)
    Server(hall).run(3)
    assert (left(hall), hall.standings()["phase"]) == (197, "playing")
    assert hall.play_odicey("Ada", "Ben") in hall.ids


def test_a_tournament_in_the_first_releases_room_file_carries_on(school):
    room = restore(school, OLD_FILE)
    ticks = ticker.Ticker(school.service.database.run, News(), iter([0, 0, 2]).__next__)
    for _ in range(2):
        school.on_loop(ticks.tick())
    standings = room.call("GET", "tournaments")["standings"]
    assert (standings["phase"], standings["left"]) == ("playing", 598)


def test_a_half_point_that_the_first_release_gave_is_kept(hall):
    hall.start(ODICEY, "Ada", "Ben")
    rewrite(hall, schema.tournaments, phase="over")
    rewrite(hall, schema.bouts, away=[True, False], played=...)
    assert hall.rows("points") == {"Ada": 0.5, "Ben": 0.5}


def test_a_broken_tournament_stops_no_other_and_is_reported_once(hall, caplog):
    rewrite(hall.start(SPRINT), schema.tournaments, clock=None)
    other = Hall(hall.url).start(SPRINT)
    Server(hall).run(6)
    assert left(other) == 294
    assert len(caplog.records) == 1
    other.store.close()


def test_only_a_running_tournament_is_ticked(hall):
    assert ticking.running(hall.store) == []
    assert ticking.running(hall.start(SPRINT).store) == [hall.code]
    hall.steer(end=True)
    assert ticking.running(hall.store) == []
