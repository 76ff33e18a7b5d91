"""Reading a language from its gettext catalogue, which anyone may have edited."""

import contextlib
import hashlib
import io
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import ENGLISH, Language, key, plural_picker
from oddice.base.messages import PLACEHOLDER, known, trc
from oddice.base.paths import cache_dir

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
    """The language, and why each broken entry was left out. Those fall back to English.

    Babel is slow, and a class may start thirty kernels at once. So what it finds is kept on disk.
    """
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"It is over {MAX_BYTES // 10**6} MB")
        source = path.read_text("utf-8-sig")
        kept = _place_for(path, source)
        with contextlib.suppress(OSError, ValueError, TypeError):
            language, faults = kept.read_bytes().split(b"\n")
            return Language.from_json(language), json.loads(faults)
        found = _parsed(source)
    except UnicodeError:
        raise InvalidInput(f"{path} is not in UTF-8. Save it again in that encoding.") from None
    except (OSError, ValueError, LookupError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput(f"{path} can't be read as a .po file: {cause}.") from None
    with contextlib.suppress(OSError):
        _keep(kept, f"{found[0].to_json()}\n{json.dumps(found[1])}")
    return found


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
        # In a formula, braces are LaTeX's, and may hold words to translate.
        found = set(re.findall(r"\{([^{}]*)\}", re.sub(r"\$[^$]*\\[^$]*\$", "", form)))
        if strays := {name for name in found - wanted if f"{{{name}}}" not in english[0]}:
            return f"The English has no {{{min(strays)}}}."
        if any(sign not in english[0] for sign in _LINK.findall(_DICE.sub("", form))):
            return "A translation can't hold a link or an image."
    return ""


def _parsed(source: str) -> tuple[Language, list[str]]:
    from babel.messages.pofile import read_po

    _check_plural_forms(source)
    # Babel prints what it can't read, and goes on.
    with contextlib.redirect_stdout(io.StringIO()) as unread:
        catalogue = read_po(io.StringIO(source))
    code, locale = (catalogue.locale_identifier or "").lower().replace("_", "-"), catalogue.locale
    if not CODE.fullmatch(code):
        raise ValueError('It must name its language in its header, as in "Language: de\\n"')
    # Without a Plural-Forms, this is Babel's rule for the language.
    pick = plural_picker(catalogue.plural_expr)
    used = set(map(pick, range(_SMALL)))

    entries, faults = {}, [line for line in unread.getvalue().splitlines() if "on line" in line]
    for message in catalogue:
        english, forms = _several(message.id), _several(message.string or "")
        if message.pluralizable:
            forms = [
                form if form or at in used else forms[pick(100)] for at, form in enumerate(forms)
            ]
        if not english[0] or not any(forms) or message.fuzzy:
            continue
        if fault := fault_in(english, forms):
            faults.append(f"Line {message.lineno}: {fault}")
        else:
            entries[key(english[0], message.context)] = forms

    name, sample = (entries.get(key(one, known(one).context), [""])[0] for one in (_NAME, _SAMPLE))
    name = name or (locale and locale.display_name) or code
    marks = _MARKS.fullmatch(sample)
    if sample and not marks:
        faults.append(f"{_SAMPLE} must keep its digits, with at most one sign between them.")
    language = Language(
        code,
        name[0].upper() + name[1:],
        entries,
        catalogue.plural_expr,
        marks.groups() if marks else ENGLISH.marks,
        locale.text_direction if locale else "ltr",
    )
    return language, faults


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
        pick = plural_picker(rule)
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


def _place_for(path: Path, source: str) -> Path:
    """It changes with the catalogue, and with the rules in this module."""
    contents = bytes(path.absolute()), source.encode() + Path(__file__).read_bytes()
    which, version = (hashlib.sha256(part).hexdigest()[:12] for part in contents)
    return cache_dir() / "languages" / f"{which}-{version}.jsonl"


def _keep(place: Path, text: str) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    for earlier in place.parent.glob(f"{place.stem.partition('-')[0]}-*.jsonl"):
        earlier.unlink(missing_ok=True)
    draft = place.with_suffix(f".{os.getpid()}")
    draft.write_bytes(text.encode())
    draft.replace(place)
