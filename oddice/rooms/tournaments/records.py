"""A tournament and its games, as they are stored."""

from dataclasses import dataclass, fields, replace
from typing import Any

import sqlalchemy as sa

from oddice.games.tournaments.formats import PLAYING, Clock, Format, Pairs, format_of
from oddice.rooms.database.schema import bouts, tournaments
from oddice.rooms.database.store import Caller

_ALL = tournaments.select().where(tournaments.c.room == sa.bindparam("code"))
_IN_ORDER = _ALL.order_by(tournaments.c.id)
_LATEST = _ALL.order_by(tournaments.c.id.desc()).limit(1)
_HELD = _LATEST.with_for_update()
_BY_ID = _ALL.where(tournaments.c.id == sa.bindparam("which"))
_KEEP = tournaments.update().where(tournaments.c.id == sa.bindparam("which"))

_OF_TOURNAMENT = bouts.c.tournament == sa.bindparam("which")
_OF_ROUND = _OF_TOURNAMENT & (bouts.c.round == sa.bindparam("when"))
_WHO: sa.BindParameter[int] = sa.bindparam("who")
_PLAYS = (bouts.c.student == _WHO) | (bouts.c.rival == _WHO)
_BOUTS = bouts.select().where(_OF_TOURNAMENT).order_by(bouts.c.round, bouts.c.student)
_SUMMARIES = _BOUTS.with_only_columns(*(column for column in bouts.c if column.name != "save"))
_IN_ROUND = bouts.select().where(_OF_ROUND).order_by(bouts.c.student)
_OWN = bouts.select().where(_OF_ROUND, _PLAYS)
_EVER = bouts.select().where(_PLAYS)
_KEEP_BOUT = bouts.update().where(
    _OF_ROUND, bouts.c.student == _WHO, bouts.c.revision == sa.bindparam("seen")
)


@dataclass
class Tournament:
    """`key` comes from the page that started it, so that a repeated request starts only one."""

    id: int
    kind: str
    secret: str
    key: str
    variant: str
    rounds: int
    seconds: int
    started: int
    clock: Clock
    round: int = 1
    phase: str = PLAYING
    hardest: dict[str, Any] | None = None

    @property
    def format(self) -> Format:
        return format_of({"kind": self.kind, "variant": self.variant})

    @property
    def is_paired(self) -> bool:
        """Or else it is on the same dice for all."""
        return isinstance(self.format, Pairs)

    @property
    def has_pairs_at_play(self) -> bool:
        return self.is_paired and self.phase == PLAYING

    @property
    def state(self) -> dict[str, Any]:
        names = (field.name for field in fields(self))
        state = {name: getattr(self, name) for name in names if name not in tournaments.c}
        # The middle item is never read.
        return state | {"clock": [self.clock.length, None, self.clock.spent]}

    def keep(self, caller: Caller) -> None:
        caller.db.execute(_KEEP, {"which": self.id, "state": self.state})


@dataclass
class Bout:
    """One game. Its `summary` has what the standings need.

    For a pair it says for each seat whether its student has come `here`, has `played` a move, is
    `away` just now, and had to `forfeit` an unfinished game.
    """

    tournament: int
    round: int
    student: int
    rival: int | None
    summary: dict[str, Any]
    revision: int = 0
    save: str = ""

    @property
    def players(self) -> list[int | None]:
        """In seat order. None is the computer."""
        pair = [self.student, self.rival]
        return pair[::-1] if self.summary.get("seat") else pair

    @property
    def played(self) -> list[bool]:
        return list(self.summary["played"])

    @property
    def topic(self) -> str:
        return f"bout {self.tournament} {self.round} {self.student}"

    def add(self, caller: Caller) -> None:
        caller.db.execute(bouts.insert(), vars(self))

    def keep(self, caller: Caller, *columns: str, moves: int = 0) -> None:
        """Stores the summary and these columns, unless another server has just made a move."""
        changes = {name: getattr(self, name) for name in ("summary", *columns)}
        where = {"which": self.tournament, "when": self.round, "who": self.student}
        changes |= {"seen": self.revision, "revision": self.revision + moves}
        self.revision += moves * caller.db.execute(_KEEP_BOUT, where | changes).rowcount


def _tournament(row: sa.Row[Any]) -> Tournament:
    length, _, spent = row.state["clock"]
    state = row.state | {"clock": Clock(length, spent)}
    return Tournament(row.id, row.kind, row.secret, **state)


def find(caller: Caller, which: int = 0) -> Tournament | None:
    """0 is the room's latest. Only that one can be under way."""
    asked = {"code": caller.code, "which": which}
    row = caller.db.execute(_BY_ID if which else _LATEST, asked).first()
    return _tournament(row) if row else None


def hold_latest(caller: Caller) -> Tournament | None:
    """No other server can change it until this transaction ends."""
    row = caller.db.execute(_HELD, {"code": caller.code}).first()
    return _tournament(row) if row else None


def every(caller: Caller) -> list[Tournament]:
    return [_tournament(row) for row in caller.rows(_IN_ORDER)]


def add(caller: Caller, tournament: Tournament) -> None:
    row = {"room": caller.code, "kind": tournament.kind, "secret": tournament.secret}
    added: Any = caller.db.execute(tournaments.insert(), row | {"state": tournament.state})
    tournament.id = added.inserted_primary_key[0]


def delete(caller: Caller, tournament: Tournament) -> None:
    caller.db.execute(tournaments.delete().where(tournaments.c.id == tournament.id))
    caller.db.info["erased"] = True


def _bouts(caller: Caller, query: sa.Select[Any], **asked: int) -> list[Bout]:
    return [Bout(**row._asdict()) for row in caller.db.execute(query, asked)]


def bouts_of(caller: Caller, tournament: Tournament, saves: bool = False) -> list[Bout]:
    return _bouts(caller, _BOUTS if saves else _SUMMARIES, which=tournament.id)


def bouts_in_round(caller: Caller, tournament: Tournament) -> list[Bout]:
    """In the latest round, with their saves."""
    return _bouts(caller, _IN_ROUND, which=tournament.id, when=tournament.round)


def bout_of(caller: Caller, tournament: Tournament, student: int) -> Bout | None:
    """In the latest round."""
    found = _bouts(caller, _OWN, which=tournament.id, when=tournament.round, who=student)
    return found[0] if found else None


def forget(caller: Caller, student: int) -> None:
    """Erases a student's games. A rival keeps theirs, as a game against the computer."""
    shared = _bouts(caller, _EVER, who=student)
    caller.db.execute(bouts.delete().where(_PLAYS), {"who": student})
    for bout in shared:
        for seat, other in enumerate(bout.players):
            if other is not None and other != student:
                summary = bout.summary | {"seat": seat}
                replace(bout, student=other, rival=None, summary=summary).add(caller)
