"""Tapping in goes with real things, where each go has one of a few named outcomes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.steps import Entry

from ...controls.elements import button, fold, row
from ...runtime.panel import on
from .experiments import R, RepeatedView


class RealGoesView(RepeatedView[R]):
    def real_goes(self, title: str, names: Iterable[str], records: Sequence[Entry]) -> Child:
        """A key for each name, which counts its taps among these `records`."""
        names = list(names)
        are_short = len(names) > 4 and max(map(len, names)) <= 4
        taps = Counter(one.data["value"] for one in records if one.kind == "tapped")
        keys = (
            button(
                [name, h("span", f"× {taps[value]}", class_="od-note")],
                not self.part.is_full and on("click", self._tap, value),
            )
            for value, name in enumerate(names)
        )
        slip = next((one.id for one in records[-1:] if one.kind == "tapped"), "")
        return fold(
            title,
            h("div", keys, class_=["od-tally", not are_short and "od-pairs"]),
            row(button(tr("Take back the last"), bool(slip) and on("click", self._undo, slip))),
        )

    def _tap(self, value: int) -> None:
        self.add("tapped", value=value)

    def _undo(self, id: str) -> None:
        self.keep("taken_back", id=id)
