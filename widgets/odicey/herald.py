"""The three gods beside the sea. The one whose rule acts lights up, and says why."""

from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.odicey.emblems import Emblem, emblem
from oddice.odicey.omens import Omen

_GODS: dict[Emblem, str] = {"hermes": tr("Hermes"), "athena": tr("Athena"), "zeus": tr("Zeus")}


def herald(news: str, omen: Omen | None, hint: str = "", won: bool = False) -> Html:
    """`news` is the last move, and a `hint` takes the omen's place. Its height never changes."""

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
