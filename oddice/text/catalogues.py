"""The languages on offer, and reading one from its gettext catalogue."""

from __future__ import annotations

import contextlib
import gettext
import io
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from oddice.errors import InvalidInput, quote
from oddice.text.language import COUNTS, ENGLISH, Language, key
from oddice.text.messages import PLACEHOLDER, trc
from oddice.text.words import listed

FOLDER = Path(__file__).with_name("languages")
BUILT_IN = {"es": "Español", "fr": "Français"}
MAX_BYTES = 5_000_000

# Translators: spell this number as your language does. All other numbers follow it.
_SAMPLE = trc("how numbers are written", "12,345.6%")
_MARKS = re.compile(r"12(\D?)345(\D)6(\s?%)")
_LINK = re.compile(r"\]\(|\]:|\]\[|!\[|<\w+[:@]")

_offered: dict[str, tuple[str, Callable[[], Language]]] = {}


def offer(code: str, name: str, load: Callable[[], Language]) -> None:
    """It is loaded when a page first asks for it, and replaces any other with its code."""
    _offered[code] = name, cache(load)


def offered() -> dict[str, str]:
    """Each language's own name, by its code."""
    return {code: name for code, (name, _) in _offered.items()}


def find(wanted: Iterable[str]) -> Language | None:
    """The first of a browser's languages that is on offer. `fr-CA` also gets `fr`."""
    for tag in wanted:
        tag = tag.strip().lower().replace("_", "-")
        for code in (tag, tag.partition("-")[0]):
            if code in _offered:
                return _offered[code][1]()
    return None


def named(code: str) -> Language:
    if not isinstance(code, str) or not (language := find([code])):
        raise InvalidInput(f"The language is {listed(offered(), 'or')}, not {quote(code)}.")
    return language


def read(path: Path) -> tuple[Language, list[str]]:
    """The language, and why each broken entry was left out. Those fall back to English."""
    from babel.messages.plurals import get_plural
    from babel.messages.pofile import read_po

    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"It is over {MAX_BYTES // 10**6} MB")
        # Babel prints what it can't read, and goes on.
        with contextlib.redirect_stdout(io.StringIO()) as unread:
            catalogue = read_po(io.StringIO(path.read_text("utf-8-sig")))
    except UnicodeError:
        raise InvalidInput(f"{path} is not in UTF-8. Save it again in that encoding.") from None
    except (OSError, ValueError, LookupError) as error:
        raise InvalidInput(f"{path} can't be read as a .po file: {error}.") from None
    code = (catalogue.locale_identifier or "").lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})*", code):
        raise InvalidInput(f'{path} must name its language in its header: "Language: de\\n".')

    entries, faults = {}, [line for line in unread.getvalue().splitlines() if "on line" in line]
    for message in catalogue:
        english, forms = _several(message.id), _several(message.string or "")
        if not english[0] or not any(forms) or message.fuzzy:
            continue
        if fault := fault_in(english, forms):
            faults.append(f"Line {message.lineno}: {fault}")
        else:
            entries[key(english[0], message.context)] = forms

    locale = catalogue.locale
    # The rule is Babel's own for this language, so that nothing in the file is evaluated.
    rule = gettext.c2py(get_plural(locale or "en").plural_expr)
    marks = _MARKS.fullmatch(entries.get(key(_SAMPLE, _SAMPLE.context), [""])[0])
    name = (locale and locale.display_name) or code
    language = Language(
        code,
        name[0].upper() + name[1:],
        entries,
        [int(rule(count)) for count in range(COUNTS)],
        marks.groups() if marks else ENGLISH.marks,
        is_model_made="model-made" in catalogue.last_translator,
        direction=locale.text_direction if locale else "ltr",
    )
    return language, faults


def fault_in(english: list[str], forms: list[str]) -> str:
    """HTML needs no check, as a translation is always drawn as text."""
    wanted = {name for one in english for name in PLACEHOLDER.findall(one)}
    # "A roll" may stand for "{n} roll".
    needed = wanted - {"n"} if len(english) > 1 else wanted
    for form in forms:
        found = set(re.findall(r"\{([^{}]*)\}", form))
        if not form.strip():
            return "One of its plural forms is empty."
        if missing := needed - found:
            return f"It lacks {{{min(missing)}}}."
        if strays := {name for name in found - wanted if f"{{{name}}}" not in english[0]}:
            return f"The English has no {{{min(strays)}}}."
        if _LINK.search(form):
            return "A translation can't hold a link or an image."
    return ""


def _several(forms: str | Iterable[str]) -> list[str]:
    return [forms] if isinstance(forms, str) else [form or "" for form in forms]


def _built_in(code: str) -> Language:
    return read(FOLDER / f"{code}.po")[0]


offer(ENGLISH.code, ENGLISH.name, lambda: ENGLISH)
for _code, _name in BUILT_IN.items():
    offer(_code, _name, partial(_built_in, _code))
