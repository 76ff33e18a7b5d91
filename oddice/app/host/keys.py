"""Teacher's notes and answer keys, behind the teachers' password where the host has set one."""

from collections.abc import Callable

from tornado.web import create_signed_value, decode_signed_value

from oddice.app.handlers import Framed
from oddice.app.host import password
from oddice.app.host.presence import is_the_host
from oddice.app.layout import document
from oddice.drawing.markup import Child, Html, h
from oddice.text.messages import tr

HOURS = 12
_COOKIE = "oddice-teacher"


class Admitting(Framed):
    """A browser's pass is signed with the password, so a new password ends every pass."""

    def admit(self, secret: str) -> None:
        signed = create_signed_value(secret, _COOKIE, "keys")
        self.set_cookie(_COOKIE, signed, path=self._papers, httponly=True, samesite="Lax")

    def is_admitted(self, secret: str) -> bool:
        signed = self.get_cookie(_COOKIE)
        return bool(secret and decode_signed_value(secret, _COOKIE, signed, HOURS / 24))

    def dismiss(self) -> None:
        self.clear_cookie(_COOKIE, path=self._papers)

    @property
    def _papers(self) -> str:
        return f"{self.root}lessons/"


class TeachersPaper(Admitting):
    def initialize(self, draw: Callable[..., Html]) -> None:
        self._draw = draw

    def prepare(self) -> None:
        # Neither a school's proxy nor a shared tablet's Back button may keep a copy.
        self.set_header("Cache-Control", "no-store")

    def get(self) -> None:
        secret = password.current()
        if secret is None:
            self.finish(self._draw(self.root))
        elif self.is_admitted(secret):
            self.finish(self._draw(self.root, controls=_lock()))
        else:
            self._ask("")

    head = get

    def post(self) -> None:
        secret = password.current()
        if "lock" in self.request.body_arguments:
            self.dismiss()
        elif secret and password.matches(self.get_body_argument("password", ""), secret):
            self.admit(secret)
        elif secret == "":
            self._ask(tr("The password’s file is damaged. Whoever runs oddice can make a new one."))
            return
        elif secret:
            self._ask(tr("That is not the teachers’ password. Check it and try again."))
            return
        self.redirect(self.request.path, status=303)

    def _ask(self, problem: str) -> None:
        self.set_status(403)
        self.finish(_closed(self.root, problem, is_the_host(self)))


def _lock() -> Child:
    button = h("button", tr("Lock notes and keys on this device"), name="lock", class_="od-button")
    return h("form", button, method="post")


def _closed(root: str, problem: str, is_host: bool) -> Html:
    entry = h("input", name="password", type="password", autocomplete="off", required=True)
    if is_host:
        link = h("a", tr("Look up the password"), href=f"{root}host#keys", class_="od-button")
        where = h("p", link)
    else:
        where = h("p", tr("Whoever runs oddice at your school has the password."), class_="od-note")
    form = h(
        "form",
        h("p", tr("Notes and answer keys are closed to students here."), class_="od-prompt"),
        h("label", h("span", tr("Teachers’ password")), entry, class_="od-field"),
        h("button", tr("Open notes and keys"), class_="od-button od-main"),
        problem and h("p", problem, role="alert", class_="od-verdict od-wrong"),
        where,
        method="post",
        class_="od-box od-narrow",
    )
    return document(tr("For teachers"), root, form)
