"""The files in the site's `explore/`: an index, and a folder for each notebook, by its number."""

import posixpath
import re
import zlib
from base64 import b64decode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from oddice.app.explorations import outputs, prose, running
from oddice.app.pages import layout
from oddice.app.pages.notebooks import Page, folder, notebooks
from oddice.base.language import current
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import tr
from oddice.base.terminal import say
from oddice.course.exercises import has_solutions
from oddice.widgets.controls.elements import link_button, note, row, verdict

ROUTE = "explore"
_STYLES = "article.css"
_PICTURE = re.compile(r'src="data:image/(png|svg)(?:\+xml)?;base64,([^"]+)"')
_SHORTEST_BLURB = 80
_TO_RUN = tr(
    "To run and change these notebooks, install oddice and give the command {command}. It copies"
    " them all, and opens JupyterLab.",
    command=h("code", "oddice lab"),
)


@dataclass(frozen=True)
class Article:
    """Its words are English in every language. `files` lie beside its page."""

    number: int
    notebook: str
    is_lab: bool
    title: str
    blurb: str
    body: Html
    files: dict[str, bytes]


def written(pages: Iterable[Page]) -> list[Article]:
    """Runs each exploration. `pages` are the site's others, to which a link may lead."""
    source = folder("notebooks")
    paths = sorted(notebooks(source / ROUTE), key=_number)
    routes = {page.path.relative_to(source).as_posix(): f"{page.route}/" for page in pages}
    routes |= {f"{ROUTE}/{path.name}": f"{ROUTE}/{_number(path)}/" for path in paths}
    return [article(path, routes | {"home.ipynb": ""}) for path in paths]


def article(path: Path, routes: Mapping[str, str]) -> Article:
    """`routes` has the site's address for each notebook, by its name within `notebooks/`."""

    def address(url: str) -> str | None:
        parts = urlsplit(url)
        if parts.scheme or not parts.path:
            return url
        route = routes.get(posixpath.normpath(f"{ROUTE}/{parts.path}"))
        return None if route is None else f"../../{route}"

    def as_a_file(found: re.Match[str]) -> str:
        content = b64decode(found[2])
        name = f"{zlib.crc32(content):08x}.{found[1]}"
        beside[name] = content
        return f'src="{name}"'

    say(f"Running {path.name}")
    beside = {path.name: running.for_readers(path)}
    cells = (
        _code(cell, path.name) if cell.is_code else prose.drawn(cell.source, address)
        for cell in running.run(path)
    )
    heading, _, body = _PICTURE.sub(as_a_file, join(cells)).partition("</h1>")
    openings = map(prose.words, re.findall("(?s)<p>(.*?)</p>", body))
    blurb = next((words for words in openings if len(words) >= _SHORTEST_BLURB), "")
    is_lab = has_solutions(path.read_bytes())
    return Article(
        _number(path), path.name, is_lab, prose.words(heading), blurb, Html(body), beside
    )


def files(articles: Iterable[Article]) -> dict[str, bytes]:
    """Those that all languages share, by their places on the site."""
    own = {f"{one.number}/{name}": file for one in articles for name, file in one.files.items()}
    own[_STYLES] = Path(__file__).with_name(_STYLES).read_bytes()
    return {f"{ROUTE}/{name}": content for name, content in own.items()}


def pages(articles: Sequence[Article]) -> dict[str, Html]:
    """In the current language, by route."""
    following = zip(articles, [*articles[1:], None], strict=True)
    drawn = {f"{ROUTE}/{one.number}": _page(one, after) for one, after in following}
    return drawn | {ROUTE: _index(articles)}


def _number(path: Path) -> int:
    return int(path.name.partition("-")[0])


def _code(cell: running.Cell, notebook: str) -> Html:
    source, is_blank = re.subn(
        r"(?<=# YOUR CODE HERE)\n *raise NotImplementedError\(\)", "", cell.source
    )
    download = h("a", "the notebook", href=notebook, download=True)
    return h(
        "div",
        is_blank > 0 and h("p", "Exercise", class_="od-ages"),
        prose.highlighted(source),
        outputs.drawn(cell.outputs, cell.widgets),
        outputs.has_a_widget(cell.outputs)
        and note("A still picture. For the live widget, run ", download, " in JupyterLab."),
        class_="od-cell-run",
    )


def _index(articles: Iterable[Article]) -> Html:
    cards = (
        h(
            "a",
            h("h2", f"{one.number}. {one.title}", lang="en"),
            h("p", one.blurb, lang="en"),
            one.is_lab and h("p", tr("With exercises"), class_="od-ages"),
            href=f"{one.number}/",
            class_="od-box",
        )
        for one in articles
    )
    return layout.document(
        tr("Explorations in Python"),
        "../",
        h("p", tr("Notebooks to read, with their code and its results."), class_="od-prompt"),
        _only_in_english(),
        h("div", cards, class_="od-cards od-explorations"),
        note(_TO_RUN),
        head=h("link", rel="stylesheet", href=_STYLES),
    )


def _page(article: Article, following: Article | None) -> Html:
    everything = link_button(tr("All the explorations"), "../")
    download = link_button(tr("Download the notebook"), article.notebook, download=True)
    exercises = article.is_lab and note(
        tr("The exercises are left for you. The results below come from a run with them solved.")
    )
    onward = following and link_button(
        h("span", f"{following.title} →", lang="en"), f"../{following.number}/", "main"
    )
    return layout.document(
        article.title,
        "../../",
        h(
            "div",
            _only_in_english(),
            h("h1", article.title, lang="en", dir="ltr"),
            row(download, everything),
            exercises,
            h("article", article.body, lang="en", dir="ltr"),
            note(_TO_RUN),
            row(everything, onward),
            class_="od-stack od-article",
        ),
        heading=False,
        head=h("link", rel="stylesheet", href=f"../{_STYLES}"),
    )


def _only_in_english() -> Child:
    return current().code != "en" and verdict(None, tr("The explorations are in English only."))
