"""`oddice site`: builds beside the old site, and replaces it only when all has gone well."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Callable, Collection
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from oddice.app.explorations import articles
from oddice.app.pages import layout, papers, units
from oddice.app.pages.home import home
from oddice.app.pages.notebooks import Page, built_in
from oddice.app.site import hosts, runtime, withholding
from oddice.app.site.lite import build_lite
from oddice.base import catalogues, po
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.language import Language, speaking
from oddice.base.markup import Html, h
from oddice.base.messages import local, tr
from oddice.base.words import listed
from oddice.inverted.solver import fetching, solutions, storage

MANIFEST = ".oddice-site"
_DRAFT = ".oddice-draft"
_LISTING = f"oddice/base/languages/{catalogues.ON_THE_SITE}"
_LEFT_ALONE = {".git", ".DS_Store", "CNAME", _DRAFT}
_UNSEEN = tr("This page has not been opened here before, and there is no connection.")
_NO_ROOMS = tr(
    "Live rooms need a server, and this site has none. The games and lessons work without one."
)


class _Catalogue(NamedTuple):
    name: str
    route: str
    content: bytes


def build(target: Path, keys: bool = False) -> None:
    """Without `keys`, the teachers' notes and answer keys are in none of its files."""
    _check_is_ours(target)
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"))):
        raise OddiceError('Building the site needs the extra "site": pip install ".[site]"')
    draft = target / _DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    (draft / "old").mkdir(parents=True)
    try:
        _fill(draft / "new", keys)
        for entry in [entry for entry in target.iterdir() if entry.name not in _LEFT_ALONE]:
            entry.rename(draft / "old" / entry.name)
        # The manifest goes first, so that a swap that is cut short can be built over.
        for entry in sorted((draft / "new").iterdir()):
            entry.rename(target / entry.name)
    finally:
        shutil.rmtree(draft)


def _files(site: Path) -> set[str]:
    paths = (
        path.relative_to(site) for path in site.rglob("*") if path.is_symlink() or not path.is_dir()
    )
    return {p.as_posix() for p in paths if p.parts[0] not in _LEFT_ALONE and p.name != ".DS_Store"}


def _check_is_ours(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise InvalidInput(f"{target} is a file, not a folder.")
    manifest = target / MANIFEST
    ours = {MANIFEST, *manifest.read_text("utf-8").splitlines()} if manifest.is_file() else set()
    if foreign := sorted(_files(target) - ours):
        raise InvalidInput(
            f"{target} holds files that oddice didn't put there, such as {listed(foreign[:3])}."
            " Choose an empty folder."
        )


def _fill(site: Path, keys: bool) -> None:
    withheld = withholding.Withheld() if keys else withholding.notes_and_keys()
    sent = _catalogues(withheld.messages)
    listing = json.dumps({code: [one.name, one.route] for code, one in sent.items()})
    new = site / "new-runtime"
    runtime.install(new, withheld.modules | {_LISTING: listing.encode()})
    further = chain(*runtime.FURTHER_WHEELS.values())
    wheels = hosts.rename_runtime(new, (*runtime.PAGE_WHEELS, *further))
    stamped = "pyodide-lock.json", "python_stdlib.zip", *hosts.CORE
    contents = b"".join((new / name).read_bytes() for name in stamped)
    stamp = hashlib.sha256(contents).hexdigest()[:8]
    python = f"runtime/{stamp}/"
    (site / "runtime").mkdir()
    new.rename(site / python)

    def setup(route: str) -> dict[str, object]:
        packages = *runtime.PAGE_WHEELS, *runtime.FURTHER_WHEELS.get(route, ())
        needed = [*hosts.CORE, *(wheels[name] for name in packages)]
        size = sum((site / python / name).stat().st_size for name in needed)
        return {"runtime": python, "packages": packages, "files": needed, "bytes": size}

    pages = [page for page in built_in() if not page.needs_server]
    solutions.wait_for("points")
    explorations = articles.written(pages)
    drawn, unseen = {}, {}
    for language in map(catalogues.named, catalogues.offered()):
        catalogue = sent[language.code].route if language.code in sent else ""
        with speaking(language):
            unseen[language.code] = local(_UNSEEN)
            by_route = _pages(pages, setup, catalogue, keys) | articles.pages(explorations)
            for route, html in by_route.items():
                drawn[f"{route}/index.{language.code}.html".lstrip("/")] = html.encode()
                if language.code == "en":
                    # Its follow.js goes on to the copy in the visitor's language.
                    drawn[f"{route}/index.html".lstrip("/")] = html.encode()
    assets = layout.asset_folder()
    table = fetching.route(storage.path("points"))
    constants = {
        "RUNTIME": python,
        "TABLE": table,
        "ASSETS": [assets + name for name in layout.assets()],
        "CATALOGUES": [one.route for one in sent.values()],
        "UNSEEN": unseen,
    }
    names = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    files = {
        **drawn,
        **articles.files(explorations),
        **{one.route: one.content for one in sent.values()},
        **{assets + name: content for name, content in layout.assets().items()},
        table: storage.path("points").read_bytes(),
        "sw.js": names.encode() + Path(__file__).with_name("sw.js").read_bytes(),
        ".nojekyll": b"",
    }
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    build_lite(site, python, pages)
    hosts.declare_types(site)
    (site / MANIFEST).write_text("\n".join(sorted(_files(site))), "utf-8")


def _catalogues(withheld: Collection[str]) -> dict[str, _Catalogue]:
    """By code, and compiled here so that a browser needs no Babel. English needs none."""
    found = {}
    for file in catalogues.files():
        mo, _ = po.compiled(file, without=withheld)
        language = Language.from_mo(mo)
        # The name follows the contents, so browsers may keep it for ever. IIS would refuse a .mo.
        route = f"languages/{language.code}-{zlib.crc32(mo):08x}.bin"
        found[language.code] = _Catalogue(language.name, route, zlib.compress(mo))
    return found


def _root(route: str) -> str:
    return "../" * len(route.split("/"))


def _pages(
    pages: list[Page], setup: Callable[[str], dict[str, object]], catalogue: str, keys: bool
) -> dict[str, Html]:
    """In the current language, by route."""
    drawn = {"": home(pages, "", served=False, keys=keys)}
    for route, draw in (papers.pages() | units.pages(keys)).items():
        if keys or not papers.is_for_teachers(route):
            drawn[route] = draw(_root(route))
    drawn |= {page.route: _page(page, setup(page.route), catalogue, keys) for page in pages}
    for route in ("join", "room"):
        drawn[route] = layout.message(tr("No rooms here"), _root(route), _NO_ROOMS)
    return drawn


def _page(page: Page, setup: dict[str, object], catalogue: str, keys: bool) -> Html:
    cells = [withholding.with_keys(cell) if keys else cell for cell in page.code()]
    job = h(
        "span",
        data_job=json.dumps(setup | {"cells": cells, "catalogue": catalogue}),
        data_fetching=tr("Fetching the dice. Only the first visit takes long."),
        data_nearly=tr("Almost ready…"),
        data_failed=tr(
            "This page could not load. Check the connection and reload, or try a newer browser."
        ),
    )
    return layout.document(page.title, _root(page.route), layout.loading(), job, script="site.js")
