"""What a device keeps for one widget, item by item, so that no tab overwrites another's work."""

from typing import Any, NamedTuple


class Shelf:
    """The browser stores each change, and tells of those that its other tabs make."""

    def __init__(self) -> None:
        self.items: dict[str, Any] = {}
        self.is_open = False
        """Whether a browser has said what it holds."""
        self.times_heard = 0
        self.taken: set[str] = set()
        """The names of items that another tab has taken away."""
        self._changes: dict[str, Any] = {}
        self._offered: dict[str, Any] = {}

    def put(self, name: str, value: Any) -> None:
        """The value is JSON. None takes the item away."""
        self._offered[name] = value
        if self.items.get(name) != value:
            self._changes[name] = value
            self._set({name: value})

    def offer(self, name: str, value: Any) -> None:
        """As `put`, but only once, so that two tabs which disagree don't take turns for ever."""
        if self._offered.get(name) != value:
            self.put(name, value)

    def hear(self, items: object, is_all: bool) -> None:
        if is_all:
            self.items, self._offered, self.is_open = {}, {}, True
        heard = items if isinstance(items, dict) else {}
        self.taken = {name for name in self.taken | heard.keys() if heard.get(name) is None}
        self._set(heard | self._changes)
        self.times_heard += 1

    def _set(self, items: dict[str, Any]) -> None:
        for name, value in items.items():
            if value is None:
                self.items.pop(name, None)
            else:
                self.items[name] = value

    def take_changes(self) -> dict[str, Any]:
        changes, self._changes = self._changes, {}
        return changes


class Borrowed(NamedTuple):
    """Another page's shelf. In a notebook, it is that of the notebook's own such widget."""

    route: str
    key: str
    shelf: Shelf
