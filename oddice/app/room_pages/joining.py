"""Joining a room, returning to a seat in it, and leaving: the page and its requests."""

from typing import Any

from oddice.app.pages.layout import document, field
from oddice.app.room_pages.api import Api
from oddice.app.server.handlers import Plain
from oddice.app.server.room_service import RoomService
from oddice.base.errors import quote
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.course import LESSONS
from oddice.games.names import NICKNAME, folded
from oddice.rooms import limits, names, protocol
from oddice.rooms.database import devices
from oddice.rooms.database.store import ALPHABET
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import sent
from oddice.rooms.requests import seats

_PLAIN = {"required": True, "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


def routes(service: RoomService) -> list[Any]:
    return [
        (r"join(?:/(\w{1,12}))?/?", Plain, {"draw": join}),
        (r"api/rooms/(\w{1,12})/students", Joining, {"service": service}),
        (r"api/rooms/(\w{1,12})/devices", Returning, {"service": service}),
        (r"api/rooms/(\w{1,12})/leaving", Leaving, {"service": service}),
    ]


def _in(modes: str, *children: Child) -> Html:
    """Shown to someone who is `new`, whose name is `taken`, or who is coming `back`.

    After too many wrong codes, coming back is `named`: it needs the nickname too.
    """
    return h("div", children, class_="od-stack", data_modes=modes, hidden="new" not in modes)


def _turn(words: str, mode: str) -> Html:
    return h("button", words, type="button", class_="od-button", data_turn=mode)


def join(root: str, code: str | None = None) -> Html:
    capitals = {"autocapitalize": "characters"} | _PLAIN
    known = h(
        "a",
        tr("Carry on as:"),
        h("bdi"),
        href=f"{root}room/student",
        id="known",
        class_="od-button",
        hidden=True,
    )
    asked = h(
        "form",
        _in("new", h("p", tr("New here? Choose a nickname."), class_="od-prompt")),
        _in("back named", h("p", tr("Welcome back. Type your personal code."), class_="od-prompt")),
        _in(
            "taken",
            h("p", tr("Someone here already has that name. Is it you?"), class_="od-prompt"),
            h("p", tr("If so, type your personal code. Your teacher can show it to you.")),
        ),
        _in(
            "new back named",
            field(tr("Room code"), h("input", name="code", value=(code or "").upper(), **capitals)),
        ),
        _in(
            "new taken named",
            field(tr("Nickname"), h("input", name="nickname", maxlength=NICKNAME, **_PLAIN)),
        ),
        _in(
            "taken back named",
            field(tr("Personal code"), h("input", name="personal_code", disabled=True, **capitals)),
        ),
        h("p", role="alert", class_="od-verdict od-wrong", hidden=True),
        h("button", tr("Join"), class_="od-button od-main"),
        _in(
            "new",
            _turn(tr("I have a personal code"), "back"),
            h(
                "p",
                tr(
                    "Your class sees your nickname. Your teacher sees your work, until the room"
                    " is deleted."
                ),
                class_="od-note",
            ),
        ),
        _in("taken", _turn(tr("Not me: choose another name"), "new")),
        _in("back named", _turn(tr("I’m new here"), "new")),
        known,
        id="join",
        class_="od-box od-narrow",
        data_lessons=" ".join(map(str, LESSONS)),
        data_personal_code=f"^[{ALPHABET}]{{{names.PERSONAL_CODE_LENGTH}}}$",
        data_unanswered=tr("The server doesn’t answer. Check the Wi-Fi and try again."),
        data_blocked=tr(
            "This browser’s storage is blocked or full, so it can’t keep your seat. Allow cookies"
            " and site data for this site, then join again."
        ),
    )
    return document(tr("Join your class"), root, asked, _welcome(), script="join.js")


def _welcome() -> Html:
    """What welcome.js shows on the page where a new student lands."""
    return h(
        "template",
        h(
            "p",
            h("span", tr("Your personal code:"), " ", h("strong", class_="od-personal-code")),
            h("span", tr("Write it down, to come back on any device."), class_="od-note"),
        ),
        h("button", tr("Got it"), type="button", class_="od-button"),
        id="welcome",
    )


class _AtTheDoor(Api):
    def check_the_gate(self, code: str) -> None:
        if not self.service.gate.may_try(self.address, code):
            words = tr("Too many wrong codes were tried from here. Wait ten seconds.")
            raise Refused(words, limits.TOO_MANY)

    def with_landing(self, seat: dict[str, str]) -> dict[str, str]:
        """A test, an experiment or practice still comes before the teacher's own lesson."""
        own = self.service.own_lesson(seat["lesson"])
        return {"landing": own.route} | seat if own else seat

    def ask_for(self, missing: str, refusal: Refused) -> dict[str, Any]:
        """A refusal that the page can answer by asking for one more field."""
        self.set_status(refusal.status)
        return sent("error", str(refusal)) | {"needs": missing}


class Joining(_AtTheDoor):
    async def answer(self, *words: str) -> dict[str, Any]:
        code, body, gate = words[0].upper(), self.body, self.service.gate
        self.check_the_gate(code)
        try:
            joined = await self.service.database.run(
                lambda rooms: seats.join(
                    rooms, code, body.get("nickname"), body.get("token"), body.get("earlier", ())
                )
            )
        except Refused as refusal:
            if refusal.status == limits.CONFLICT:
                gate.found(self.address, code, tried=True)
            if isinstance(refusal, seats.NameTaken):
                return self.ask_for("personal_code", refusal)
            raise
        gate.found(self.address, code, tried=True)
        self.service.news.announce(code, {protocol.LOBBY}, urgent=False)
        written = names.written_code(joined["personal_code"])
        return self.with_landing(joined) | {"written_code": written}


class Returning(_AtTheDoor):
    """Looks first and counts after, so that a class's right codes in one instant cost no tries."""

    async def answer(self, *words: str) -> dict[str, Any]:
        code, body, gate = words[0].upper(), self.body, self.service.gate
        personal_code = names.read_code(body.get("personal_code"))
        tokens = devices.checked_tokens(body.get("token"), body.get("earlier", ()))
        nickname = body.get("nickname") and names.checked_nickname(body["nickname"])
        present = await self.service.database.run(lambda rooms: seats.seats_in(rooms, code))
        self.check_the_gate(code)
        if present is None:
            raise seats.no_room(code)
        gate.found(self.address, code, tried=True)
        if nickname:
            present = [s for s in present if folded(s.nickname) == folded(nickname)]
            if not present:
                absent = tr("Nobody here is called {name}.", name=quote(nickname))
                raise Refused(absent, limits.NOT_IN)
        is_right = bool(seats.opened_by(personal_code, present))
        # A seat goes by its code, so that a new code comes with new tries.
        seat = present[0].personal_code if nickname else ""
        if not gate.may_tell(self.address, code, seat, is_right):
            return self._too_many(is_named=bool(nickname))
        if not is_right:
            raise seats.wrong_code()
        seated = await self.service.database.run(
            lambda rooms: seats.come_back(rooms, code, personal_code, tokens)
        )
        self.service.news.announce(code, {devices.TOPIC}, urgent=False)
        return self.with_landing(seated)

    def _too_many(self, is_named: bool) -> dict[str, Any]:
        if is_named:
            words = tr(
                "Too many wrong codes were tried for this name. Wait a minute, or ask your teacher"
                " for a new code."
            )
            raise Refused(words, limits.TOO_MANY)
        words = tr("Too many wrong codes were tried from here. Give your nickname as well.")
        return self.ask_for("nickname", Refused(words, limits.TOO_MANY))


class Leaving(Api):
    """Gives up a token, even in a pause or a closed room. The answer tells a guesser nothing."""

    async def answer(self, *words: str) -> dict[str, Any]:
        code, (token,) = words[0].upper(), devices.checked_tokens(self.body.get("token"), ())
        if await self.service.database.run(lambda rooms: seats.leave(rooms, code, token)):
            self.service.news.announce(code, {devices.TOPIC}, urgent=False)
        return {}
