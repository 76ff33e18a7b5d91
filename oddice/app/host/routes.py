"""The host's page and what its buttons do, and the home page, which leads the host there."""

from collections.abc import Callable
from typing import Any

from oddice.app.host import page, password
from oddice.app.host.presence import is_from_our_own_page, is_the_host
from oddice.app.host.reach import Reach
from oddice.app.pages.home import home
from oddice.app.pages.layout import message
from oddice.app.pages.notebooks import Page
from oddice.app.room_pages.checking import it_note
from oddice.app.server.handlers import Framed, Plain
from oddice.app.server.room_service import RoomService, status_of
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.markup import Html
from oddice.base.messages import tr
from oddice.rooms.database import recovery
from oddice.rooms.protocol import SETTINGS


def routes(reach: Reach, service: RoomService, listed: Callable[[], list[Page]]) -> list[Any]:
    def note(root: str) -> Html:
        return it_note(root, reach.address_once_open(), is_open=reach.has_a_network)

    return [
        ("/?", Home, {"reach": reach, "listed": listed}),
        ("host/?", HostsPage, {"reach": reach, "service": service}),
        ("check/it-note/?", Plain, {"draw": note}),
    ]


class Home(Framed):
    def initialize(self, reach: Reach, listed: Callable[[], list[Page]]) -> None:
        self._reach, self._listed = reach, listed

    def get(self) -> None:
        for_a_class = self._reach.for_a_class if is_the_host(self) else None
        notice = for_a_class is False and page.firewall(self.root)
        self.finish(home(self._listed(), self.root, for_a_class=for_a_class, notice=notice))

    head = get


class HostsPage(Framed):
    def initialize(self, reach: Reach, service: RoomService) -> None:
        self._reach, self._service = reach, service

    def prepare(self) -> None:
        self.set_header("Cache-Control", "no-store")
        # Another site must not be able to steer a click here, in a frame or in a window.
        self.add_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("X-Frame-Options", "DENY")
        if not is_the_host(self):
            self.set_status(403)
            self.finish(page.elsewhere(self.root, self._reach))
        else:
            self.set_header("Cross-Origin-Opener-Policy", "same-origin")

    async def get(self) -> None:
        await self._reach.follow_the_network()
        await self._show("")

    head = get

    async def post(self) -> None:
        if not is_from_our_own_page(self.request):
            self.set_status(403)
            words = tr("Another page tried to change oddice’s settings. Nothing has changed.")
            self.finish(message(tr("That didn’t work"), self.root, words))
            return
        try:
            onward = await self._act(self.get_body_argument("do", ""))
        except OddiceError as error:
            self.set_status(status_of(error))
            await self._show(str(error))
        else:
            self.redirect(self.root + onward, status=303)

    async def _act(self, action: str) -> str:
        """Returns where to go next."""
        match action:
            case "class" | "alone":
                await self._reach.choose(for_a_class=action == "class")
                return "host"
            case "close":
                password.require()
            case "renew":
                password.renew()
            case "open":
                password.waive()
            case "recover":
                return await self._recover(self.get_body_argument("code", "").upper())
            case _:
                raise InvalidInput(tr("Nothing has changed. Use one of this page’s buttons."))
        return "host#keys"

    async def _recover(self, code: str) -> str:
        service = self._service
        link = await service.database.run(
            lambda store: recovery.new_private_link(store, code), writes=True
        )
        service.news.announce(code, {SETTINGS}, urgent=True)
        return link

    async def _show(self, problem: str) -> None:
        try:
            rooms = await self._service.database.run(recovery.every_room)
        except OddiceError as error:
            rooms, problem = [], problem or str(error)
        try:
            secret = None if password.is_waived() else password.to_show()
        except OddiceError:
            secret = ""
        self.finish(page.controls(self.root, self._reach, secret, rooms, problem))
