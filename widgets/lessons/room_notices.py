"""What a lesson says about its student's room."""

from collections.abc import Callable

from oddice.course.lessons import plans
from oddice.drawing.markup import Child, h
from oddice.text.messages import tr

from ..common.controls import box, button, main_button, note, prompt, row
from ..rooms.link import RoomLink
from ..runtime.panel import on

Action = Callable[[], object]


def closed(link: RoomLink, root: str, go_alone: Action) -> Child:
    again = root and h("a", tr("Join a room"), href=f"{root}join", class_="od-button")
    ways = [again, button(tr("Carry on alone"), on("click", go_alone), data_once=True)]
    if link.may_reopen:
        return _stop(
            tr("This room has closed. Your teacher can open it again."),
            tr(
                "Your work is kept, and this page carries on when the room opens. If you go on"
                " alone, you will need your personal code to come back."
            ),
            ways,
        )
    return _stop(
        tr("This room has closed, or you are not in it any more."),
        tr("Your work is still on this device, but it no longer reaches your teacher."),
        ways,
    )


def looking(link: RoomLink) -> Child:
    return _stop(tr("Looking for your work…"), link.trouble, None)


def whose(link: RoomLink, claim: Action, disown: Action) -> Child:
    return _stop(
        tr("This device already has work on this lesson. Is it yours?"),
        [
            tr("If not, its rolls, predictions and answers are deleted from this device."),
            " ",
            tr("If it is, your teacher will see it under this name:"),
            " ",
            h("bdi", link.nickname),
        ],
        [
            button(tr("It’s mine"), on("click", claim), data_once=True),
            button(tr("Not mine: start afresh"), on("click", disown), data_once=True),
        ],
    )


def cleared(start_again: Action) -> Child:
    return _stop(
        tr("Your teacher has cleared your work."),
        tr("You are still in the room, and the lesson starts again."),
        main_button(tr("Start again"), on("click", start_again)),
    )


def moved_on(link: RoomLink, root: str, stay: Action) -> Child:
    words, href = _way_to_the_class(link, root)
    return _stop(
        tr("Your class has moved on to another lesson.")
        if link.settings["lesson"]
        else tr("Your class has left this lesson."),
        link.trouble or tr("Your work on this one is kept, and you can come back to it."),
        [
            h("a", words, href=href, class_="od-button od-main"),
            button(tr("Stay here"), on("click", stay), data_once=True),
        ],
    )


def where(link: RoomLink, root: str, lesson: str) -> Child:
    if link.trouble:
        return note(link.trouble)
    ways: list[Child] = [h("a", tr("Go to the room’s games"), href=f"{root}room/student")]
    if link.settings.get("lesson", "") not in ("", lesson):
        words, href = _way_to_the_class(link, root)
        ways = [tr("Your class has moved on."), " ", h("a", words, href=href)]
    seat = tr("In room {code} as {name}.", code=link.room.code, name=h("bdi", link.nickname))
    return note(seat, " ", root and ways)


def _way_to_the_class(link: RoomLink, root: str) -> tuple[str, str]:
    lesson = link.settings["lesson"]
    if lesson in map(str, plans()):
        return tr("Go to lesson {number}", number=lesson), f"{root}lessons/{lesson}"
    return tr("Go to the room"), f"{root}room/student"


def _stop(headline: str, words: Child, choices: Child) -> Child:
    return box(prompt(headline), h("p", words), row(choices), role="status", data_key=headline)
