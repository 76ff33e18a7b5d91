"""Whether a request comes from a person at the server's own computer."""

import re

from tornado.httputil import HTTPServerRequest
from tornado.web import RequestHandler

from oddice.app.server.network import is_loopback

_FROM_A_PROXY = re.compile(r"forwarded|^via$|(real|client|connecting)-ip$", re.IGNORECASE)


def is_the_host(handler: RequestHandler) -> bool:
    """Behind a proxy nobody is, since a visitor's headers could then say anything."""
    return not handler.settings["behind_proxy"] and is_at_this_computer(handler.request)


def is_at_this_computer(request: HTTPServerRequest) -> bool:
    """A proxy here also connects from loopback, and any site can point its own name at it."""
    return (
        is_loopback(request.remote_ip or "")
        and "Host" in request.headers
        and is_loopback(request.host_name)
        # Left to its defaults, nginx differs from a browser only by speaking HTTP/1.0.
        and request.version == "HTTP/1.1"
        and not any(_FROM_A_PROXY.search(name) for name in request.headers)
    )


def is_from_our_own_page(request: HTTPServerRequest) -> bool:
    """Browsers name the page that sent a POST, and no page can change what they say."""
    return (
        request.headers.get("Origin") == f"http://{request.host}"
        and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    )
