"""Finds every message with Babel. Run as a program, it updates and compiles our catalogues."""

import ast
import io
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from inspect import cleandoc
from itertools import takewhile
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from oddice.base import po
from oddice.base.catalogues import BUILT_IN, FOLDER

_KEYWORDS: Any = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}
# Babel would ask for a third form, for whole millions.
_TWO_FORMS = {"es": "n != 1", "fr": "n > 1"}
_HEADER = """\
# oddice's messages. Keep each {placeholder}, **emphasis**, $formula$ and [2 3 5], which draws dice.
# An entry that is empty or fuzzy is shown in English."""


def sources() -> Iterator[tuple[str, Path]]:
    """Each module, under a name that doesn't depend on how oddice was installed."""
    core = Path(str(files("oddice")))
    for folder, root in (("oddice", core), ("widgets", Path(str(files("oddice.widgets"))))):
        for path in sorted(root.rglob("*.py")):
            name = f"{folder}/{path.relative_to(root).as_posix()}"
            if not name.startswith("oddice/widgets/"):
                yield name, path


def _calls(file: Any, *_: object, **__: object) -> Iterator[Any]:
    """A method for Babel. Its own reads tokens, and so misses some calls that others hold."""
    return iter(_calls_in(file.read().decode()))


@cache
def _calls_in(source: str) -> list[Any]:
    """Each language's catalogue is made from the same sources."""
    lines, nodes = source.splitlines(), ast.walk(ast.parse(source))
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in _KEYWORDS)
    found = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        words = tuple(one.value if isinstance(one, ast.Constant) else None for one in call.args)
        above = takewhile(
            lambda line: line.lstrip().startswith("#"), lines[: call.lineno - 1][::-1]
        )
        comment = " ".join(line.strip("# ") for line in reversed(list(above)))
        note = comment.partition("Translators:")[2].strip()
        found.append((call.lineno, ast.unparse(call.func), words, [note] if note else []))
    return found


def template(code: str | None = None) -> Catalog:
    """Every message, with no translations."""
    found = Catalog(code, header_comment=_HEADER, project="oddice", charset="utf-8", fuzzy=False)
    if rule := _TWO_FORMS.get(code or ""):
        found.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
    for name, path in sources():
        if not re.search(rb"\btr[nc]?\(", source := path.read_bytes()):
            continue
        for _, english, comments, context in extract(_calls, io.BytesIO(source), _KEYWORDS):
            words = _unwrapped(english) if isinstance(english, str) else tuple(english)
            found.add(words, locations=[(name, 0)], auto_comments=comments, context=context)
    for path in sorted(Path(str(files("oddice.notebooks"))).glob("*/*.ipynb")):
        page = json.loads(path.read_bytes())["metadata"].get("oddice", {})
        for words in filter(None, (page.get("title"), page.get("blurb"))):
            found.add(words, locations=[(f"notebooks/{path.parent.name}/{path.name}", 0)])
    for message in found:
        # Babel takes "5% of" for a placeholder of another kind.
        message.flags.clear()
    return found


def _unwrapped(english: str) -> str:
    """Without the line breaks and indents that only fit it into the source."""
    if "\n" not in english:
        return english
    return re.sub(r"(?<=\S)\n *(?![-|>#]|\d+\. )(?=\S)", " ", cleandoc(english))


def updated(old: Catalog) -> Catalog:
    """Today's messages, with those of the `old` translations that still apply."""
    new = template(old.locale_identifier)
    new.creation_date, new.revision_date = old.creation_date, old.revision_date
    new.last_translator, new.language_team = old.last_translator, old.language_team
    new.msgid_bugs_address, new.version = "", ""
    for message in new:
        known = old.get(message.id, message.context) if message.id else None
        if known and known.pluralizable == message.pluralizable:
            forms = known.string
            message.string = forms[: new.num_plurals] if message.pluralizable and forms else forms
            message.flags = known.flags & {"fuzzy"}
    return new


def written(catalogue: Catalog, placed: bool = True) -> bytes:
    """A translator gets each message with its module's. Ours don't change when code moves."""
    out = io.BytesIO()
    write_po(
        out,
        catalogue,
        width=0,
        include_lineno=False,
        no_location=not placed,
        sort_output=not placed,
    )
    return out.getvalue()


def _ours(code: str) -> Catalog:
    return updated(read_po(io.BytesIO((FOLDER / f"{code}.po").read_bytes())))


def to_translate(code: str) -> bytes:
    """The file that a translator starts from. For a built-in language, it is ours."""
    if code in BUILT_IN:
        return written(_ours(code))
    base, *rest = code.split("-")
    blank = template("_".join([base, *(p.title() if len(p) == 4 else p.upper() for p in rest)]))
    blank.msgid_bugs_address = blank.version = blank.last_translator = blank.language_team = ""
    return written(blank)


if __name__ == "__main__":
    for built_in in BUILT_IN:
        file = FOLDER / f"{built_in}.po"
        file.write_bytes(written(_ours(built_in), placed=False))
        file.with_suffix(".mo").write_bytes(po.compiled(file)[0])
