"""The languages on offer. Each is loaded when a page first asks for it."""

import json
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from threading import Lock

from oddice.base.errors import InvalidInput, OddiceError, quote
from oddice.base.language import ENGLISH, Language, choose
from oddice.base.po import read
from oddice.base.words import listed

FOLDER = Path(__file__).with_name("languages")
BUILT_IN = {"es": "Español", "fr": "Français"}
ADDED = "ODDICE_LANGUAGES"
"""The variable that lists more .po files, as PATH lists folders."""
ON_THE_SITE = "site.json"
"""In the static site's wheel: each language's name, and where the site keeps it."""

_offered: dict[str, tuple[str, Callable[[], Language]]] = {}
_added: list[Path] = []
# A class's pages ask at the same moment, each in a thread of its own.
_loading = Lock()


def set_language(language: str | os.PathLike[str] | None) -> None:
    """Draw widgets and pictures in this `language`: "en", "es", "fr", or a .po file's path.

    Widgets that are already shown change too. With None, they follow the browser again.

    >>> import oddice
    >>> oddice.set_language("fr")
    >>> "Probabilité" in oddice.die(6).svg()
    True
    >>> oddice.set_language(None)
    """
    if isinstance(language, os.PathLike) or str(language).endswith(".po"):
        choose(add(Path(language or "")))
    else:
        choose(None if language is None else named(language))


def offer(code: str, name: str, load: Callable[[], Language]) -> None:
    """It replaces any other with its code."""
    _offered[code] = name, cache(load)


def add(path: Path, quietly: bool = False) -> Language:
    """Offers the language of a .po file, and tells the terminal of its broken entries."""
    if sys.platform == "emscripten":
        raise InvalidInput("A .po file can't be read here. Give it to `oddice site --language`.")
    language, faults = read(path)
    for fault in [] if quietly else faults:
        print(f"oddice: {path}: {fault} It is shown in English.", file=sys.stderr, flush=True)
    offer(language.code, language.name, lambda: language)
    _added.append(path.absolute())
    return language


def files() -> list[Path]:
    """Each .po file on offer. A later one replaces an earlier one with its code."""
    return [*(FOLDER / f"{code}.po" for code in BUILT_IN), *_added]


def inherited() -> dict[str, str]:
    """The environment in which another process offers the same languages."""
    return {ADDED: os.pathsep.join(map(str, _added))} if _added else {}


def offered() -> dict[str, str]:
    """Each language's own name, by its code."""
    return {code: name for code, (name, _) in _offered.items()}


def find(wanted: Iterable[str]) -> Language | None:
    """The first of a browser's languages that can be had. `fr-CA` also gets `fr`."""
    for tag in wanted:
        with suppress(OddiceError):
            if code := _code_for(tag):
                return named(code)
    return None


def named(tag: str) -> Language:
    if not isinstance(tag, str) or not (code := _code_for(tag)):
        raise InvalidInput(f"The language is {listed(offered(), 'or')}, not {quote(tag)}.")
    with _loading:
        return _offered[code][1]()


def _code_for(tag: str) -> str | None:
    tag = tag.strip().lower().replace("_", "-")
    base = tag.partition("-")[0]
    cousins = (code for code in _offered if code.startswith(f"{base}-"))
    return next((code for code in (tag, base, *cousins) if code in _offered), None)


def _built_in(code: str) -> Language:
    """Compiled beforehand, as Babel would add 10 MB to each worker and kernel."""
    return Language.from_mo((FOLDER / f"{code}.mo").read_bytes())


def _fetched(route: str) -> Language:
    import js  # type: ignore[import-not-found]

    # JupyterLite's kernel is not told where the site is, but it runs from the site's lite/ folder.
    site = os.environ.get("ODDICE_SITE") or js.location.href.rpartition("lite/extensions/")[0]
    request = js.XMLHttpRequest.new()
    request.open("GET", site + route, False)
    request.responseType = "arraybuffer"
    try:
        request.send()
        return Language.from_mo(zlib.decompress(request.response.to_bytes()))
    except Exception:  # The browser's errors have no class that can be named here.
        raise OddiceError("That language could not be fetched. Check the connection.") from None


def _offer_all() -> None:
    offer(ENGLISH.code, ENGLISH.name, lambda: ENGLISH)
    if (listing := FOLDER / ON_THE_SITE).is_file():
        for code, (name, route) in json.loads(listing.read_bytes()).items():
            offer(code, name, partial(_fetched, route))
        return
    for code, name in BUILT_IN.items():
        offer(code, name, partial(_built_in, code))
    for path in filter(None, os.environ.get(ADDED, "").split(os.pathsep)):
        try:
            add(Path(path), quietly=True)
        except InvalidInput as error:
            print(f"oddice: {error}", file=sys.stderr)


_offer_all()
