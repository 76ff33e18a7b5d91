"""Each request is answered in its visitor's language."""

import re

from tornado.httputil import HTTPServerRequest
from tornado.web import RequestHandler

from oddice.base import catalogues
from oddice.base.language import ENGLISH, Language, speak

COOKIE = "oddice-language"
OF_THE_PAGE = "Oddice-Language"
"""The header in which a script names its page's language, as another tab may change the cookie."""

_MOST_CHARACTERS = 500
_ACCEPTED = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


class Speaking(RequestHandler):
    def set_default_headers(self) -> None:
        # Tornado calls this first for each request, and the request's task inherits the language.
        speak(language_of(self.request))
        self.set_header("Vary", f"Accept-Language, Cookie, {OF_THE_PAGE}")


def language_of(request: HTTPServerRequest) -> Language:
    cookie = request.cookies.get(COOKIE)
    picked = [request.headers.get(OF_THE_PAGE, ""), cookie.value if cookie else ""]
    return catalogues.find(picked + accepted(request.headers.get("Accept-Language", ""))) or ENGLISH


def accepted(header: str) -> list[str]:
    """The languages of an Accept-Language header, the most wanted first."""
    found = filter(None, map(_ACCEPTED.fullmatch, header[:_MOST_CHARACTERS].split(",")))
    weights = {one[1]: float(one[2] or 1) for one in found}
    return sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
