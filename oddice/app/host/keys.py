"""Teacher's notes and answer keys, for the host's own browser and those with the password."""

from collections.abc import Callable

from tornado.web import create_signed_value, decode_signed_value

from oddice.app.host import password
from oddice.app.host.presence import is_the_host
from oddice.app.pages.layout import document, field
from oddice.app.server.handlers import Framed
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.widgets.controls.elements import link_button, note, prompt

HOURS = 12
_COOKIE = "oddice-teacher"
_FOLDERS = {_COOKIE: "lessons/", "oddice-papers": "papers/"}
"""The pass is sent to these alone, as a cookie for each."""
_WRONG = tr("That is not the teachers’ password. Check it and try again.")
_NONE = tr("The password’s file is missing or damaged. Whoever runs oddice can make a new one.")


class TeachersPaper(Framed):
    """A browser's pass is signed with the password, so a new password ends every pass."""

    def initialize(self, draw: Callable[..., Html]) -> None:
        self._draw = draw

    def prepare(self) -> None:
        # Neither a school's proxy nor a shared tablet's Back button may keep a copy.
        self.set_header("Cache-Control", "no-store")

    def get(self, *words: str) -> None:
        if is_the_host(self) or password.is_waived():
            self.finish(self._draw(self.root, *words))
        elif self._has_a_pass():
            self.finish(self._draw(self.root, *words, controls=_lock()))
        else:
            self._ask("")

    head = get

    def post(self, *words: str) -> None:
        secret = password.current()
        if "lock" in self.request.body_arguments:
            for name, folder in _FOLDERS.items():
                self.clear_cookie(name, path=self.root + folder)
        elif password.matches(self.get_body_argument("password", ""), secret):
            signed = create_signed_value(secret, _COOKIE, "keys")
            for name, folder in _FOLDERS.items():
                self.set_cookie(
                    name, signed, path=self.root + folder, httponly=True, samesite="Lax"
                )
        elif not password.is_waived():
            self._ask(_WRONG if secret else _NONE)
            return
        self.redirect(self.request.path, status=303)

    def _has_a_pass(self) -> bool:
        secret = password.current()
        signed = next(filter(None, map(self.get_cookie, _FOLDERS)), None)
        return bool(secret and decode_signed_value(secret, _COOKIE, signed, HOURS / 24))

    def _ask(self, problem: str) -> None:
        self.set_status(403)
        self.finish(_closed(self.root, problem))


def _lock() -> Child:
    button = h("button", tr("Lock notes and keys on this device"), name="lock", class_="od-button")
    return h("form", button, method="post")


def _closed(root: str, problem: str) -> Html:
    entry = h("input", name="password", type="password", autocomplete="off", required=True)
    form = h(
        "form",
        prompt(tr("Notes and answer keys are closed to students here.")),
        field(tr("Teachers’ password"), entry),
        h("button", tr("Open notes and keys"), class_="od-button od-main"),
        problem and h("p", problem, role="alert", class_="od-verdict od-wrong"),
        note(tr("Whoever runs oddice at your school has the password.")),
        h("p", link_button(tr("I run oddice here"), f"{root}host#keys")),
        method="post",
        class_="od-box od-narrow",
    )
    return document(tr("For teachers"), root, form)
