"""A link for homework, to this site or to another."""

import re
from collections.abc import Callable
from ipaddress import ip_address

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr

from ..controls.elements import (
    box,
    copy_button,
    field,
    fold,
    form,
    link_button,
    note,
    row,
    submit,
    verdict,
)
from ..runtime.panel import Fields, Panel, on

_HOST = re.compile(r"https?://(?:\[([\da-f:.]+)\]|([^\s/#?:\[\]]+))", re.IGNORECASE)
_SITE = re.compile(r"(https?://[^\s/#?]+[^\s#?]*?)(?:/index\.html|/lessons/\d+)?/*", re.IGNORECASE)
_PRIVATE_ENDINGS = (".local", ".lan", ".internal", ".home.arpa")
_ONLY_HERE = tr(
    "Students can’t use this link: it opens only on this computer. In class, choose “For a class”"
    " on the home page. For homework, give a public oddice site’s address below."
)
_ONLY_NEARBY = tr(
    "Students can’t use this link at home: it opens only on this network, while oddice is running."
    " For homework, give a public oddice site’s address below."
)


class Sharing(Panel):
    """It makes the `link` from a site's home page, and draws the `remarks` on it below."""

    def __init__(self, link: Callable[[str], str], remarks: Callable[[str], Child]) -> None:
        self._link, self._remarks = link, remarks
        self.root = ""
        """This site's home page. JupyterLab has none."""
        self._other = ""

    def render(self) -> Child:
        root = self._other or self.root
        address = field(tr("The site’s home page"), "site", self._other, inputmode="url")
        link, warning = root and self._link(root), _warning(root)
        return box(
            warning and verdict(False, warning),
            link and [_shown(link, look="" if warning else "main"), self._remarks(link)],
            fold(
                tr("Link to another oddice site"),
                note(tr("Any oddice site will do. Your school’s IT can publish one.")),
                form(
                    on("submit", self._move), address, submit(tr("Make the link"), ""), mirrors=True
                ),
                is_open=not self.root or bool(_warning(self.root)),
            ),
            look="tailor-link",
        )

    def _move(self, fields: Fields) -> None:
        text = fields.get("site", "").strip()
        found = len(text) <= 300 and _HOST.match(text) and _SITE.fullmatch(text)
        if text and not found:
            raise InvalidInput(tr("A site’s address looks like https://school.example/dice/."))
        self._other = f"{found[1]}/" if found else ""


def _warning(root: str) -> str:
    """Why students at home could not open a link to this site, if its address shows that."""
    if not (found := _HOST.match(root)):
        return ""
    host = (found[1] or found[2]).lower().rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return _ONLY_HERE
        return _ONLY_NEARBY if "." not in host or host.endswith(_PRIVATE_ENDINGS) else ""
    if address.is_loopback or address.is_unspecified:
        return _ONLY_HERE
    return "" if address.is_global else _ONLY_NEARBY


def _shown(link: str, look: str) -> Child:
    entry = h("input", type="text", readonly=True, value=link)
    copy = copy_button(tr("Copy the homework link"), link, look)
    return [
        h("label", h("span", tr("Link for homework")), entry, class_="od-field"),
        row(copy, link_button(tr("Try it"), link, target="_blank")),
        note(tr("The link holds your changes, so copy it again after each one.")),
    ]
