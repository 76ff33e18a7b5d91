"""The projector's page. It has no controls: the teacher drives it from her own."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.rooms.client import Room

from ..rooms.member import MemberPanel
from ..rooms.tournament_views import await_reviews
from ..runtime.view import View, is_dashboard
from .slides import slide


class ProjectorPanel(MemberPanel):
    is_the_teachers = True

    def read(self, room: Room) -> dict[str, Any]:
        return room.call("GET", "projector")

    def page(self) -> Child:
        await_reviews(self.overview.get("standings"), self.poll)
        return h("div", slide(self.overview), class_=is_dashboard() and "od-wall")


class Projector(View[ProjectorPanel]):
    """What a room's teacher has chosen to project, with no controls.

    It takes `oddice.open_room(server)` or `oddice.join_room(private_link)`. As a page, it reads
    the key in the projector's link itself.
    """

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(ProjectorPanel(room), **kwargs)
