"""A game on a student's own device, which their room keeps and hears the result of."""

import hashlib
import json
from functools import partial
from typing import Protocol

from oddice.base.markup import Child
from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.games.game import AnyGame
from oddice.games.results import facts_of

from ..controls.elements import note
from ..work import migrations
from ..work.games import GameCopies, Played
from ..work.keeper import Keeper
from ..work.whose import Whose


class Kept(Played, Protocol):
    copies: GameCopies | None

    @property
    def is_blank(self) -> bool: ...

    def clear(self) -> None: ...


class KeptGame:
    """A game that a notebook's code gave is never shown the shelf. Only its results are sent."""

    def __init__(self, panel: Kept) -> None:
        self._panel = panel
        self.keeper = Keeper(Subject("", panel.game.kind), migrations.game)
        self.whose = Whose(self.keeper)
        self._log: Log | None = None
        """The one that the table shows."""
        self._last = panel.game
        self._ended: list[AnyGame] = []
        """Games whose results wait for a log that has an owner."""

    @property
    def is_in_doubt(self) -> bool:
        return self.keeper.device.shelf.is_open and self.whose.is_in_doubt

    def settle(self) -> None:
        keeper, panel = self.keeper, self._panel
        if panel.game is not self._last and panel.game.is_over and (self._log or keeper.link):
            self._ended.append(panel.game)
        if panel.copies and not panel.is_blank:
            panel.copies.save()
        self._add_results()
        keeper.catch_up()
        keeper.save()
        if keeper.device.shelf.is_open:
            self._follow_the_log()
        self._last = panel.game
        if self._add_results():
            keeper.save()

    def _follow_the_log(self) -> None:
        panel, log = self._panel, self.keeper.log
        if self._log and self._log is not log:
            self._log = panel.copies = None
            panel.clear()
        if self.is_in_doubt:
            return
        if not panel.copies:
            self._log, panel.copies = log, GameCopies(panel, partial(log.add, "game"))
        panel.copies.read(log.records)
        if panel.game.is_over and not log.at(_name_of(panel.game), "result"):
            self._ended.append(panel.game)

    def _add_results(self) -> bool:
        if not self._ended or self.keeper.is_looking:
            return False
        while self._ended:
            _add_result(self.keeper.log, self._ended.pop(0))
        return True

    def render(self) -> Child:
        self.keeper.keep_up()
        if self.is_in_doubt:
            return self.whose.question()
        trouble = self.keeper.link.trouble(self.keeper.log) if self.keeper.link else ""
        return trouble and note(trouble)

    def byline(self) -> Child:
        return self.whose.byline() if self._log else None


def _name_of(game: AnyGame) -> str:
    """A file may give a game any id."""
    return json.dumps(game.id)[1:-1][:64]


def _add_result(log: Log, game: AnyGame) -> None:
    """Two pages make the same record. A game that is undone and ends otherwise gets another."""
    step, data = _name_of(game), facts_of(game) | {"players": list(map(str, game.players))}
    earlier = log.at(step, "result")
    if not earlier or earlier[-1].data != data:
        id = hashlib.sha256(json.dumps([step, len(earlier), data]).encode()).hexdigest()[:16]
        log.add_as(id, "result", step, data)
