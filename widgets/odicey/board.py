"""The sea as buttons, its two harbours and Olympus, and the gods beside it."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr, trc, trn
from oddice.drawing.dice import die
from oddice.odicey.couriers import Courier
from oddice.odicey.emblems import Emblem, emblem
from oddice.odicey.omens import Omen
from oddice.odicey.pictures import look
from oddice.odicey.sea import COLUMNS, RED, ROWS, Die, Sea
from oddice.odicey.seascape import HARBOURS, OLYMPUS, WATER, WAVE_SCROLL, scenery

from ..controls.elements import Action, pressable, pressed

_WATER = scenery(WATER, 500, 500)
_OLYMPUS = scenery(OLYMPUS, 90, 70, "xMidYMax meet")
_BORDER = scenery(WAVE_SCROLL, 1200, 20, "xMinYMax slice")
_HARBOURS = {side: scenery(drawn, 240, 70, "xMaxYMax slice") for side, drawn in HARBOURS.items()}
_GODS: dict[Emblem, str] = {"hermes": tr("Hermes"), "athena": tr("Athena"), "zeus": tr("Zeus")}


class Cell(NamedTuple):
    action: Action = None
    looks: str = ""
    chosen: bool | None = None
    label: str = ""
    spoken: str = ""
    courier: Courier | None = None
    god: Emblem | None = None
    """Whose rule offers this cell."""
    dragging: Mapping[str, Any] = MappingProxyType({})


def piece(shown: Die) -> Html:
    return die(shown.value, look(shown.colour))


def travelling(drawn: Child, courier: Courier | None) -> Html:
    """A die that glides here from wherever it was."""
    name = courier and str(courier)
    return h("span", drawn, class_="od-courier", data_travels=name, data_key=name)


def waters(sea: Html, *coast: Child) -> Html:
    shore = bool(coast) and h("div", coast, class_="od-coast")
    return h("div", shore, sea, _BORDER, class_="od-waters od-scene")


def sea_board(sea: Sea, cell: Callable[[str], Cell]) -> Html:
    def one(name: str) -> Html:
        state, there = cell(name), sea.get(name)
        spoken = there.name if there else trc("cell", "empty")
        if state.spoken:
            spoken = joined(", ", [spoken, state.spoken])
        return pressable(
            [
                there and travelling(piece(there), state.courier),
                state.god and emblem(state.god),
                state.label and h("span", state.label, class_="od-cell-label"),
            ],
            state.action,
            class_=["od-cell", *(f"od-{name}" for name in state.looks.split())],
            aria_label=tr("{cell}: {contents}", cell=name, contents=spoken),
            aria_pressed=None if state.chosen is None else pressed(state.chosen),
            data_cell=name,
            data_once=True,
            **state.dragging,
        )

    def edge(text: str) -> Html:
        return h("span", text, class_="od-edge", aria_hidden="true")

    rows: Child = ([edge(row), (one(column + row) for column in COLUMNS)] for row in ROWS)
    return h(
        "div",
        _WATER,
        edge(""),
        map(edge, COLUMNS),
        rows,
        class_="od-sea",
        data_arrows=len(COLUMNS),
        role="group",
        aria_label=tr("The sea"),
    )


def port(
    side: str, fleet: Sequence[Courier], team: str, action: Action, taken: int, active: bool
) -> Html:
    """The last `taken` dice of the `fleet` have been chosen."""
    staying = len(fleet) - taken
    dice = (
        h("i", data_travels=str(courier), class_=place >= staying and "od-taken")
        for place, courier in enumerate(fleet)
    )
    words = _port_in_words(side, len(fleet), taken)
    sign = h("span", h("bdi", team), " ", h("small", words), class_="od-sign")
    quay = h("span", dice, class_="od-fleet", aria_hidden="true")
    looks = ["od-port", f"od-{side}", active and "od-active"]
    return pressable([_HARBOURS[side], sign, quay], action, class_=looks)


def _port_in_words(side: str, count: int, taken: int) -> str:
    if side == RED and taken:
        return trn(
            "Red port: {count}, {n} picked", "Red port: {count}, {n} picked", taken, count=count
        )
    if taken:
        return trn(
            "Blue port: {count}, {n} picked", "Blue port: {count}, {n} picked", taken, count=count
        )
    if side == RED:
        return tr("Red port: {count}", count=count)
    return tr("Blue port: {count}", count=count)


def olympus(value: int | None) -> Html:
    """Where Zeus' value can always be read, wherever his die is."""
    words = h("span", tr("Zeus: {value}", value=value or "?"))
    return h("div", _OLYMPUS, die(value, "zeus"), words, class_="od-zeus")


def herald(news: str, omen: Omen | None, hint: str = "", won: bool = False) -> Html:
    """The three gods. The one whose rule acts lights up, and says why.

    `news` is the last move, and a `hint` takes the omen's place. Its height never changes.
    """

    def god(name: Emblem) -> Html:
        acts = omen is not None and omen.god == name and not hint
        looks = ["od-god", acts and "od-acting"]
        return h("span", emblem(name), h("span", _GODS[name]), class_=looks, data_god=name)

    gods: Child = map(god, _GODS)
    if won:
        gods = h("span", emblem("wreath"), class_="od-god od-acting", data_key="wreath")
    said: Child = None
    if hint:
        said = [h("strong", tr("Hint.")), " ", hint]
    elif omen:
        said = [h("strong", omen.rule, "."), " ", omen.why]
    return h(
        "div",
        h("div", gods, class_="od-gods", aria_hidden="true"),
        h("p", said, class_="od-omen"),
        h("p", news, class_="od-note"),
        class_="od-herald",
    )
