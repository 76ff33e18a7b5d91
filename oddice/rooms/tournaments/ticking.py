"""What a tournament does by itself: its clock runs, the computer moves, and its rounds end."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from oddice.games.tournaments.formats import BREAK, OVER, PLAYING
from oddice.rooms.database.schema import rooms, tournaments
from oddice.rooms.database.store import SETTINGS, Caller, Store
from oddice.rooms.tournaments import playing, records, rounds
from oddice.rooms.tournaments.answering import CALLS, FINISHES, STANDINGS
from oddice.rooms.tournaments.records import Tournament

_LATEST = sa.select(sa.func.max(tournaments.c.id)).group_by(tournaments.c.room)
_OF_OPEN_ROOMS = (
    sa.select(rooms.c.code, rooms.c.settings, tournaments.c.state)
    .join_from(rooms, tournaments)
    .where(tournaments.c.id.in_(_LATEST), rooms.c.expires > sa.bindparam("now"))
)
_ROOM = rooms.select().where(rooms.c.code == sa.bindparam("code"))


class Count(NamedTuple):
    """A server has counted its own running time `until` then, and left the clock at this `reading`.

    If it finds another reading, it counts afresh from there. So of several servers that share a
    database, no two count the same second.
    """

    reading: tuple[int, int, str, int]
    until: float


@dataclass(frozen=True)
class Tick:
    count: Count | None = None
    changed: frozenset[str] = frozenset()
    changed_urgently: frozenset[str] = frozenset()


def running(store: Store) -> list[str]:
    """The codes of the rooms with a tournament under way, unless they are paused or closed."""
    with store.transaction() as db:
        return [
            room.code
            for room in db.execute(_OF_OPEN_ROOMS, {"now": store.now()})
            if room.state.get("phase") in (PLAYING, BREAK) and not room.settings.get("paused")
        ]


def tick(code: str, before: Count | None, uptime: float, store: Store) -> Tick:
    """`before` is the count that this room's last tick gave."""
    with store.transaction() as db:
        room = db.execute(_ROOM, {"code": code}).first()
        if not room or room.settings.get("paused"):
            return Tick()
        caller = _as_teacher(db, room, store.now())
        tournament = records.hold_latest(caller)
        if not tournament or tournament.phase == OVER:
            return Tick()
        until = before.until if before and before.reading == _reading(tournament) else uptime
        seconds = int(uptime - until)
        changed, urgent = _advance(caller, tournament, seconds)
        count = Count(_reading(tournament), until + seconds)
        return Tick(count, frozenset(changed), frozenset(urgent))


def _reading(tournament: Tournament) -> tuple[int, int, str, int]:
    return tournament.id, tournament.round, tournament.phase, tournament.clock.spent


def _as_teacher(db: sa.Connection, room: sa.Row[Any], now: int) -> Caller:
    settings = SETTINGS | room.settings
    return Caller(db, room.code, settings, room.expires, room.name, "", None, None, "", now)


def _advance(caller: Caller, tournament: Tournament, seconds: int) -> tuple[set[str], set[str]]:
    """Gives the topics that have changed, and those that can't wait."""
    bouts = records.bouts_in_round(caller, tournament) if tournament.has_pairs_at_play else []
    if seconds:
        tournament.clock = tournament.clock.after(seconds)
        tournament.keep(caller)
    if not tournament.clock.left:
        rounds.run_out(caller, tournament)
        return set(), {CALLS, STANDINGS}
    moved = playing.let_the_computer_move(caller, tournament, bouts)
    urgent = {bout.topic for bout in moved}
    if bouts and rounds.close_if_played(caller, tournament, bouts):
        urgent |= {CALLS, STANDINGS}
    has_ended = any(bout.summary["over"] for bout in moved)
    return {STANDINGS, FINISHES} if has_ended else set(), urgent
