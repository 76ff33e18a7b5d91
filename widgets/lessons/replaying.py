"""A part that borrows a panel with no snapshot of its own, and keeps what was done in it."""

from collections.abc import Callable
from typing import Any

from oddice.drawing.markup import Child, join

from ..inverted.review import DecisionPanel
from ..odicey.puzzles import PuzzlePanel
from ..runtime.panel import Frame, current
from .part import Part

_MOST_ACTIONS = 1000


class Replayed(Part):
    """Saves the student's clicks, and makes them again. The panel must leave nothing to chance."""

    def fresh(self) -> DecisionPanel | PuzzlePanel:
        raise NotImplementedError

    def settle(self) -> None:
        self._panel.allows_hints = not self.progress.hints_locked
        self._panel.settle()

    def render(self) -> Child:
        frame = current.get(Frame())
        others = set(frame.actions)
        drawn = join(self._panel.render())
        for token in frame.actions.keys() - others:
            kind, action, args = frame.actions[token]
            frame.actions[token] = kind, self._act, (_name(token), action, args)
        return drawn

    def _act(self, name: str, action: Callable[..., object], args: Any, *value: object) -> None:
        action(*args, *value)
        self._log.append([name, *value])

    def snapshot(self) -> Any:
        return list(self._log)

    def restore(self, saved: Any) -> None:
        self._panel = self.fresh()
        self._log: list[list[Any]] = []
        for name, *value in (saved or ())[:_MOST_ACTIONS]:
            # In a frame of its own, so that old clicks are not announced again.
            outer = current.set(frame := Frame())
            try:
                self.render()
                for token, (_, action, args) in frame.actions.items():
                    if _name(token) == name:
                        action(*args, *value)
                        break
            finally:
                current.reset(outer)


def _name(token: str) -> str:
    """An action's token without its owner's address, which differs on every visit."""
    return token.partition(".")[2]
