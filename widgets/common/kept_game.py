"""A game on a student's own device, which their room keeps and hears the result of."""

from functools import partial
from typing import Protocol

from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.drawing.markup import Child

from ..work.games import GameCopies, Played
from ..work.keeper import Keeper
from ..work.whose import Whose
from .controls import note


class Kept(Played, Protocol):
    def clear(self) -> None: ...


class KeptGame:
    def __init__(self, panel: Kept) -> None:
        self._panel = panel
        self.keeper = Keeper(Subject("", panel.game.kind), lambda keeper: None)
        self.whose = Whose(self.keeper)
        self._begin(self.keeper.log)

    def _begin(self, log: Log) -> None:
        self._log, self._copies = log, GameCopies(self._panel, partial(log.add, "game"))

    def settle(self) -> None:
        self._copies.save()
        self.keeper.catch_up()
        self.keeper.save()
        if self._log is not self.keeper.log:
            self._panel.clear()
            self._begin(self.keeper.log)
        self._copies.read(self._log.records)

    def render(self) -> Child:
        self.keeper.keep_up()
        trouble = self.keeper.link and self.keeper.link.trouble(self._log)
        return [self._copies.render(), trouble and note(trouble)]
