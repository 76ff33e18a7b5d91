"""Finds every message with Babel. Run as a program, it updates the built-in catalogues."""

import io
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from inspect import cleandoc
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from oddice.text.catalogues import BUILT_IN, FOLDER

_KEYWORDS = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}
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


def template(code: str | None = None) -> Catalog:
    """Every message, with no translations."""
    found = Catalog(code, header_comment=_HEADER, project="oddice", charset="utf-8", fuzzy=False)
    for name, path in sources():
        if not re.search(rb"\btr[nc]?\(", source := path.read_bytes()):
            continue
        for _, english, comments, context in extract(
            "python", io.BytesIO(source), _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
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
            message.string = known.string
            message.flags = known.flags & {"fuzzy"}
    return new


def written(catalogue: Catalog) -> bytes:
    out = io.BytesIO()
    write_po(out, catalogue, width=0, include_lineno=False)
    return out.getvalue()


if __name__ == "__main__":
    for built_in in (FOLDER / f"{code}.po" for code in BUILT_IN):
        built_in.write_bytes(written(updated(read_po(io.BytesIO(built_in.read_bytes())))))
