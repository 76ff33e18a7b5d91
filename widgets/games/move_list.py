"""A game's moves in words, the latest first, and the position after any one of them."""

from collections.abc import Callable
from typing import Generic

from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trn
from oddice.games.game import AnyGame, G, Move

from ..controls.elements import button, fold, note, pressable, pressed, row, spread
from ..runtime.panel import effect, on, say

_LISTED = 20
_MORE = 100


class MoveList(Generic[G]):
    """Looking back changes nothing on the table, so the game goes on meanwhile."""

    def __init__(self, in_words: Callable[[G, Move], str], picture: Callable[[G], Child]) -> None:
        self._in_words, self._picture = in_words, picture
        self._game: G | None = None
        self._lines: list[str] = []
        self._listed = _LISTED
        self._past: G | None = None

    def follow(self, game: G) -> None:
        """Catch up with the game, putting only its new moves into words."""
        known = self._game
        if game is known:
            return
        if known is None or not _is_same_game(known, game):
            known, self._past, self._listed = game.at(0), None, _LISTED
        elif game.moves[: len(known.moves)] != known.moves:
            pairs = zip(known.moves, game.moves, strict=False)
            changed = (index for index, (old, new) in enumerate(pairs) if old != new)
            known = game.at(next(changed, len(game.moves)))
        lines = self._lines[: len(known.moves)]
        if self._past and len(self._past.moves) > len(lines):
            self._past = None
        for move in game.moves[len(lines) :]:
            lines.append(self._in_words(known, move))
            known = known.play(move)
        self._game, self._lines = game, lines

    def render(self, is_open: bool) -> Child:
        count = len(self._lines)
        hidden = max(0, count - self._listed)
        items = [self._item(number) for number in range(count, hidden, -1)]
        if hidden:
            label = trn("Show {n} earlier move", "Show {n} earlier moves", min(hidden, _MORE))
            items.append(h("li", row(button(label, on("click", self._list_more))), data_key="more"))
        moves = h("ol", items, class_="od-move-list", aria_label=tr("Moves"))
        words = (
            tr("Tap a move to see the game as it was then.")
            if count
            else tr("Nobody has moved yet.")
        )
        both = h("div", moves, self._look_back(), class_="od-history")
        return fold(tr("Moves"), note(words), both, is_open=is_open)

    def _item(self, number: int) -> Child:
        is_shown = self._past is not None and len(self._past.moves) == number
        line = pressable(
            [h("b", number), " ", h("bdi", self._lines[number - 1])],
            on("click", self._show, number),
            aria_pressed=pressed(is_shown),
        )
        return h("li", line, data_key=number)

    def _look_back(self) -> Child:
        if self._past is None:
            return None
        back = button(tr("Back to the game"), on("click", self._back))
        return h(
            "section",
            spread(h("strong", self._heading(self._past)), back),
            h("div", self._picture(self._past), data_still=True, class_="od-stack"),
            class_="od-past od-stack",
            aria_label=tr("An earlier position"),
            data_reveal=len(self._past.moves),
        )

    def _heading(self, past: G) -> str:
        return tr(
            "Looking back at move {number} of {total}",
            number=len(past.moves),
            total=len(self._lines),
        )

    def _show(self, number: int) -> None:
        if self._game:
            self._past = self._game.at(number)
            say(joined("", [self._heading(self._past), "."]))

    def _back(self) -> None:
        self._past = None
        effect("top")

    def _list_more(self) -> None:
        self._listed += _MORE


def _is_same_game(one: AnyGame, other: AnyGame) -> bool:
    return one.id == other.id and one.at(0) == other.at(0)
