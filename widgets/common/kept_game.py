"""A game on a student's own device, which their room keeps and hears the result of."""

import json
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

from oddice.course.entries import game_entry
from oddice.drawing.markup import Child, h
from oddice.game import AnyGame
from oddice.registry import load_game
from oddice.rooms.client import Room
from oddice.rooms.work import Entry
from oddice.text.messages import tr

from ..rooms.keeper import Keeper, is_sent
from ..rooms.link import RoomLink, room_of
from ..rooms.owner import Owner, SetAside, work_in
from ..runtime.panel import Visit, on
from .controls import button, note


class Played(Protocol):
    @property
    def game(self) -> AnyGame: ...

    def result(self) -> str: ...

    def snapshot(self) -> Any: ...

    def restore(self, saved: Any) -> None: ...


class KeptGame:
    """Stands between a game's panel and its visitor's room, if there is one."""

    def __init__(self, panel: Played) -> None:
        self._panel = panel
        self.owner, self.aside = Owner(), SetAside()
        self.keeper: _GameKeeper | None = None
        self._link: RoomLink | None = None
        self._is_showing = False
        self._results: list[Entry] = []

    @property
    def is_claimed(self) -> bool:
        return self.keeper is not None and not (self.keeper.unclaimed or self.keeper.is_looking)

    def arrive(self, visit: Visit, may_be_replaced: bool) -> None:
        """A game that a notebook's code gave stays on the table. Only its result is sent."""
        room = room_of(visit.member)
        if room and self._link and self._link.room.member == room.member:
            return
        self.keeper = _GameKeeper(self, self._panel, room) if room and may_be_replaced else None
        self._link = None
        if self.keeper:
            self._link = self.keeper.link
            self.keeper.poll()
        elif room:
            self._link = RoomLink(room)
        elif visit.root and not visit.member and self.owner.revision:
            work = self.work()
            found = self.aside.instead_of(work, self.owner, is_sent(work, self.owner))
            self.show(found.work)
            self.owner = found.owner

    def moved(self, by_a_person: bool) -> None:
        """Whoever plays on with a game that they found here makes it their own."""
        if self._is_showing or not self._link:
            return
        if keeper := self.keeper:
            if by_a_person and not self.is_claimed:
                keeper.claim()
            keeper.was_cleared = keeper.was_overtaken = False
        if self._panel.game.is_over and (self.is_claimed or not keeper):
            self._results.append(game_entry(self._panel.game, self._panel.result()))

    def results(self) -> list[Entry]:
        """Those of this visit too, as the next game may start before the room is reached."""
        game = self._panel.game
        now = [game_entry(game, self._panel.result())] if self.keeper and game.is_over else []
        return list({entry.label: entry for entry in [*self._results, *now]}.values())

    def forget_results(self) -> None:
        self._results = []

    def sync(self, poll: bool = False) -> None:
        if self.keeper:
            self.keeper.sync(poll)
        elif self._link:
            self._link.sync({}, self.results(), poll)

    def _poll(self) -> None:
        self.sync(poll=True)

    def work(self) -> Any:
        saved = work_in(self._panel.snapshot() or {})
        # Another device carries on with the game, and not with a form that was left open here.
        saved.pop("setup", None)
        return json.loads(json.dumps(saved)) if "game" in saved else None

    def show(self, work: Any) -> None:
        self._is_showing = True
        try:
            self._panel.restore(work)
        finally:
            self._is_showing = False

    def added_to(self, saved: dict[str, Any] | None) -> Any:
        """The browser's copy."""
        is_owned = saved and "game" in saved and self.owner.member
        return self.aside.added_to(saved | self.owner.write() if saved and is_owned else saved)

    def read(self, saved: Any) -> None:
        if not self._is_showing:
            self.owner, self.keeper, self._link = Owner.read(saved or {}), None, None
            if saved is not None:
                self.aside.read(saved)

    def render(self) -> Child:
        trouble = self._link.reminder(self._poll) if self._link else None
        return [self.keeper.news() if self.keeper else None, trouble]


class _GameKeeper(Keeper):
    unpausable = True

    def __init__(self, kept: KeptGame, panel: Played, room: Room) -> None:
        super().__init__(room, f"game_{panel.game.kind}".replace("-", "_"), kept.aside)
        self._kept = kept
        self.was_overtaken = False

    @property
    def owner(self) -> Owner:
        return self._kept.owner

    @owner.setter
    def owner(self, owner: Owner) -> None:
        self._kept.owner = owner

    def work(self) -> Any:
        return self._kept.work()

    def show(self, work: Any) -> None:
        self._kept.show(work)

    def entries(self) -> list[Entry]:
        return self._kept.results()

    def start_afresh(self) -> None:
        self._kept.forget_results()
        super().start_afresh()

    def joined(self, rooms: Any, own: Any) -> Any:
        theirs, mine = (load_game(work["game"]) for work in (rooms, own))
        if theirs.id == mine.id:
            return own if mine.moves[: len(theirs.moves)] == theirs.moves else rooms
        if theirs.is_over or not theirs.moves:
            return own
        if mine.moves and not mine.is_over:
            self._kept.aside.put(own, deepcopy(self.owner))
        return rooms

    def stay_in_place(self, own: Any, was_idle: bool) -> None:
        self.was_overtaken = bool(own) and own["game"] != (self.work() or {}).get("game")

    def _is_own(self, owner: Owner) -> bool:
        return bool(owner.line) and owner.line == self.owner.line

    def news(self) -> Child:
        if self._kept.is_claimed and self._kept.aside.find(self._is_own):
            return _offer(self._swap, self._discard)
        if self.was_cleared:
            return note(tr("Your teacher has cleared your work, and your game with it."))
        return self.was_overtaken and note(tr("You have played on, on another device or tab."))

    def _swap(self) -> None:
        if found := self._kept.aside.take(self._is_own):
            if work := self.work():
                self._kept.aside.put(work, deepcopy(self.owner))
            self.show(found.work)

    def _discard(self) -> None:
        self._kept.aside.take(self._is_own)


def _offer(swap: Callable[[], None], discard: Callable[[], None]) -> Child:
    return h(
        "div",
        h("p", tr("This device also has another game of yours.")),
        button(tr("Swap games"), on("click", swap), data_once=True),
        button(tr("Delete the other game"), on("click", discard), "quiet", data_once=True),
        class_="od-row",
        role="status",
        data_key="other game",
    )
