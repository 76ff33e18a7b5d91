"""Checks a .po file, which anyone may have edited, and compiles it with Babel for gettext."""

from __future__ import annotations

import contextlib
import io
import json
import re
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import ABOUT, ENGLISH, Language, key
from oddice.base.messages import PLACEHOLDER, known, trc

if TYPE_CHECKING:
    from babel.messages import Catalog

MAX_BYTES = 5_000_000
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")

# Translators: your language's name for itself, which the switch shows.
_NAME = trc("the name of this language", "English")
# Translators: spell this number as your language does. All other numbers follow it.
_SAMPLE = trc("how numbers are written", "12,345.6%")
_MARKS = re.compile(r"12(\D?)345(\D)6(\s?%)")
_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*([1-9]\d?)\s*;\s*plural\s*=\s*([^;]+);?")
_SMALL = 200
"""A form that no count below this takes may be left empty."""
_DICE = re.compile(r"\[(?:missing )?[1-6?](?:\s[1-6?])*\](?=:)")
# A placeholder may be filled with nothing, or with the other half of a link.
_LINK = re.compile(r"\][(:\[{]|\}\(|![\[{]|<[^\s<>$]*[:@]|<\{\w+\}[^\s$]*>|://")


def read(path: Path) -> tuple[Language, list[str]]:
    """The language, and why each broken entry was left out. Those fall back to English."""
    mo, faults = compiled(path)
    return Language.from_mo(mo), faults


def compiled(path: Path, without: Collection[str] = ()) -> tuple[bytes, list[str]]:
    """A .mo file's contents, less the messages whose keys are in `without`, and the faults."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"It is over {MAX_BYTES // 10**6} MB")
        return _compiled(path.read_text("utf-8-sig"), without)
    except UnicodeError:
        raise InvalidInput(f"{path} is not in UTF-8. Save it again in that encoding.") from None
    except (OSError, ValueError, LookupError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput(f"{path} can't be read as a .po file: {cause}.") from None


def _compiled(source: str, without: Collection[str]) -> tuple[bytes, list[str]]:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    if "\0" in source:
        raise UnicodeError  # It is most likely UTF-16, and a .mo file ends each text with a zero.
    _check_plural_forms(source)
    # Babel prints what it can't read, and goes on.
    with contextlib.redirect_stdout(io.StringIO()) as unread:
        given = read_po(io.StringIO(source))
    code, locale = (given.locale_identifier or "").lower().replace("_", "-"), given.locale
    if not CODE.fullmatch(code):
        raise ValueError('It must name its language in its header, as in "Language: de\\n"')
    faults = [line for line in unread.getvalue().splitlines() if "on line" in line]
    _drop_unclosed(source, given, faults)
    sound = _sound_entries(given, without, faults)

    name = _translation(sound, _NAME) or (locale and locale.display_name) or code
    marks = _MARKS.fullmatch(sample := _translation(sound, _SAMPLE))
    if sample and not marks:
        faults.append(f"{_SAMPLE!s} must keep its digits, with at most one sign between them.")
    about = {
        "code": code,
        "name": name[0].upper() + name[1:],
        "marks": marks.groups() if marks else ENGLISH.marks,
        "direction": locale.text_direction if locale else "ltr",
        "size": len(sound),
    }
    sound.add(ABOUT, json.dumps(about))
    write_mo(mo := io.BytesIO(), sound)
    return mo.getvalue(), faults


def _drop_unclosed(source: str, given: Catalog, faults: list[str]) -> None:
    """Babel would take the line's last letter for the quotation mark, and say nothing."""
    for number, line in enumerate(map(str.strip, source.split("\n")), 1):
        if line.startswith(('"', "msgstr")) and not line.endswith('"'):
            faults.append(f"Line {number}: It lacks its closing quotation mark.")
            if above := [one for one in given if one.lineno and one.lineno <= number]:
                above[-1].string = ""


def _sound_entries(given: Catalog, without: Collection[str], faults: list[str]) -> Catalog:
    """Adds to `faults`. Of the header only the plural rule is kept, so gettext can read it."""
    from babel.messages import Catalog

    # With a fixed date, the same file always compiles to the same bytes.
    sound = Catalog(given.locale or "en", creation_date=datetime(2020, 1, 1, tzinfo=UTC))
    # Without a Plural-Forms, this is Babel's rule for the language.
    sound.mime_headers = [("Plural-Forms", given.plural_forms)]
    pick = c2py(given.plural_expr)
    used = set(map(pick, range(_SMALL)))
    for message in given:
        english, forms = _several(message.id), _several(message.string or "")
        if message.pluralizable:
            forms = [
                form if form or at in used else forms[pick(100)] for at, form in enumerate(forms)
            ]
        words = key(english[0])
        if not words or words in without or not any(forms) or message.fuzzy:
            continue
        if fault := _fault_in(english, forms):
            faults.append(f"Line {message.lineno}: {fault}")
        elif message.pluralizable:
            sound.add((words, english[1]), forms, context=message.context)
        else:
            sound.add(words, forms[0], context=message.context)
    return sound


def _translation(catalogue: Catalog, english: str) -> str:
    entry = catalogue.get(english, known(english).context)
    return _several(entry.string or "")[0] if entry else ""


def _fault_in(english: list[str], forms: list[str]) -> str:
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
        # In a formula, braces are LaTeX's, and may hold words to translate.
        found = set(re.findall(r"\{([^{}]*)\}", re.sub(r"\$[^$]*\\[^$]*\$", "", form)))
        if strays := {name for name in found - wanted if f"{{{name}}}" not in english[0]}:
            return f"The English has no {{{min(strays)}}}."
        if any(sign not in english[0] for sign in _LINK.findall(_DICE.sub("", form))):
            return "A translation can't hold a link or an image."
    return ""


def _check_plural_forms(source: str) -> None:
    """Babel would put a rule of its own in place of one that it can't read, and say nothing."""
    unwrapped = re.sub(r'"\s*\n\s*"', "", source)
    if not (header := re.search(r'(?:"|\\n)Plural-Forms:(.*?)(?:\\n|")', unwrapped, re.IGNORECASE)):
        return
    if not (parts := _PLURAL_FORMS.fullmatch(header[1].strip())):
        raise ValueError('Its Plural-Forms must read like "nplurals=2; plural=(n != 1);"')
    forms, rule = int(parts[1]), parts[2]
    if re.search(r"[/%](?!\s*[1-9])", rule):
        raise ValueError("Its Plural-Forms can divide only by a number above 0")
    try:
        pick = c2py(rule)
    except (ValueError, SyntaxError):
        raise ValueError(f"In its Plural-Forms, {quote(rule)} is not a formula in n") from None
    for count in (*range(_SMALL), *(10**power for power in range(3, 10))):
        if not 0 <= pick(count) < forms:
            raise ValueError(
                f"Its Plural-Forms gives {count} the form [{pick(count)}],"
                f" but its last form is [{forms - 1}]"
            )


def _several(forms: str | Iterable[str]) -> list[str]:
    return [forms] if isinstance(forms, str) else [form or "" for form in forms]
