"""A tailored lesson's link, to this site or to another."""

import re
from collections.abc import Callable

from oddice.course.tailoring import Tailoring
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.text.messages import tr

from ..common.controls import box, field, fold, form, note, row, submit
from ..runtime.panel import Fields, Panel, on

_SITE = re.compile(r"(https?://[^\s/#?]+[^\s#?]*?)(?:/index\.html|/lessons/\d)?/*", re.IGNORECASE)


class Sharing(Panel):
    def __init__(self, tailoring: Callable[[], Tailoring]) -> None:
        self._tailoring = tailoring
        self.root = ""
        """This site's home page. JupyterLab has none."""
        self._other = ""

    def render(self) -> Child:
        root = self._other or self.root
        address = field(tr("The site’s home page"), "site", self._other, inputmode="url")
        return box(
            root and _shown(self._tailoring().link(root)),
            fold(
                tr("Link to another oddice site"),
                note(
                    tr("Students at home may not reach a school’s server. A static site will do.")
                ),
                form(on("submit", self._move), address, submit(tr("Make the link"), "")),
                is_open=not self.root,
            ),
            look="tailor-link",
        )

    def _move(self, fields: Fields) -> None:
        text = fields.get("site", "").strip()
        found = len(text) <= 300 and _SITE.fullmatch(text)
        if text and not found:
            raise InvalidInput(tr("A site’s address looks like https://school.example/dice/."))
        self._other = f"{found[1]}/" if found else ""


def _shown(link: str) -> Child:
    entry = h("input", type="text", readonly=True, value=link)
    copy = h(
        "button",
        tr("Copy the link"),
        type="button",
        class_="od-button od-main",
        data_copy=link,
        data_copied=tr("Copied"),
    )
    return [
        h("label", h("span", tr("Link for homework")), entry, class_="od-field"),
        row(copy, h("a", tr("Try it"), href=link, target="_blank", class_="od-button")),
        note(tr("The link holds your changes, so copy it again after each one.")),
    ]
