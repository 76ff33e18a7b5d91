"""The home page."""

from collections.abc import Sequence

from oddice.app.pages.layout import document
from oddice.app.pages.notebooks import Page
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr, trc
from oddice.course.lessons import plans
from oddice.course.printables import SHEETS
from oddice.drawing.dice import die
from oddice.drawing.prose import inline
from oddice.odicey.pictures import look
from oddice.odicey.sea import DICE
from oddice.widgets.controls.elements import link_button, note, row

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
) -> Html:
    """`for_a_class` says who can reach the server, and is given only for its host.

    `keys` says whether there are notes and keys to link to.
    """

    def cards(section: str) -> Child:
        chosen = (page for page in pages if page.section == section)
        return h("div", (_card(page, root) for page in chosen), class_=f"od-cards od-{section}")

    def link(route: str, words: str) -> Html:
        drawn: Html = link_button(words, root + route)
        return drawn

    teaching = [
        link("room", tr("Open a room for your class")),
        link("check", tr("Check the connection")),
        link("host#rooms", tr("Recover a room’s link")),
        link("host#keys", tr("Password for notes and keys")),
    ] * served
    teaching += [
        link("set-practice", tr("Set practice")),
        link("papers", tr("Print a paper")),
        link("tailor", tr("Tailor a lesson")),
        link("marksheet", tr("Mark hand-ins")),
        *(link(route, sheet.link_words) for route, sheet in SHEETS.items()),
    ]
    elsewhere = not served and [
        h("p", tr("Live rooms need a server, so they are not on this site. Hand-ins work here.")),
        h("p", link("lite/lab/index.html", tr("Open the notebooks in JupyterLite"))),
    ]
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
        _section(trc("heading over the games", "Play"), cards("games")),
        _section(tr("Learn and explore"), cards("tools")),
        _section(
            tr("The course"),
            h("p", tr("Each lesson takes 50 minutes, and stands alone.")),
            _course(root, keys),
        ),
        any(page.section == "own" for page in pages)
        and _section(tr("Your own pages"), cards("own")),
        _section(tr("For teachers"), row(teaching), elsewhere),
        note(_CREDIT),
        script="" if served else "offline.js",
        heading=False,
    )


def _section(title: str, *body: Child) -> Html:
    return h("section", h("h2", title), body, class_="od-stack")


def _card(page: Page, root: str) -> Html:
    picture = page.route in _PICTURES and h(
        "div", _PICTURES[page.route], class_="od-faces", aria_hidden="true"
    )
    words = h("h3", page.title), h("p", page.blurb)
    return h("a", picture, words, href=root + page.route, class_="od-box")


def _course(root: str, keys: bool) -> Html:
    def lesson(number: int) -> Html:
        plan, address = plans()[number], f"{root}lessons/{number}"
        names = {
            "notes": (trc("for a teacher", "Notes"), tr("Lesson {n}: notes", n=number)),
            "worksheet": (tr("Worksheet"), tr("Lesson {n}: worksheet", n=number)),
            "key": (trc("of answers", "Key"), tr("Lesson {n}: key", n=number)),
        }
        papers = (
            h("a", name, href=f"{address}/{paper}", aria_label=label)
            for paper, (name, label) in names.items()
            if keys or paper == "worksheet"
        )
        return h(
            "div",
            h("p", _ages(plan.ages), class_="od-ages"),
            h("h3", h("a", joined(". ", [number, plan.title]), href=address)),
            h("p", inline(plan.topic)),
            h("p", papers, class_="od-papers"),
            class_="od-box",
        )

    return h("div", map(lesson, plans()), class_="od-cards")


def _ages(ages: str) -> str:
    if ages.endswith("+"):
        return tr("Ages {age}+", age=ages.removesuffix("+"))
    return tr("Ages {ages}", ages=ages)
