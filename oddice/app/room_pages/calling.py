"""Calls a student to a challenge, a tournament, a test or other work, on whatever page they are.

The page's request is held open until the room has news for that student, so that a page with
nothing to hear costs about one reading a minute.
"""

import asyncio
import sys
import zlib
from contextlib import suppress
from typing import Any

from oddice.app.room_pages.api import Api
from oddice.app.server.room_service import RoomService
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.games.results import title_in
from oddice.games.tournaments.formats import title
from oddice.practice.work.assignments import FOR_NOW, Assignment
from oddice.rooms.experiments import Sent, open_in
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import heard

LONGEST_WAIT = 50
"""Seconds. A proxy may give up after 60."""
# Windows has too few sockets to hold a second one for each page, so there pages ask again.
_HOLDS = sys.platform != "win32"
_PAUSE = 0.5 if _HOLDS else 8


def routes(service: RoomService) -> list[Any]:
    return [(r"api/calls/(\w{1,12})", Calls, {"service": service})]


class Calls(Api):
    """Answers at once if the calls are not those that the page has `seen`. None at all is "".

    Otherwise it waits, and then says only to ask again.
    """

    def prepare(self) -> None:
        self._news = asyncio.Event()

    def tell(self, message: dict[str, Any]) -> None:
        self._news.set()

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self._news.set()

    async def answer(self, *words: str) -> dict[str, Any]:
        seen, asked = self.body.get("seen"), {"method": "GET", "path": f"{words[0]}/calls"}
        try:
            found = await self.service.answer_page(self, asked | {"secret": self.secret})
            if found["status"] != 200:
                raise Refused(heard("error", found["reply"]), found["status"])
            calls = _drawn(found["reply"], str(self.settings["base_url"]))
            mark = f"{zlib.crc32(repr(calls).encode()):x}" if calls else ""
            if mark == seen and _HOLDS:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), LONGEST_WAIT)
                return {"seen": mark, "pause": 0.1}
            return {"seen": mark, "calls": calls, "pause": _PAUSE}
        finally:
            self.service.forget(self)


def _drawn(found: dict[str, Any], root: str) -> list[dict[str, str]]:
    tournaments = [_tournament(call, root) for call in found["tournaments"]]
    exams = [_exam(exam, root) for exam in found["exams"]]
    calls = exams + tournaments + [_game(game, root) for game in found["games"]]
    if sent := open_in(found):
        calls.append(_experiment(sent, root))
    practice = Assignment.in_room(found, FOR_NOW)
    return [*calls, _practice(practice, root)] if practice else calls


def _experiment(sent: Sent, root: str) -> dict[str, str]:
    return _to_a_page(
        f"experiment {sent.id}",
        f"{root}room/experiment",
        tr("Experiment: join in"),
        sent.posed().asked,
        tr("Go to the experiment"),
    )


def _practice(assignment: Assignment, root: str) -> dict[str, str]:
    return _to_a_page(
        f"practice {assignment.since}",
        f"{root}practice",
        tr("Practice: start now"),
        tr("Your class is practising: {skills}", skills=assignment.title),
        tr("Go to practice"),
    )


def _exam(exam: dict[str, str], root: str) -> dict[str, str]:
    return _to_a_page(
        f"test {exam['name']}",
        f"{root}room/test",
        tr("Test: start now"),
        tr("Your teacher has set a test: {title}", title=exam["title"]),
        tr("Go to the test"),
    )


def _tournament(call: dict[str, Any], root: str) -> dict[str, str]:
    return _to_a_page(
        f"tournament {call['id']} {call['round']}",
        f"{root}room/tournament",
        tr("Tournament: play now"),
        tr("Your class is playing a tournament: {title}.", title=title(call)),
        tr("Play"),
    )


def _to_a_page(id: str, address: str, headline: str, words: str, go: str) -> dict[str, str]:
    link = h("a", go, href=address, class_="od-button od-main")
    return {"id": id, "page": address, "html": _notice(headline, words, link)}


def _game(game: dict[str, Any], root: str) -> dict[str, str]:
    address, name = f"{root}room/student#game={game['id']}", title_in(game)
    if game["is_on"]:
        html = _notice(
            tr("Your game can begin"),
            tr("{game} is ready for {names}.", game=name, names=listed(game["players"])),
            h("a", tr("Play"), href=address, class_="od-button od-main"),
        )
        return {"id": f"begin {game['id']}", "game": game["id"], "html": html}
    html = _notice(
        tr("{name} challenges you", name=game["host"]),
        tr("{name} challenges you to {game}.", name=game["host"], game=name),
        _button(tr("Accept"), "od-main", data_answer="accept", data_then=address),
        _button(tr("Decline"), data_answer="decline"),
    )
    return {"id": f"challenge {game['id']}", "game": game["id"], "html": html}


def _notice(headline: str, words: str, *choices: Child) -> str:
    """One small button, which a slip of the finger can't answer, and the dialog that it opens."""
    failure = tr("The server doesn’t answer. Check the Wi-Fi and try again.")
    inside = h(
        "div",
        h("p", words, class_="od-prompt"),
        h("p", role="alert", hidden=True, data_failure=failure),
        h("div", choices, _button(tr("Not now"), data_later=True), class_="od-row"),
        class_="od-stack",
    )
    opener = h("button", h("span", headline), type="button", class_="od-call")
    return str(h("div", opener, h("dialog", inside, aria_label=headline)))


def _button(label: str, look: str = "", **attributes: object) -> Child:
    return h("button", label, type="button", class_=["od-button", look], **attributes)
