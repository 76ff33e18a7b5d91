"""The one anywidget, through which every panel reaches the browser, and its traits."""

from collections.abc import Callable
from typing import Any, TypeVar

import anywidget
import ipywidgets
import traitlets

from oddice.chance.dice import sides_of

from . import still, stock_voila
from .bundle import stylesheet, view_script

Got = TypeVar("Got")
Given = TypeVar("Given")


class Trait(traitlets.TraitType[Got, Given]):
    """An unsynced trait whose value lives in the widget's panel, under the same name."""

    def __init__(self, help: str, read_only: bool = False) -> None:
        super().__init__(help=help, read_only=read_only)

    def get(self, obj: Any, cls: object = None) -> Any:
        return obj._read(self.name)

    def set(self, obj: Any, value: Any) -> None:
        # traitlets assigns each held value again when `hold_trait_notifications` ends.
        if not self.read_only:
            obj._assign(self.name, self._cross_validate(obj, value))


class Transport(anywidget.AnyWidget):
    _esm = view_script()
    _css = stylesheet()
    _html = traitlets.Unicode().tag(sync=True)
    _signal = traitlets.Dict().tag(sync=True)
    _observed = frozenset[object]()

    def __init__(self, **kwargs: Any) -> None:
        # traitlets would only warn, where a notebook doesn't show it.
        if unknown := [name for name in kwargs if not self.has_trait(name)]:
            raise TypeError(f"{type(self).__name__} has no keyword {unknown[0]!r}.")
        super().__init__(**kwargs)
        self.on_msg(lambda _, message, __: self._receive(message))
        self._announced: dict[str, Any] = {}
        self._remember()

    def _read(self, trait: str) -> Any:
        raise NotImplementedError

    def _assign(self, trait: str, value: object) -> None:
        raise NotImplementedError

    def _receive(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def _publish(self, html: str, signal: dict[str, Any], whole: bool = False) -> None:
        if whole and html == self._html:
            self.send_state("_html")
        with self.hold_sync():
            self._html, self._signal = html, stock_voila.with_bar(signal)
        self._announce()

    def observe(
        self, handler: Callable[..., Any], names: Any = traitlets.All, type: Any = "change"
    ) -> None:
        super().observe(handler, names, type)
        self._observed |= set(traitlets.parse_notifier_name(names))
        # traitlets registers a class's own observers before the widget is built.
        if hasattr(self, "_announced"):
            self._remember()

    def _remember(self) -> None:
        """Only observed traits are followed, as working out advice may mean building a table."""
        for name in self._own_traits():
            if name not in self._announced and self._observed & {name, traitlets.All}:
                self._announced[name] = getattr(self, name)

    def _own_traits(self) -> list[str]:
        """In the order of their definition, so that a link passes on `sides` before `weights`."""
        defined = (item for kind in type(self).__mro__ for item in vars(kind).items())
        return [name for name, trait in defined if isinstance(trait, Trait)]

    def _announce(self) -> None:
        """Tells observers what has changed. One that fails doesn't silence the other traits."""
        failures = []
        for name in filter(self._announced.__contains__, self._own_traits()):
            old, new = self._announced[name], getattr(self, name)
            # Rolls of the same faces are equal, but those of other dice have another result.
            if old == new and sides_of(old) == sides_of(new):
                continue
            self._announced[name] = new
            change = traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
            try:
                self.notify_change(change)
            except Exception as failure:
                failures.append(failure)
        if failures:
            raise failures[0]

    def _picture(self) -> str:
        """The widget as it stands, as HTML that needs no kernel and no other file."""
        return still.picture(self._html, self._css)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        return bundle and (still.added(bundle[0], [self._picture()]), bundle[1])


class Valued(ipywidgets.ValueWidget):  # type: ignore[misc]
    """What `interact` asks of a widget."""


def _pictures(widget: Any) -> list[str]:
    if isinstance(widget, Transport):
        return [widget._picture()]
    return [one for child in getattr(widget, "children", ()) for one in _pictures(child)]


still.add_to_boxes(_pictures)
stock_voila.skip_notebook_only_cells()
