"""The home page."""

from collections.abc import Sequence

from oddice.app.pages.layout import document
from oddice.app.pages.notebooks import Page
from oddice.app.pages.units import lesson_card, unit_card
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr, trc
from oddice.course import LESSONS
from oddice.course.lessons.units import UNITS
from oddice.course.printables import SHEETS
from oddice.drawing.dice import die
from oddice.odicey.pictures import look
from oddice.odicey.sea import DICE
from oddice.widgets.controls.elements import fold, link_button, note, row

_PICTURES = {
    "play/inverted-dice": [
        *map(die, (2, 3, 5, 5, 6)),
        h("b", "→"),
        die(1, "missing"),
        die(4, "missing"),
    ],
    "play/odicey": [
        die(DICE[n].value, look(DICE[n].colour)) for n in ("r1", "b2", "r3", "w4", "b5")
    ],
}
_CREDIT = tr(
    "Inverted Dice® was invented by Simon K. Jensen. The Odicey rules follow the game help by"
    " Koalyos on Board Game Arena. This project is not affiliated with them. Nothing here tracks"
    " you."
)


def home(
    pages: Sequence[Page],
    root: str,
    served: bool = True,
    for_a_class: bool | None = None,
    keys: bool = True,
    notice: Child = None,
) -> Html:
    """`for_a_class` says who can reach the server, and is given only for its host.

    `keys` says whether there are notes and keys to link to. `notice` goes under the heading.
    """

    def cards(section: str) -> Child:
        chosen = (page for page in pages if page.section == section)
        return h("div", (_card(page, root) for page in chosen), class_=f"od-cards od-{section}")

    def link(route: str, words: str) -> Html:
        drawn: Html = link_button(words, root + route)
        return drawn

    teaching = [
        served and link("room", tr("Open a room for your class")),
        link("set-practice", tr("Set practice")),
        link("papers", tr("Print a paper")),
        link("tailor", tr("Tailor a lesson")),
        link("class-dice", tr("Test your class’s dice")),
        link("marksheet", tr("Mark hand-ins")),
    ]
    helps = [
        link("check", tr("Check the connection")),
        link("host#rooms", tr("Recover a room’s link")),
        link("host#keys", tr("Password for notes and keys")),
    ]
    sheets = (link(route, sheet.link_words) for route, sheet in SHEETS.items())
    more = (link(page.route, page.title) for page in pages if page.section == "more")
    units = h("div", (unit_card(id, root) for id in UNITS), class_="od-cards od-units")
    lessons = h("div", (lesson_card(n, root, keys) for n in LESSONS), class_="od-cards")
    elsewhere = not served and h(
        "p", tr("Live rooms need a server, so they are not on this site. Hand-ins work here.")
    )
    in_python = not served and _section(
        tr("In Python"),
        h("p", tr("The explorations open up both games in code. They are in English.")),
        row(
            link("explore/", tr("Read the explorations")),
            link("lite/lab/index.html", tr("Open the notebooks in JupyterLite")),
        ),
    )
    hosting = for_a_class is not None and link(
        "host", tr("✓ Open to your class") if for_a_class else tr("For a class")
    )
    joining = link_button(tr("Join your class"), f"{root}join", "main")
    title = tr("Probability through play")
    heading = h(
        "div", h("h1", title), h("p", tr("Two real dice games, and the maths inside them."))
    )
    return document(
        title,
        root,
        h("div", heading, served and row(hosting, joining), class_="od-hero"),
        notice,
        _section(trc("heading over the games", "Play"), cards("games"), _quietly(more)),
        _section(tr("Learn"), units, fold(tr("Every lesson, by number"), lessons)),
        _section(tr("Practise and explore"), cards("tools")),
        any(page.section == "own" for page in pages)
        and _section(tr("Your own pages"), cards("own")),
        _section(tr("For teachers"), row(teaching), elsewhere, _quietly(sheets, served and helps)),
        in_python,
        note(_CREDIT),
        script="" if served else "offline.js",
        heading=False,
    )


def _section(title: str, *body: Child) -> Html:
    return h("section", h("h2", title), body, class_="od-stack")


def _quietly(*links: Child) -> Html:
    return h("div", links, class_="od-row od-lesser")


def _card(page: Page, root: str) -> Html:
    picture = page.route in _PICTURES and h(
        "div", _PICTURES[page.route], class_="od-faces", aria_hidden="true"
    )
    words = h("h3", page.title), h("p", page.blurb)
    return h("a", picture, words, href=root + page.route, class_="od-box")
