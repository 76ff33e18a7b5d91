"""What every reply shares (its language, headers and errors), and the plain pages and assets."""

import gzip
import mimetypes
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.web import HTTPError, RequestHandler

from oddice.app.pages import layout
from oddice.app.server.limits import FULL
from oddice.base import catalogues
from oddice.base.language import ENGLISH, Language, speak
from oddice.base.markup import Html
from oddice.base.messages import tr

COOKIE = "oddice-language"
OF_THE_PAGE = "Oddice-Language"
"""The header in which a script names its page's language, as another tab may change the cookie."""

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws://{0} wss://{0}; base-uri 'none'"
)
_ERRORS = {
    404: (tr("No such page"), tr("There is no page at this address. Check it for a slip.")),
    503: (tr("The table is full"), FULL),
}
_ANY_ERROR = tr("That didn’t work"), tr("Go back and try again.")
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
_MOST_CHARACTERS = 500
_ACCEPTED = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


def language_of(request: HTTPServerRequest) -> Language:
    cookie = request.cookies.get(COOKIE)
    picked = [request.headers.get(OF_THE_PAGE, ""), cookie.value if cookie else ""]
    return catalogues.find(picked + accepted(request.headers.get("Accept-Language", ""))) or ENGLISH


def accepted(header: str) -> list[str]:
    """The languages of an Accept-Language header, the most wanted first."""
    found = filter(None, map(_ACCEPTED.fullmatch, header[:_MOST_CHARACTERS].split(",")))
    weights = {one[1]: float(one[2] or 1) for one in found}
    return sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])


class Speaking(RequestHandler):
    def set_default_headers(self) -> None:
        # Tornado calls this first for each request, and the request's task inherits the language.
        speak(language_of(self.request))
        self.set_header("Vary", f"Accept-Language, Cookie, {OF_THE_PAGE}")


class Framed(Speaking):
    """Our headers, and errors as pages that a student can read."""

    @property
    def root(self) -> str:
        return str(self.settings["base_url"])

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Content-Security-Policy", _POLICY.format(self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, words = _ERRORS.get(status_code, _ANY_ERROR)
        if status_code == 503:
            self.set_header("Refresh", "10")
        self.finish(layout.message(title, self.root, words))


class Missing(Framed):
    def prepare(self) -> None:
        self.send_error(404)


class Plain(Framed):
    """A page whose HTML holds nothing of its visitor but their language."""

    def initialize(self, draw: Callable[..., Html]) -> None:
        self._draw = draw

    def get(self, *words: str) -> None:
        self.finish(self._draw(self.root, *words))

    head = get


class Asset(Framed):
    def compute_etag(self) -> None:
        """Its address changes when it does."""

    def get(self, name: str) -> None:
        if name not in layout.assets():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{mimetypes.guess_type(name)[0]}; charset=utf-8")
        self.clear_header("Vary")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(name))
        else:
            self.finish(layout.assets()[name])


def pin_media_types() -> None:
    """On Windows they come from the registry, where any program may have put a wrong one."""
    for extension, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, extension)


@cache
def _compressed(name: str) -> bytes:
    """Tornado would compress it again for each student."""
    return gzip.compress(layout.assets()[name])
