"""A panel as a Jupyter widget."""

from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar
from weakref import WeakSet

from oddice.base.language import after_choosing

from .context import context, is_dashboard, running_cell, uses_jupyter
from .panel import Panel
from .screen import Screen

if TYPE_CHECKING or uses_jupyter():
    from .transport import Trait, Transport, Valued
else:
    from .bare import Trait, Transport, Valued

__all__ = ["Trait", "ValueView", "View", "is_dashboard"]

P = TypeVar("P", bound=Panel)


class View(Transport, Generic[P]):
    """Each `Trait` of a subclass is the panel's attribute of that name, which checks its value."""

    _natural_width: ClassVar[int] = 30
    """In ems. Widgets in one row share its width in proportion to this."""

    _resumes_beside_values: ClassVar[bool] = False
    """Whether the browser's work can be taken up without replacing a value that code assigned."""

    def __init__(self, panel: P, resumes: bool = True, key: str = "", **kwargs: Any) -> None:
        self._panel = panel
        for name in list(kwargs):
            trait = getattr(type(self), name, None)
            if isinstance(trait, Trait) and not trait.read_only:
                setattr(panel, self._in_panel(name), kwargs.pop(name))
                resumes = False
        key = key or _key_for(type(self).__name__, keeps_work=panel.shelf is not None)
        self._screen = Screen(panel, f"{context().notebook}|{key}", resumes)
        super().__init__(**kwargs)
        self._show()
        if uses_jupyter():
            _in_this_notebook.add(self)

    def _in_panel(self, trait: str) -> str:
        return trait

    def _read(self, trait: str) -> Any:
        return getattr(self._panel, self._in_panel(trait))

    def _assign(self, trait: str, value: object) -> None:
        if value is not self._read(trait):
            setattr(self._panel, self._in_panel(trait), value)
            self._screen.resumes &= self._resumes_beside_values
            self.redraw()

    def _receive(self, message: dict[str, Any]) -> None:
        before = self._screen.signal
        if not isinstance(message, dict):
            return
        self._screen.receive(message)
        if self._screen.signal is not before:
            self._show(whole=message.get("kind") in ("show", "hello"))

    def redraw(self) -> None:
        self._screen.draw()
        self._show()

    def _show(self, whole: bool = False) -> None:
        signal = self._screen.signal | {"width": self._natural_width}
        self._publish(self._screen.html, signal, whole)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget: run this cell to use it>"


class ValueView(View[P], Valued):
    """A widget whose main trait is also its `value`, so that `interact` takes it."""

    _main_trait: ClassVar[str]
    value = Trait[Any, Any]("The same as the widget's first trait.")

    def _in_panel(self, trait: str) -> str:
        return self._main_trait if trait == "value" else trait


def _key_for(name: str, keeps_work: bool) -> str:
    """Widgets are numbered as they are made. A cell that is run again gets its own work back."""
    cell, run = running_cell()
    if not (cell and keeps_work):
        return _next_key(name)
    _made_in_run[name, run] += 1
    place = name, cell, _made_in_run[name, run]
    if place not in _keys_of_cells:
        _keys_of_cells[place] = _next_key(name)
    return _keys_of_cells[place]


def _next_key(name: str) -> str:
    made = context().views_made
    made[name] += 1
    return f"{name}{made[name]}"


def _redraw_all() -> None:
    for view in list(_in_this_notebook):
        view.redraw()


_made_in_run = Counter[tuple[str, str]]()
_keys_of_cells: dict[tuple[str, str, int], str] = {}
_in_this_notebook = WeakSet[View[Any]]()
after_choosing.append(_redraw_all)
