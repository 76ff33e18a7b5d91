"""Saying whose work is on the page, and asking where that is in doubt."""

from collections.abc import Callable

from oddice.base.dates import day, time_of_day
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.course.work.log import Log

from ..controls.elements import box, button, link_button, main_button, note, prompt, row
from ..runtime.panel import confirm, on
from .keeper import MOST_PUT_AWAY, Keeper, has_work
from .link import RoomLink

_GUEST = tr("Guest")


class Whose:
    """`after_leaving` is called when the student gives up the seat on this device."""

    def __init__(self, keeper: Keeper, after_leaving: Callable[[], None] = lambda: None) -> None:
        self._keeper, self._after_leaving = keeper, after_leaving
        self._doubted: Log | None = None

    @property
    def is_in_doubt(self) -> bool:
        """Whether `question` must be shown in place of the work."""
        keeper, link = self._keeper, self._keeper.link
        if not link:
            return self._doubted is keeper.log
        return bool(link.closed or keeper.is_looking or keeper.was_cleared or keeper.unclaimed)

    def byline(self) -> Child:
        link = self._keeper.link
        name = link.nickname if link else _name_on(self._keeper.log)
        may_leave = not (link and link.settings.get("paused"))
        return h(
            "div",
            h("bdi", name),
            button(tr("Not you?"), may_leave and on("click", self._doubt), "quiet"),
            class_="od-whose",
            data_key="whose",
        )

    def question(self) -> Child:
        keeper, link = self._keeper, self._keeper.link
        if not self.is_in_doubt:
            return None
        if not link:
            return self._who_is_next()
        if link.closed:
            return self._closed(link)
        if keeper.is_looking:
            return stop(tr("Looking for your work…"), link.trouble(keeper.log), None)
        if found := keeper.unclaimed:
            return self._is_it_yours(found, link)
        return stop(
            tr("Your teacher has cleared your work."),
            tr("You are still in the room, and you start again."),
            main_button(tr("Start again"), on("click", self._start_again)),
        )

    def _closed(self, link: RoomLink) -> Child:
        root = self._keeper.root
        ways = [
            root and link_button(tr("Join a room"), f"{root}join"),
            button(tr("Carry on alone"), on("click", self._go_alone), data_once=True),
        ]
        if link.may_reopen:
            return stop(
                tr("This room has closed. Your teacher can open it again."),
                tr(
                    "Your work is kept, and this page carries on when the room opens. If you go on"
                    " alone, you will need your personal code to come back."
                ),
                ways,
            )
        return stop(
            tr("This room has closed, or you are not in it any more."),
            tr("If you still have a seat, its personal code brings your work back."),
            ways,
        )

    def _is_it_yours(self, found: Log, link: RoomLink) -> Child:
        name = h("bdi", link.nickname)
        return stop(
            tr("This device has work that is in no room. Is it yours?"),
            [
                h("strong", _in_brief(found)),
                h("br"),
                tr("If it is, it joins the work that your teacher sees as {name}’s.", name=name),
            ],
            [
                button(tr("It’s mine"), on("click", self._keeper.claim), data_once=True),
                button(tr("Not mine"), on("click", self._keeper.put_away), data_once=True),
            ],
        )

    def _who_is_next(self) -> Child:
        keeper, log = self._keeper, self._keeper.log
        others = [one for one in keeper.visitors_logs() if one.owner != log.owner]
        ways_back = (
            button(_in_brief(one), on("click", self._ask_to_go_back, one.owner)) for one in others
        )
        words = tr(
            "All the work on this device is put away, so that whoever did it can come back to it."
        )
        if has_work(log) and len(others) >= MOST_PUT_AWAY:
            full = tr(
                "There is room for {n} guests here, so this erases the oldest: {work}.",
                n=MOST_PUT_AWAY,
                work=_in_brief(others[-1]),
            )
            words = sentences(words, full)
        return [
            stop(
                tr("Start afresh?"),
                [h("strong", _in_brief(log)), h("br"), words] if has_work(log) else None,
                [
                    main_button(tr("Start afresh"), on("click", keeper.start_afresh)),
                    button(tr("Cancel"), on("click", self._carry_on)),
                    has_work(log)
                    and button(tr("Erase it instead"), on("click", self._ask_to_erase)),
                ],
            ),
            bool(others)
            and box(note(tr("Or go back to work that you left here:")), row(ways_back)),
        ]

    def _doubt(self) -> None:
        if link := self._keeper.link:
            ask_to_leave(link.nickname, self._leave)
        else:
            self._doubted = self._keeper.log

    def _carry_on(self) -> None:
        self._doubted = None

    def _ask_to_erase(self) -> None:
        question = tr("Erase this work from the device? It can’t be brought back.")
        confirm(question, tr("Erase and start afresh"), lambda: self._keeper.start_afresh(True))

    def _ask_to_go_back(self, visitor: str) -> None:
        question = tr("Did you do that work yourself? Someone else’s is not yours to open.")
        confirm(question, tr("It’s mine"), lambda: self._keeper.hand_to(visitor))

    def _start_again(self) -> None:
        self._keeper.was_cleared = False

    def _go_alone(self) -> None:
        self._keeper.go_alone()
        self._after_leaving()

    def _leave(self) -> None:
        self._keeper.leave()
        self._after_leaving()


def _name_on(log: Log) -> str:
    named = log.latest("name")
    return named.data["name"] if named else _GUEST


def _in_brief(log: Log) -> Child:
    when = log.records[-1].time
    name = h("bdi", _name_on(log))
    return h("span", tr("{name}, {date} {time}", name=name, date=day(when), time=time_of_day(when)))


def ask_to_leave(nickname: str, leave: Callable[[], object]) -> None:
    question = tr(
        "Leave the room? This device stops being {name}. The room keeps that seat and its"
        " work. Coming back takes its personal code, which your teacher can show you.",
        name=nickname,
    )
    confirm(question, tr("Leave the room"), leave)


def stop(headline: str, words: Child, choices: Child) -> Child:
    """What the student must read or decide before their work goes on."""
    said = words and h("p", words)
    return box(prompt(headline), said, row(choices), role="status", data_key=headline)
